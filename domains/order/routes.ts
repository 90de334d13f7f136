import Type from 'typebox'
import { Refusal, type Call, type DomainRoutes, type GuardedWrite, type Subject } from '../../index.js'
import { guardOrders, type OrderOptions, type Orders } from './backend.js'
import {
  AddressRequest,
  BatchShipRequest,
  CancelRequest,
  HoldRequest,
  ItemsRequest,
  PaymentRequest,
  ReceiptRequest,
  RefundRequest,
  RemarkRequest,
  ReturnRequest,
} from './requests.js'
import { BatchShipResult, OrderData, OrderDataList, OrderNo } from './schemas.js'
import { subjectOf } from './views.js'

const tags = ['orders']
const params = Type.Object({ order_no: OrderNo })
const oneOrder = { tags, params, response: { 200: OrderData } }

/** The backend's method, the last segment of its route, its body and its lock. */
const WRITES = [
  ['remark', 'remark', RemarkRequest, 'none'],
  ['cancel', 'cancel', CancelRequest, 'payment'],
  ['refund', 'refund', RefundRequest, 'payment'],
  ['updateAddress', 'address', AddressRequest, 'change'],
  ['changeItems', 'items', ItemsRequest, 'payment'],
  ['returnItems', 'returns', ReturnRequest, 'payment'],
  ['receiveReturn', 'receive-return', ReceiptRequest, 'payment'],
  ['changePayment', 'payment', PaymentRequest, 'payment'],
  ['hold', 'hold', HoldRequest, 'none'],
  ['release', 'release', HoldRequest, 'change'],
] as const

export const orderRoutes: DomainRoutes<OrderOptions> = async (fastify, options) => {
  const { callOf, guardRoute } = options
  const orders = guardOrders(options)

  if (orders.has('search')) {
    const schema = { tags, querystring: orders.query, response: { 200: OrderDataList } }
    fastify.get('/orders', { schema }, async (request) => orders.search(await callOf(request), request.query))
  }

  fastify.get('/orders/:order_no', { schema: oneOrder }, async (request) =>
    orders.get(await callOf(request), request.params.order_no),
  )

  for (const [method, segment, body, lock] of WRITES.filter(([name]) => orders.has(name))) {
    fastify.post(
      `/orders/:order_no/${segment}`,
      { schema: { ...oneOrder, body } },
      async (request, reply) => {
        const call = await callOf(request)
        const order = await orders.get(call, request.params.order_no)
        return guardRoute(reply, { by: call, subject: subjectOf(order), record: order, lock }, () =>
          // The route's schema has checked the body for this method.
          orders[method](call, order.order_no, request.body as never),
        )
      },
    )
  }

  if (orders.has('batchShip')) {
    const schema = { tags, body: BatchShipRequest, response: { 200: BatchShipResult } }
    fastify.post('/orders/batch-ship', { schema }, async (request, reply) => {
      const call = await callOf(request)
      const subjects = await visibleSubjects(orders, call, request.body.order_nos)
      const write: GuardedWrite = {
        by: call,
        subject: [...subjects.values()],
        lock: 'change',
        skipsLocked: true,
      }
      return guardRoute(reply, write, (locked) =>
        shipAllBut(orders, call, request.body.order_nos, (orderNo) => {
          const subject = subjects.get(orderNo)
          if (!subject) return 'NOT_FOUND'
          return locked.some(({ id }) => id === subject.id) ? 'SUBJECT_LOCKED' : undefined
        }),
      )
    })
  }

  if (orders.has('delete')) {
    fastify.delete('/orders/:order_no', { schema: { tags, params } }, async (request, reply) => {
      const call = await callOf(request)
      const order = await orders.get(call, request.params.order_no)
      await guardRoute(reply, { by: call, subject: subjectOf(order), record: order, lock: 'change' }, () =>
        orders.delete(call, order.order_no),
      )
      return reply.code(204).send()
    })
  }
}

/** By the number as it was given. Orders that the caller cannot see are left out. */
async function visibleSubjects(
  orders: Orders,
  call: Call,
  orderNos: string[],
): Promise<Map<string, Subject>> {
  const subjects = new Map<string, Subject>()
  for (const orderNo of new Set(orderNos)) {
    try {
      subjects.set(orderNo, subjectOf(await orders.get(call, orderNo)))
    } catch (error) {
      if (!(error instanceof Refusal) || error.kind !== 'forbidden') throw error
    }
  }
  return subjects
}

/** An order with a reason is reported as skipped, and never sent. */
async function shipAllBut(
  orders: Orders,
  call: Call,
  orderNos: string[],
  whyNot: (orderNo: string) => string | undefined,
): Promise<BatchShipResult> {
  const order_nos = orderNos.filter((orderNo) => !whyNot(orderNo))
  const { shipped = [], skipped = [] } =
    order_nos.length > 0 ? await orders.batchShip(call, { order_nos }) : {}
  const leftOut = [...new Set(orderNos)].flatMap((order_no) => {
    const reason = whyNot(order_no)
    return reason ? [{ order_no, reason }] : []
  })
  return { shipped, skipped: [...skipped, ...leftOut] }
}
