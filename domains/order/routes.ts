import Type from 'typebox'
import type { DomainRoutes } from '../../index.js'
import { Orders, type OrderOptions } from './orders.js'
import {
  AddressRequest,
  BatchShipRequest,
  BatchShipResult,
  CancelRequest,
  HoldRequest,
  ItemsRequest,
  OrderData,
  OrderDataList,
  OrderNo,
  OrderQuery,
  RefundRequest,
  RemarkRequest,
  ReturnRequest,
} from './schemas.js'
import { subjectOf } from './views.js'

const tags = ['orders']
const params = Type.Object({ order_no: OrderNo })
const oneOrder = { tags, params, response: { 200: OrderData } }

/** The backend's method, the last segment of its route, and its body. */
const WRITES = [
  ['remark', 'remark', RemarkRequest],
  ['cancel', 'cancel', CancelRequest],
  ['refund', 'refund', RefundRequest],
  ['updateAddress', 'address', AddressRequest],
  ['changeItems', 'items', ItemsRequest],
  ['returnItems', 'returns', ReturnRequest],
  ['hold', 'hold', HoldRequest],
  ['release', 'release', HoldRequest],
] as const
const PAYING = ['cancel', 'refund', 'changeItems', 'returnItems']

export const orderRoutes: DomainRoutes<OrderOptions> = async (fastify, options) => {
  const { callOf, guardRefunds } = options
  const orders = new Orders(options)
  const { backend } = orders

  if (orders.has('search')) {
    const querystring = Type.Object({
      ...OrderQuery.properties,
      status: Type.Optional(orders.statusSchema()),
    })
    fastify.get(
      '/orders',
      { schema: { tags, querystring, response: { 200: OrderDataList } } },
      async (request) => orders.search(await callOf(request), request.query),
    )
  }

  fastify.get('/orders/:order_no', { schema: oneOrder }, async (request) =>
    orders.get(await callOf(request), request.params.order_no),
  )

  for (const [method, segment, body] of WRITES.filter(([name]) => orders.has(name))) {
    fastify.post(`/orders/:order_no/${segment}`, { schema: { ...oneOrder, body } }, async (request) => {
      const call = await callOf(request)
      const order = await orders.beforeWrite(call, request.params.order_no)
      if (guardRefunds && PAYING.includes(method)) await fastify.mcp?.assertSettled(call, subjectOf(order))
      // The route's schema has checked the body for this method.
      return orders.reply(call, await backend[method](call, order.order_no, request.body as never))
    })
  }

  if (orders.has('batchShip')) {
    fastify.post(
      '/orders/batch-ship',
      { schema: { tags, body: BatchShipRequest, response: { 200: BatchShipResult } } },
      async (request) => orders.batchShip(await callOf(request), request.body),
    )
  }

  if (orders.has('delete')) {
    fastify.delete('/orders/:order_no', { schema: { tags, params } }, async (request, reply) => {
      const call = await callOf(request)
      const { order_no } = await orders.beforeWrite(call, request.params.order_no)
      await backend.delete(call, order_no)
      return reply.code(204).send()
    })
  }
}
