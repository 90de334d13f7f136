// A Vendure order in the order domain's terms.
import type { OrderData, ShipmentData } from '../../domains/order/index.js'
import type { Loose } from '../../index.js'
import { DECIMAL_PLACES } from './admin-api.js'
import { markerIn, withoutMarker } from './marker.js'
import type { VendureFulfillment, VendureHistoryEntry, VendureOrder } from './order-documents.js'
import { refundsOf, settledPayments, sum } from './refunds.js'

/** The states that each status stands for. A state that a shop has added is shown under its own name. */
export const STATES: Record<string, string[]> = {
  pending_payment: ['ArrangingPayment', 'ArrangingAdditionalPayment'],
  paid: ['PaymentSettled'],
  shipped: ['Shipped'],
  completed: ['Delivered'],
  cancelled: ['Cancelled'],
  not_placed: ['Created', 'AddingItems', 'Draft'],
  payment_authorized: ['PaymentAuthorized'],
  partially_shipped: ['PartiallyShipped'],
  partially_delivered: ['PartiallyDelivered'],
  modifying: ['Modifying'],
}

export const EXTRA_STATUSES = {
  not_placed: 'A cart or a draft',
  payment_authorized: 'Payment authorised, not yet captured',
  partially_shipped: 'Partly shipped',
  partially_delivered: 'Partly delivered',
  modifying: 'Being changed by staff',
}

/** Vendure would also cancel a delivered order, and put its goods back in stock. */
const CANCELLABLE = ['PaymentAuthorized', 'PaymentSettled']

export function isCancellable({ state }: VendureOrder): boolean {
  return CANCELLABLE.includes(state)
}

export function orderDataOf(order: VendureOrder): Loose<OrderData> {
  const { code, state, lines, history } = order
  const payments = settledPayments(order)
  const refunds = refundsOf(order)
  const paid = sum(payments.map(({ amount }) => amount))
  const refundedIn = (states: string[]): number =>
    sum(refunds.filter(({ state = '' }) => states.includes(state)).map(({ amount_cents }) => amount_cents))
  const isRefundable = paid > refundedIn(['settled', 'pending']) && state !== 'PaymentAuthorized'
  return {
    order_no: code,
    status: Object.keys(STATES).find((status) => STATES[status]?.includes(state)) ?? state,
    created_at: order.createdAt,
    buyer: buyerOf(order),
    items: lines.map(({ productVariant: { id, name }, quantity, unitPriceWithTax }) => ({
      sku_id: id,
      title: name,
      quantity,
      unit_price_cents: unitPriceWithTax,
    })),
    coupons: couponsOf(order),
    currency: order.currencyCode,
    decimal_places: DECIMAL_PLACES,
    total_cents: order.totalWithTax,
    shipping_cents: order.shippingWithTax,
    paid_cents: paid,
    refunded_cents: refundedIn(['settled']),
    payment: payments[0] && {
      method: [...new Set(payments.map(({ method }) => method))].join(', '),
      paid_at: payments[0].createdAt,
    },
    refunds: refunds.map(({ key: _key, ...refund }) => refund),
    remarks: history.items.filter(({ type }) => type === 'ORDER_NOTE').map(remarkOf),
    events: history.items.flatMap(({ type, data, createdAt }) =>
      type === 'ORDER_STATE_TRANSITION' ? [{ type: String(data.to), at: createdAt }] : [],
    ),
    allowed_actions: [
      'remark',
      ...(isCancellable(order) ? ['cancel'] : []),
      ...(isRefundable ? ['refund'] : []),
    ],
  }
}

function buyerOf({ customer, shippingAddress }: VendureOrder): Loose<OrderData>['buyer'] {
  const { streetLine1, streetLine2, city, province, postalCode, country, phoneNumber } = shippingAddress ?? {}
  return {
    user_id: customer?.id,
    name: customer && `${customer.firstName} ${customer.lastName}`.trim(),
    email: customer?.emailAddress,
    phone: customer?.phoneNumber || phoneNumber || undefined,
    address:
      [streetLine1, streetLine2, city, province, postalCode, country].filter(Boolean).join(', ') || undefined,
  }
}

function couponsOf({ promotions, discounts }: VendureOrder): OrderData['coupons'] {
  return promotions.flatMap(({ id, couponCode }) => {
    const own = discounts.filter(({ adjustmentSource }) => adjustmentSource === `PROMOTION:${id}`)
    return couponCode
      ? [{ code: couponCode, discount_cents: sum(own.map(({ amountWithTax }) => -amountWithTax)) }]
      : []
  })
}

function remarkOf({ data: { note }, administrator, createdAt }: VendureHistoryEntry) {
  const via = markerIn(note) ? 'ops-mcp' : 'vendure'
  return { text: withoutMarker(note), by: administrator?.emailAddress, via, at: createdAt }
}

/** Of several parcels, it names the first that is still on its way. */
export function shipmentOf(fulfillments: VendureFulfillment[]): ShipmentData {
  const inState = (wanted: string): VendureFulfillment | undefined =>
    fulfillments.find(({ state }) => state === wanted)
  const parcel = inState('Shipped') ?? inState('Delivered')
  if (!parcel) return { status: 'not_shipped' }
  return {
    status: parcel.state === 'Shipped' ? 'in_transit' : 'delivered',
    carrier: parcel.method || undefined,
    tracking_no: parcel.trackingCode || undefined,
    note: fulfillments.length > 1 ? `This is one of ${fulfillments.length} parcels.` : undefined,
  }
}
