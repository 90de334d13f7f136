// What several tools show of a product.
import Type, { type Static } from 'typebox'
import { Money, Refusal, type Subject } from '../../index.js'
import type { LoadedProduct, LoadedSku } from './products.js'
import { CampaignData } from './schemas.js'

export function skuOf({ skus }: LoadedProduct, skuId: string): LoadedSku {
  const sku = skus.find(({ sku_id }) => sku_id === skuId)
  if (!sku) throw Refusal.notFound()
  return sku
}

/** A product and its SKUs share one version, so a write to a SKU locks the product. */
export function subjectOf({ product_id, site }: { product_id: string; site?: string }): Subject {
  return { tenant: site, type: 'product', id: product_id }
}

export function moneyOf({ currency, decimal_places }: LoadedProduct, minor: number): Money {
  return { minor, currency, places: decimal_places }
}

const shelf = { title: Type.String(), status: Type.String(), status_text: Type.String() }

export const StatusView = Type.Object({ product_id: Type.String(), ...shelf })

/** The cost is left out, so no view shows it. */
export const SkuView = Type.Object({
  sku_id: Type.String(),
  ...shelf,
  price: Money(),
  stock: Type.Optional(Type.Integer()),
})
export const SkuViews = Type.Array(SkuView, { maxItems: 50 })
export const Campaigns = Type.Array(CampaignData, { maxItems: 10 })

export function viewOf(product: LoadedProduct, sku: LoadedSku): Static<typeof SkuView> {
  return { ...sku, price: moneyOf(product, sku.price_cents) }
}
