import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox'
import Type from 'typebox'
import type { ShipmentData } from '../../../domains/order/schemas.js'
import { allow, ORDER_READERS, type Guard } from '../common/access.js'
import type { OrderBook } from '../order/order-book.js'
import type { Shipments } from './shipments.js'

interface Options {
  authenticate: Guard
  /** Whoever may see an order may follow its parcel. */
  orders: Pick<OrderBook, 'get'>
  shipments: Shipments
}

export const logisticsRoutes: FastifyPluginAsyncTypebox<Options> = async (app, options) => {
  const { authenticate, orders, shipments } = options

  app.addHook('onRequest', authenticate)

  app.get(
    '/logistics/:no',
    { onRequest: allow(ORDER_READERS), schema: { params: Type.Object({ no: Type.String() }) } },
    ({ caller, params }): ShipmentData => shipments.of(orders.get(caller, params.no).order_no),
  )
}
