// An order can have several payments. Vendure keeps each refund under the payment that it draws on.
import type { RefundData } from '../../domains/order/index.js'
import { Refusal } from '../../index.js'
import { markerIn, withoutMarker, type Marker } from './marker.js'
import type { VendureOrder, VendurePayment, VendureRefund } from './order-documents.js'

export const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0)

const totalOf = (refunds: VendureRefund[]): number => sum(refunds.map(({ total }) => total))

export function settledPayments({ payments }: VendureOrder): VendurePayment[] {
  return payments?.filter(({ state }) => state === 'Settled') ?? []
}

export function balancesOf(order: VendureOrder): { paymentId: string; left: number }[] {
  return settledPayments(order).map(({ id, amount, refunds }) => ({
    paymentId: id,
    left: amount - totalOf(refunds.filter(({ state }) => state !== 'Failed')),
  }))
}

interface RefundPart {
  paymentId: string
  amount: number
}

/** One payment if any has enough left, because a refund over several can fail halfway. */
export function splitRefund(order: VendureOrder, amount: number): [RefundPart, ...RefundPart[]] {
  const balances = balancesOf(order)
  const enough = balances.find(({ left }) => left >= amount)
  const parts: RefundPart[] = []
  let rest = amount
  for (const { paymentId, left } of enough ? [enough] : balances) {
    const part = Math.min(rest, left)
    if (part <= 0) continue
    parts.push({ paymentId, amount: part })
    rest -= part
  }
  const [first, ...others] = parts
  if (!first || rest > 0)
    throw Refusal.rejected('REFUND_AMOUNT_ERROR', 'That is more than is left to refund.')
  return [first, ...others]
}

/** `marker` is set only for a write of ours that is there in full. */
type Refund = RefundData & { marker?: Marker }

/** Oldest first. The parts of one write are joined, unless some failed or are missing. */
export function refundsOf(order: VendureOrder): Refund[] {
  const refunds = (order.payments ?? [])
    .flatMap((payment) => payment.refunds)
    .toSorted((a, b) => a.createdAt.localeCompare(b.createdAt))
  return refunds.flatMap((refund): Refund[] => {
    const marker = markerIn(refund.reason)
    const parts = refunds.filter(({ reason }) => marker && markerIn(reason)?.key === marker.key)
    const failures = parts.filter(({ state }) => state === 'Failed').length
    const isWhole = totalOf(parts) === marker?.total && [0, parts.length].includes(failures)
    if (!isWhole) return [describe(order, refund, [refund])]
    return refund === parts[0] ? [{ ...describe(order, refund, parts), marker }] : []
  })
}

function describe({ history }: VendureOrder, first: VendureRefund, parts: VendureRefund[]): RefundData {
  const transition = history.items.find(({ data }) => String(data.refundId) === first.id)
  const isSettled = parts.every(({ state }) => state === 'Settled')
  return {
    refund_id: first.id,
    amount_cents: totalOf(parts),
    // A state that a shop has added counts as pending.
    state: isSettled ? 'settled' : first.state === 'Failed' ? 'failed' : 'pending',
    include_shipping: first.shipping > 0 || Boolean(markerIn(first.reason)?.includesShipping),
    shipping_cents: first.shipping || undefined,
    reason: withoutMarker(first.reason),
    by: transition?.administrator?.emailAddress,
    at: first.createdAt,
  }
}
