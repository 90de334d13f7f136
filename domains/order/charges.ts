// A difference that a chosen payment method pays at once: what was asked, and what the order shows of it.
import Type, { type Static } from 'typebox'
import { Money } from '../../index.js'
import type { LoadedOrder } from './backend.js'
import { chosenMethod, paymentsOf, wasMadeWith, type OrderWithMethods } from './payment-methods.js'
import type { ItemsRequest } from './requests.js'
import { moneyOf } from './views.js'

/** The order's payments before the charge. */
export interface PlannedCharge {
  amount: Money
  payment_method_id: string
  label: string
  paid_cents: number
  payments: { name: string; cents: number; isOtherMethod: boolean }[]
}

/** For a result. `is_source_confirmed` is false if the order does not say which method paid. */
export const Charged = Type.Object({
  charged: Type.Optional(Money()),
  charged_to: Type.Optional(Type.String()),
  is_source_confirmed: Type.Optional(Type.Boolean()),
  paid_in_all: Type.Optional(Money()),
})

export function chargedCents({ payment_method_id, due_cents }: ItemsRequest): number {
  return payment_method_id === undefined ? 0 : due_cents
}

export function plannedCharge(order: OrderWithMethods, request: ItemsRequest): PlannedCharge | undefined {
  const [method, cents] = [chosenMethod(order, request.payment_method_id), chargedCents(request)]
  if (!method || cents === 0) return undefined
  const payments = paymentsOf(order).map((paid) => ({
    name: paid.payment_method_id ?? paid.method ?? '',
    cents: paid.amount_cents,
    isOtherMethod: wasMadeWith(paid, method, order.methods) === false,
  }))
  const { payment_method_id, label } = method
  return { amount: moneyOf(order, cents), payment_method_id, label, paid_cents: order.paid_cents, payments }
}

export function expectedCharge({ amount, label }: PlannedCharge): Static<typeof Charged> {
  return { charged: amount, charged_to: label }
}

export function reportedCharge(order: LoadedOrder, charge: PlannedCharge): Static<typeof Charged> {
  const cents = Math.max(0, order.paid_cents - charge.paid_cents)
  const totals = { charged: moneyOf(order, cents), paid_in_all: moneyOf(order, order.paid_cents) }
  if (cents === 0) return totals
  const payers = payersSince(order, charge)
  const isChosen = ({ name }: Payer): boolean => name === charge.payment_method_id || name === charge.label
  const other = payers.find((payer) => payer.isOtherMethod)
  if (other) return { ...totals, charged_to: `NOT the previewed payment method: ${other.name}` }
  return {
    ...totals,
    charged_to: charge.label,
    is_source_confirmed: payers.length > 0 && payers.every(isChosen),
  }
}

type Payer = Omit<PlannedCharge['payments'][number], 'cents'>

/** The methods under which the order lists more money than before. */
function payersSince(order: LoadedOrder, { payments: before, payment_method_id }: PlannedCharge): Payer[] {
  const now = paymentsOf(order).map(({ payment_method_id: id, method = '', amount_cents: cents }) => ({
    name: id ?? method,
    cents,
    isOtherMethod: id
      ? id !== payment_method_id
      : before.some(({ name, isOtherMethod }) => name === method && isOtherMethod),
  }))
  const paidBy = (name: string, payments: typeof before): number =>
    payments.reduce((sum, each) => sum + (each.name === name ? each.cents : 0), 0)
  return now.filter(({ name }) => paidBy(name, now) > paidBy(name, before))
}
