import type { Entity, VendureSession } from '../api.js'

// Vendure keeps every currency in hundredths, yen too.
const PRODUCTS = [
  { name: 'Espresso machine', sku: 'ESPRESSO', costPrice: 300_00, USD: 489_00, JPY: 72_000_00 },
  { name: 'Coffee grinder', sku: 'GRINDER', costPrice: 60_00, USD: 100_00, JPY: 15_000_00 },
  { name: 'Milk jug', sku: 'JUG', costPrice: 8_00, USD: 19_50, JPY: 2_900_00 },
] as const

export type Sku = (typeof PRODUCTS)[number]['sku']

/** Gives each variant's id by its SKU. */
export async function seedProducts(admin: VendureSession): Promise<Map<Sku, string>> {
  const variantIds = new Map<Sku, string>()
  for (const { name, sku, costPrice, ...prices } of PRODUCTS) {
    const translation = { languageCode: 'en', name }
    const { product } = await admin.send<{ product: Entity }>(
      'mutation ($input: CreateProductInput!) { product: createProduct(input: $input) { id } }',
      { input: { translations: [{ ...translation, slug: sku, description: '' }] } },
    )
    const { variants } = await admin.send<{ variants: [Entity] }>(
      'mutation ($input: CreateProductVariantInput!) { variants: createProductVariants(input: [$input]) { id } }',
      {
        input: {
          productId: product.id,
          sku,
          translations: [translation],
          stockOnHand: 200,
          customFields: { costPrice },
        },
      },
    )
    const [{ id }] = variants
    // `createProductVariants` takes `prices` too, but ignores them.
    await admin.send(
      'mutation ($input: UpdateProductVariantInput!) { updateProductVariant(input: $input) { id } }',
      {
        input: {
          id,
          prices: Object.entries(prices).map(([currencyCode, price]) => ({ currencyCode, price })),
        },
      },
    )
    variantIds.set(sku, id)
  }
  return variantIds
}
