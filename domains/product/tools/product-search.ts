import Type from 'typebox'
import { defineRead, Page, Paging, Refusal, type ToolSpec } from '../../../index.js'
import type { LoadedProduct, Products } from '../products.js'
import { READERS } from '../roles.js'
import { StatusView } from '../views.js'
import { ProductFilter } from '../schemas.js'

const Summary = Type.Object({
  ...StatusView.properties,
  sku_count: Type.Integer(),
  stock: Type.Optional(Type.Integer()),
})

export const productSearch = (products: Products): ToolSpec =>
  defineRead({
    name: 'product_search',
    isSupported: products.has('search'),
    scope: 'product:read',
    roles: READERS,
    description: {
      does: 'Finds products by keyword or shelf status. Give at least one of them.',
      useWhen: 'you have a name but no id.',
      notWhen: 'you have a product or SKU id: use product_get.',
      returns: 'a page of summaries, and the total.',
    },
    input: Type.Object({
      ...ProductFilter.properties,
      status: Type.Optional(products.statusSchema()),
      ...Paging,
    }),
    output: Page(Summary),
    async run(call, query) {
      if (!query.keyword && !query.status) {
        throw Refusal.invalidArgument(
          'FILTER_REQUIRED',
          'Give a keyword or a status.',
          'Ask the user which product they mean.',
        )
      }
      const page = await products.search(call, query)
      const items = page.items.map((product) => ({
        ...product,
        sku_count: product.skus.length,
        stock: totalStock(product),
      }))
      return {
        ...page,
        items,
        hint:
          page.total === 0
            ? 'No product matches. Try fewer words, or the name in another language.'
            : undefined,
      }
    },
  })

function totalStock({ skus }: LoadedProduct): number | undefined {
  const isTracked = skus.every(({ stock }) => stock !== undefined)
  return isTracked ? skus.reduce((sum, { stock = 0 }) => sum + stock, 0) : undefined
}
