import { randomUUID } from 'node:crypto'
import type { ItemsRequest, OrderAdapter, OrderData } from '../../domains/order/index.js'
import { Refusal, type Backend, type Call, type Loose } from '../../index.js'
import { ADDRESS_FORMAT, changeAddress } from './address.js'
import { AdminApi, asNotSent, type VendureOptions } from './admin-api.js'
import { markerIn, withMarker, type Marker } from './marker.js'
import { actionsOn, EXTRA_STATUSES, orderDataOf, shipmentOf } from './order-data.js'
import {
  ADD_NOTE,
  CANCEL,
  FULFILLMENTS,
  ORDERS,
  REFUND,
  STOCK,
  type VendureOrder,
} from './order-documents.js'
import { linesToCancel } from './order-lines.js'
import { searchOrders } from './order-search.js'
import { refundsOf, splitRefund } from './refunds.js'
import { stockOf } from './stock.js'

// The column's length on MySQL. Vendure saves the reason after the money has moved, so it must fit.
const MAX_REASON_LENGTH = 255

const REFUND_FAILED = 'The payment provider did not make the refund.'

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

  function refund(
    call: Call,
    order: VendureOrder,
    why: string,
    marker: Marker & { total: number },
  ): Promise<void> {
    const parts = splitRefund(order, marker.total)
    const reason = withMarker(why, marker, MAX_REASON_LENGTH)
    if (parts.length > 1)
      return api.mutate(call, REFUND, { input: { paymentId: parts[0].paymentId, targets: parts, reason } })
    return api.mutate(call, REFUND, { input: { ...parts[0], reason } }, ({ state }) =>
      state === 'Failed' ? Refusal.rejected('REFUND_FAILED', REFUND_FAILED) : undefined,
    )
  }

  /** Two mutations. The refund goes first, so that the order is unchanged if the provider declines it. */
  const takingItems = (action: string) => (call: Call, code: string, request: ItemsRequest) =>
    write(call, code, async (order, key) => {
      assertAllows(order, action)
      const lines = linesToCancel(order, request)
      const marker = { key, total: request.refund_cents, takesItems: true }
      if (marker.total > 0) {
        await refund(call, order, request.reason, marker)
        const { state = 'failed' } = refundWith(await load(call, code), key) ?? {}
        if (state === 'failed') throw new Error(`Order ${code} does not show the whole refund`)
      }
      await api.mutate(call, CANCEL, {
        input: { orderId: order.id, lines, reason: withMarker(request.reason, marker) },
      })
    })

  return {
    statuses: EXTRA_STATUSES,
    refundsOnCancel: false,
    searchFilters: ['phone', 'email'],
    addressFormat: ADDRESS_FORMAT,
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
        api.mutate(call, ADD_NOTE, { input: { id, note: withMarker(remark, { key }), isPublic: false } }),
      ),

    cancel: (call, code, { reason, remark }) =>
      write(call, code, (order, key) => {
        assertAllows(order, 'cancel')
        const text = withMarker(remark ? `${reason}: ${remark}` : reason, { key })
        return api.mutate(call, CANCEL, { input: { orderId: order.id, reason: text, cancelShipping: true } })
      }),

    refund: (call, code, { amount_cents: total, reason, include_shipping: includesShipping }) =>
      write(call, code, (order, key) => refund(call, order, reason, { key, total, includesShipping })),

    updateAddress: (call, code, request) =>
      write(call, code, (order, key) => {
        assertAllows(order, 'update_address')
        return changeAddress(api, call, order, request, key)
      }),

    changeItems: takingItems('change_items'),
    returnItems: takingItems('return'),

    async outcome(call, key, { subject }) {
      const order = await load(call, subject.id)
      const found = findWrite(order, key)
      if (found) return { done: found }
      return refundWith(order, key)?.state === 'failed' ? { failed: REFUND_FAILED } : undefined
    },
  }
}

function assertAllows(order: VendureOrder, action: string): void {
  if (actionsOn(order).includes(action)) return
  throw Refusal.rejected('INVALID_ORDER_STATE', `That cannot be done to this order, in state ${order.state}.`)
}

function refundWith(order: VendureOrder, key: string) {
  return refundsOf(order).find(({ marker }) => marker?.key === key)
}

/** The order, if it holds the whole write with this key. The domain reads a refund's state from `refund_id`. */
function findWrite(order: VendureOrder, key: string): Loose<OrderData> | undefined {
  const { state, history, modifications } = order
  const refund = refundWith(order, key)
  const isThere =
    (refund && !refund.marker?.takesItems) ||
    modifications.some(({ note }) => markerIn(note)?.key === key && state !== 'Modifying') ||
    history.items.some(({ type, data }) => {
      if (type !== 'ORDER_CANCELLATION') return markerIn(data.note)?.key === key
      const marker = markerIn(data.reason)
      return marker?.key === key && (marker.takesItems || state === 'Cancelled')
    })
  return isThere ? { ...orderDataOf(order), refund_id: refund?.refund_id } : undefined
}
