import type { StoredOrder } from './lifecycle.js'

type Refund = StoredOrder['refunds'][number]

export function refundableCents(order: StoredOrder, includeShipping: boolean): number {
  // A refund that includes shipping pays the shipping back first.
  const withShipping = order.refunds.filter(({ include_shipping }) => include_shipping)
  const unrefundedShipping = withShipping.reduce(
    (left, { amount_cents }) => left - amount_cents,
    order.shipping_cents,
  )
  const withheld = includeShipping ? 0 : Math.max(0, unrefundedShipping)
  return Math.max(0, order.paid_cents - order.refunded_cents - withheld)
}

/** Leaves the check of the amount, and the order's status, to the caller. */
export function payBack(order: StoredOrder, refund: Omit<Refund, 'refund_id'>): void {
  order.refunds.push({ refund_id: `R-${order.order_no}-${order.refunds.length + 1}`, ...refund })
  order.refunded_cents += refund.amount_cents
  order.events.push({ type: 'refunded', at: refund.at })
}
