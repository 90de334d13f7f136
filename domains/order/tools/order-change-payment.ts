import Type from 'typebox'
import { defineWrite, Money, Refusal, type ToolSpec } from '../../../index.js'
import type { LoadedOrder, Orders } from '../backend.js'
import { originalDestination } from '../destination.js'
import { orderFacts } from '../facts.js'
import { say } from '../messages.js'
import { safeLabel } from '../method-labels.js'
import {
  assertCovers,
  chosenKindFact,
  loadWithMethods,
  methodWithId,
  paymentsOf,
  shareOf,
} from '../payment-methods.js'
import { refundableCents } from '../refunds.js'
import { forSeniors } from '../roles.js'
import type { PaymentRequest } from '../requests.js'
import { Note, OrderNo, PaymentMethodId } from '../schemas.js'
import { assertAllowed, holdReasons, Holds, holdsOf, moneyOf, StatusView, subjectOf } from '../views.js'

/** What `outcome` gets as the intent of an order_change_payment. */
export interface PaymentIntent {
  order_no: string
  request: PaymentRequest
  /** How the order names its methods before the change. */
  from: string[]
  /** False if the order would name the new method as it does the old, as with two cards. */
  isVisible: boolean
}

const PaymentPreview = Type.Object({
  order_no: Type.String(),
  amount: Money(),
  payment_method_id: Type.String(),
  charge_to: Type.String(),
  refund_to: Type.String(),
  reason: Note,
  holds: Holds,
})

const PaymentResult = Type.Object({
  ...StatusView.properties,
  paid_with: Type.Array(Type.String(), { maxItems: 10 }),
  is_changed: Type.Optional(Type.Boolean({ description: 'Absent if the order does not show it.' })),
})

export const orderChangePayment = (orders: Orders): ToolSpec =>
  defineWrite({
    name: 'order_change_payment',
    risk: 'R3',
    scope: 'order:payment',
    ...forSeniors,
    // The buyer pays as much as they get back, so no value leaves and the order's money total stays as it is.
    budget: 'count',
    unit: 'payment changes',
    description: {
      does: 'Moves the payment of an unshipped order: charges another method and pays the old one back.',
      useWhen: 'the buyer wants to pay another way.',
      notWhen: 'only money goes back: use order_refund.',
      returns: 'a preview of the amount and both methods, then the outcome.',
    },
    input: Type.Object({
      order_no: OrderNo,
      payment_method_id: { ...PaymentMethodId, description: 'From order_get.' },
      reason: Note,
    }),
    preview: PaymentPreview,
    result: PaymentResult,
    facts: { ...orderFacts(orders), ...chosenKindFact },
    undo: { how: 'Change it back before the order ships.' },
    load: (call, args) => loadWithMethods(orders, call, args),
    plan(order, { payment_method_id: typed, reason }) {
      assertAllowed(order, 'change_payment')
      const method = methodWithId(order, typed)
      const { payment_method_id, label } = method
      const [amount_cents, share] = [refundableCents(order, true), shareOf(order, method)]
      if (amount_cents === 0) throw Refusal.rejected('NOTHING_PAID', say.noPaymentToMove)
      if (share === 'all') throw Refusal.rejected('NO_CHANGE', say.sameMethod({ method: label }))
      assertCovers(order, method, amount_cents)
      return {
        subject: subjectOf(order),
        version: order.version,
        intent: {
          order_no: order.order_no,
          request: { payment_method_id, amount_cents, reason },
          from: methodsNamedBy(order),
          isVisible: share !== 'unknown',
        },
        effect: payment_method_id,
        spend: { count: 1 },
        approvalReasons: holdReasons(order),
        preview: {
          order_no: order.order_no,
          amount: moneyOf(order, amount_cents),
          payment_method_id,
          charge_to: label,
          refund_to: originalDestination(order),
          reason,
          holds: holdsOf(order),
        },
      }
    },
    ...orders.writesWith('changePayment'),
    isSupported: orders.has('changePayment', 'paymentMethods'),
    commit: (call, { order_no, request }: PaymentIntent) => orders.changePayment(call, order_no, request),
    expects: ({ isVisible }) => (isVisible ? { is_changed: true } : {}),
    report(order, { from, isVisible }) {
      return {
        ...order,
        paid_with: paymentsOf(order).flatMap(
          ({ payment_method_id, method }) => payment_method_id ?? (method ? safeLabel(method) : []),
        ),
        is_changed: methodsNamedBy(order).join() !== from.join() || (isVisible ? false : undefined),
      }
    },
  })

function methodsNamedBy(order: LoadedOrder): string[] {
  return paymentsOf(order).flatMap(({ payment_method_id, method }) => payment_method_id ?? method ?? [])
}
