import Type from 'typebox'
import { defineWrite, Money, type ToolSpec } from '../../../index.js'
import type { Orders } from '../backend.js'
import {
  Destination,
  originalDestination,
  previewedDestination,
  reportedDestination,
} from '../destination.js'
import { orderFacts } from '../facts.js'
import { payoutsOf, refundableCents, withRefundOf } from '../refunds.js'
import { forSeniors } from '../roles.js'
import {
  assertAllowed,
  holdReasons,
  Holds,
  holdsOf,
  moneyOf,
  NamedLine,
  StatusView,
  subjectOf,
} from '../views.js'
import { CancelRequest } from '../requests.js'
import { OrderNo } from '../schemas.js'

const CancelPreview = Type.Object({
  ...StatusView.properties,
  ...CancelRequest.properties,
  refund: Money(),
  refund_to: Type.String(),
  debt_waived: Type.Optional(Money()),
  restock: Type.Array(NamedLine, { maxItems: 50 }),
  coupons_returned: Type.Array(Type.String(), { maxItems: 10 }),
  holds: Holds,
})

/** What `outcome` gets as the intent of an order_cancel. */
export interface CancelIntent {
  order_no: string
  request: CancelRequest
  /** What the cancellation is expected to pay back. */
  refund: Money
}

export const orderCancel = (orders: Orders): ToolSpec =>
  defineWrite({
    name: 'order_cancel',
    risk: 'R2',
    scope: 'order:cancel',
    ...forSeniors,
    budget: 'money',
    description: {
      does: effectOf(orders),
      useWhen: 'the user asks to cancel a whole order.',
      notWhen: 'it has shipped, or only part of the money should go back: use order_refund.',
      returns: 'a preview of refund, restock and coupons, then the outcome.',
    },
    input: Type.Object({ order_no: OrderNo, ...CancelRequest.properties }),
    preview: CancelPreview,
    result: Type.Object({
      ...StatusView.properties,
      refunded: Money(),
      ...Destination.properties,
      left_to_refund: Money(),
    }),
    facts: orderFacts(orders),
    undo: { none: 'A cancelled order cannot be reopened; the buyer must order again.' },
    load: (call, { order_no }) => orders.get(call, order_no),
    plan(order, { reason, remark }) {
      assertAllowed(order, 'cancel')
      const value = moneyOf(order, refundableCents(order, true))
      const refund = orders.refundsOnCancel ? value : moneyOf(order, 0)
      const waived = moneyOf(order, order.due_cents ?? 0)
      return {
        subject: subjectOf(order),
        version: order.version,
        // The refund is not sent, but an approval must not outlive a change to it.
        intent: { order_no: order.order_no, request: { reason, remark }, refund },
        effect: 'cancel',
        spend: {
          money: moneyOf(order, value.minor + waived.minor),
          payout: refund,
          waived,
          available: orders.refundsOnCancel ? value : undefined,
        },
        approvalReasons: holdReasons(order),
        preview: {
          ...order,
          reason,
          remark,
          refund,
          refund_to: refund.minor < value.minor ? notRefunded(orders) : originalDestination(order),
          debt_waived: waived.minor > 0 ? waived : undefined,
          restock: order.items,
          coupons_returned: orders.returnsCouponsOnCancel ? order.coupons.map(({ code }) => code) : [],
          holds: holdsOf(order),
        },
      }
    },
    ...orders.writesWith('cancel'),
    commit: (call, { order_no, request }: CancelIntent) => orders.cancel(call, order_no, request),
    payouts: payoutsOf,
    findWrite: (order, { key }) => (order.status === 'cancelled' ? withRefundOf(order, key) : undefined),
    expects: ({ refund }, preview) => ({
      status: 'cancelled',
      ...(refund.minor > 0 && previewedDestination(preview)),
    }),
    report: (order, { refund }, refunded = refund, preview) => ({
      ...order,
      refunded,
      ...reportedDestination(order, { cents: refund.minor }, preview),
      left_to_refund: moneyOf(order, refundableCents(order, true)),
    }),
  })

function notRefunded(orders: Orders): string {
  return `Nowhere: cancelling refunds nothing here.${orders.has('refund') ? ' Use order_refund for the money.' : ''}`
}

function effectOf({ refundsOnCancel, returnsCouponsOnCancel }: Orders): string {
  if (!refundsOnCancel) return 'Cancels an order that has not shipped. It refunds nothing.'
  return returnsCouponsOnCancel
    ? 'Cancels an order that has not shipped: refunds what was paid, restocks the goods and returns coupons.'
    : 'Cancels an order that has not shipped: refunds what was paid and restocks the goods.'
}
