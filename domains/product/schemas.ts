// The product service's DTOs, shared by the REST routes and the tools.
import Type, { type Static } from 'typebox'
import { Id, StringEnum, Timestamp, Untrusted, Version } from '../../index.js'

export const ProductId = Id({ example: 'P-1001' })
export const SkuId = Id({ example: 'S-1001' })
export const Reason = Untrusted(200, { description: 'Why, for the record.' })

export const ShelfStatus = StringEnum(['on_shelf', 'off_shelf'])
export type ShelfStatus = Static<typeof ShelfStatus>

/** Every `*_cents` is in the minor unit of the product's `currency`. */
export const Sku = Type.Object({
  sku_id: Type.String(),
  title: Type.String(),
  status: ShelfStatus,
  price_cents: Type.Integer(),
  cost_cents: Type.Optional(Type.Integer({ description: 'Only for those who may set prices.' })),
  stock: Type.Integer(),
})
export type Sku = Static<typeof Sku>

const Campaign = Type.Object({ campaign_id: Type.String(), name: Type.String(), ends_at: Timestamp() })

export const Product = Type.Object({
  product_id: Type.String(),
  site: Type.String(),
  title: Type.String(),
  status: ShelfStatus,
  version: Type.Integer({ description: 'Raised by every write to the product or one of its SKUs.' }),
  currency: Type.String(),
  skus: Type.Array(Sku),
  running_campaigns: Type.Array(Campaign),
})
export type Product = Static<typeof Product>

export const SkuData = Type.Object({
  ...Sku.properties,
  status: Type.String(),
  stock: Type.Optional(Type.Integer({ description: 'Absent if it is not tracked.' })),
  promotion: Type.Optional(Type.Object({ price_cents: Type.Integer(), ends_at: Timestamp() })),
})
export type SkuData = Static<typeof SkuData>

export const CampaignData = Type.Object({ ...Campaign.properties, ends_at: Type.Optional(Timestamp()) })

/** The least that the domain needs to know of a product. */
export const ProductData = Type.Object({
  ...Product.properties,
  site: Type.Optional(Type.String()),
  status: Type.String(),
  version: Version(),
  decimal_places: Type.Optional(Type.Integer({ description: 'Of each `*_cents`, if not as in ISO 4217.' })),
  skus: Type.Array(SkuData),
  running_campaigns: Type.Optional(Type.Array(CampaignData)),
})
export type ProductData = Static<typeof ProductData>

export const ProductFilter = Type.Object({
  keyword: Type.Optional(Untrusted(100, { description: 'Words of the title, or an id.' })),
  status: Type.Optional(ShelfStatus),
})

export const ProductQuery = Type.Object({
  ...ProductFilter.properties,
  cursor: Type.Optional(Type.String()),
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 100 })),
})
export type ProductQuery = Static<typeof ProductQuery>

/** A query whose `status` may also be one of the adapter's own. */
export type ProductSearch = Omit<ProductQuery, 'status'> & { status?: string }

export const ProductList = Type.Object({
  items: Type.Array(Product),
  total: Type.Integer(),
  next_cursor: Type.Optional(Type.String()),
})
export type ProductList = Static<typeof ProductList>

export const ProductDataList = Type.Object({ ...ProductList.properties, items: Type.Array(ProductData) })
export type ProductDataList = Static<typeof ProductDataList>

export const StockRequest = Type.Object({
  stock: Type.Integer({ minimum: 0 }),
  reason: Type.Optional(Reason),
})
export type StockRequest = Static<typeof StockRequest>

export const StockAdjustment = Type.Object({ delta: Type.Integer(), reason: Reason })
export type StockAdjustment = Static<typeof StockAdjustment>

export const PriceRequest = Type.Object({
  price_cents: Type.Integer({ minimum: 1 }),
  reason: Type.Optional(Reason),
})
export type PriceRequest = Static<typeof PriceRequest>

export const MAX_PROMOTED_SKUS = 10

/** The SKUs sell at these prices from now until `ends_at`, and at their usual ones again after it. */
export const PromotionRequest = Type.Object({
  items: Type.Array(Type.Object({ sku_id: SkuId, price_cents: Type.Integer({ minimum: 1 }) }), {
    minItems: 1,
    maxItems: MAX_PROMOTED_SKUS,
  }),
  ends_at: Timestamp(),
  reason: Reason,
})
export type PromotionRequest = Static<typeof PromotionRequest>

/** The products whose SKUs were promoted. */
export const Promoted = Type.Object({ items: Type.Array(ProductData) })
export type Promoted = Static<typeof Promoted>

export const ImportRequest = Type.Object({
  products: Type.Array(
    Type.Object({
      title: Type.String({ minLength: 1, maxLength: 200 }),
      currency: Type.String({ pattern: '^[A-Za-z]{3}$' }),
      skus: Type.Array(
        Type.Object({
          title: Type.String({ minLength: 1, maxLength: 200 }),
          price_cents: Type.Integer({ minimum: 1 }),
          cost_cents: Type.Integer({ minimum: 0 }),
          stock: Type.Integer({ minimum: 0 }),
        }),
        { minItems: 1, maxItems: 100 },
      ),
    }),
    { minItems: 1, maxItems: 500 },
  ),
})
export type ImportRequest = Static<typeof ImportRequest>

export const ImportResult = Type.Object({ product_ids: Type.Array(Type.String()) })
export type ImportResult = Static<typeof ImportResult>
