import Type from 'typebox'
import type { DomainRoutes } from '../../index.js'
import { SHELF_PATHS } from './backend.js'
import { Products, type ProductOptions } from './products.js'
import {
  ImportRequest,
  ImportResult,
  PriceRequest,
  ProductData,
  ProductDataList,
  ProductId,
  ProductQuery,
  Promoted,
  PromotionRequest,
  SkuId,
  StockRequest,
} from './schemas.js'

const tags = ['products']
const oneProduct = { tags, params: Type.Object({ id: ProductId }), response: { 200: ProductData } }
const oneSku = { ...oneProduct, params: Type.Object({ id: SkuId }) }

export const productRoutes: DomainRoutes<ProductOptions> = async (fastify, options) => {
  const { callOf } = options
  const products = new Products(options)
  const { backend } = products

  if (products.has('search')) {
    const querystring = Type.Object({
      ...ProductQuery.properties,
      status: Type.Optional(products.statusSchema()),
    })
    fastify.get(
      '/products',
      { schema: { tags, querystring, response: { 200: ProductDataList } } },
      async (request) => products.search(await callOf(request), request.query),
    )
  }

  fastify.get('/products/:id', { schema: oneProduct }, async (request) =>
    products.get(await callOf(request), { product_id: request.params.id }),
  )

  if (products.has('setStatus')) {
    for (const status of ['on_shelf', 'off_shelf'] as const) {
      fastify.post(`/products/:id/${SHELF_PATHS[status]}`, { schema: oneProduct }, async (request) => {
        const [call, product_id] = [await callOf(request), request.params.id]
        return products.write(call, { product_id }, () => backend.setStatus(call, product_id, status))
      })
    }
  }

  if (products.has('setStock')) {
    fastify.put('/skus/:id/stock', { schema: { ...oneSku, body: StockRequest } }, async (request) => {
      const [call, sku_id] = [await callOf(request), request.params.id]
      return products.write(call, { sku_id }, () => backend.setStock(call, sku_id, request.body))
    })
  }

  if (products.has('setPrice')) {
    fastify.put('/skus/:id/price', { schema: { ...oneSku, body: PriceRequest } }, async (request) => {
      const [call, sku_id] = [await callOf(request), request.params.id]
      return products.write(call, { sku_id }, () => backend.setPrice(call, sku_id, request.body))
    })
  }

  if (products.has('promote')) {
    fastify.post(
      '/promotions',
      { schema: { tags, body: PromotionRequest, response: { 200: Promoted } } },
      async (request) => {
        const call = await callOf(request)
        await Promise.all(request.body.items.map(({ sku_id }) => products.get(call, { sku_id })))
        const { commit } = products.promoting(() => backend.promote(call, request.body))
        return { items: await commit(call, request.body) }
      },
    )
  }

  if (products.has('import')) {
    fastify.post(
      '/products/import',
      { schema: { tags, body: ImportRequest, response: { 200: ImportResult } } },
      async (request) => backend.import(await callOf(request), request.body),
    )
  }
}
