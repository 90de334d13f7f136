import { randomUUID } from 'node:crypto'
import type { OrderAdapter, OrderData } from '../../domains/order/index.js'
import { Refusal, type Backend, type Call, type Loose } from '../../index.js'
import { AdminApi, asNotSent, type VendureOptions } from './admin-api.js'
import { markerIn, withMarker } from './marker.js'
import { EXTRA_STATUSES, isCancellable, orderDataOf, shipmentOf } from './order-data.js'
import {
  ADD_NOTE,
  CANCEL,
  FULFILLMENTS,
  ORDERS,
  REFUND,
  STOCK,
  type VendureOrder,
} from './order-documents.js'
import { searchOrders } from './order-search.js'
import { refundsOf, splitRefund } from './refunds.js'
import { stockOf } from './stock.js'

// The column's length on MySQL. Vendure saves the reason after the money has moved, so it must fit.
const MAX_REASON_LENGTH = 255

/** Orders over Vendure's Admin API. Writes are `searchable`: sent once, and found again by their marker. */
export function vendureOrders(backend: Backend, options: VendureOptions = {}): OrderAdapter {
  const api = new AdminApi(backend, options)

  async function load(call: Call, code: string): Promise<VendureOrder> {
    const { orders } = await api.query(call, ORDERS, { options: { filter: { code: { eq: code } } } })
    if (!orders.items[0]) throw Refusal.notFound()
    return orders.items[0]
  }

  /** The result is read back, because some of Vendure's errors come after the write has taken effect. */
  async function write(
    call: Call,
    code: string,
    send: (order: VendureOrder, key: string) => Promise<void>,
  ): Promise<Loose<OrderData>> {
    const key = call.channel === 'mcp' && call.write?.key ? call.write.key : randomUUID()
    await send(await load(call, code).catch(asNotSent), key)
    const found = findWrite(await load(call, code), key)
    if (!found) throw new Error(`Vendure answered, but order ${code} does not show the whole write`)
    return found
  }

  return {
    statuses: EXTRA_STATUSES,
    refundsOnCancel: false,
    get: async (call, code) => orderDataOf(await load(call, code)),
    search: (call, query) => searchOrders(api, call, query),

    async shipment(call, code) {
      const { orders } = await api.query(call, FULFILLMENTS, { code })
      return shipmentOf(orders.items[0]?.fulfillments ?? [])
    },

    async stock(call, ids) {
      const { productVariants } = await api.query(call, STOCK, { ids })
      const items = productVariants.items.flatMap((variant) => {
        const stock = stockOf(variant)
        return stock === undefined ? [] : [{ sku_id: variant.id, stock }]
      })
      return { items }
    },

    remark: (call, code, { remark }) =>
      write(call, code, ({ id }, key) =>
        api.mutate(call, ADD_NOTE, { id, note: withMarker(remark, { key }), isPublic: false }),
      ),

    cancel: (call, code, { reason, remark }) =>
      write(call, code, (order, key) => {
        if (!isCancellable(order))
          throw Refusal.rejected(
            'INVALID_ORDER_STATE',
            `An order in state ${order.state} cannot be cancelled here.`,
          )
        const text = withMarker(remark ? `${reason}: ${remark}` : reason, { key })
        return api.mutate(call, CANCEL, { orderId: order.id, reason: text, cancelShipping: true })
      }),

    refund: (call, code, { amount_cents: total, reason, include_shipping: includesShipping }) =>
      write(call, code, (order, key) => {
        const parts = splitRefund(order, total)
        const text = withMarker(reason, { key, total, includesShipping }, MAX_REASON_LENGTH)
        if (parts.length > 1)
          return api.mutate(call, REFUND, { paymentId: parts[0].paymentId, targets: parts, reason: text })
        return api.mutate(call, REFUND, { ...parts[0], reason: text }, ({ state }) =>
          state === 'Failed'
            ? Refusal.rejected('REFUND_FAILED', 'The payment provider did not make the refund.')
            : undefined,
        )
      }),

    async outcome(call, key, { subject }) {
      const found = findWrite(await load(call, subject.id), key)
      return found && { done: found }
    },
  }
}

/** The order, if it holds the whole write with this key. The domain reads a refund's state from `refund_id`. */
function findWrite(order: VendureOrder, key: string): Loose<OrderData> | undefined {
  const refund = refundsOf(order).find((each) => each.key === key)
  if (refund) return { ...orderDataOf(order), refund_id: refund.refund_id }

  const isThere = order.history.items.some(({ type, data }) =>
    type === 'ORDER_CANCELLATION'
      ? markerIn(data.reason)?.key === key && order.state === 'Cancelled'
      : markerIn(data.note)?.key === key,
  )
  return isThere ? orderDataOf(order) : undefined
}
