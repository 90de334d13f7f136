// What is left to refund, and what a write really paid back.
import { markAccepted, Refusal, type Call, type Finding, type Loose, type SentWrite } from '../../index.js'
import type { LoadedOrder, Orders } from './orders.js'
import type { OrderData, RefundData } from './schemas.js'

function sum(refunds: RefundData[], part = (refund: RefundData) => refund.amount_cents): number {
  return refunds.reduce((total, refund) => total + part(refund), 0)
}

export function pendingCents({ refunds }: LoadedOrder): number {
  return sum(refunds.filter(({ state }) => state === 'pending'))
}

/** The part of the refunded total that no listed refund accounts for. */
export function unlistedCents({ refunds, refunded_cents }: LoadedOrder): number {
  return Math.max(0, refunded_cents - sum(refunds.filter(({ state = 'settled' }) => state === 'settled')))
}

/** Money in a pending refund has not moved, but it cannot be refunded again. */
export function refundableCents(order: LoadedOrder, includeShipping: boolean): number {
  const left = order.paid_cents - order.refunded_cents - pendingCents(order)
  return Math.max(0, includeShipping ? left : left - unrefundedShippingCents(order))
}

/** Unless the backend says how a refund was split, one that included shipping paid the shipping back first. */
function unrefundedShippingCents({ refunds, shipping_cents }: LoadedOrder): number {
  const refunded = sum(
    refunds.filter(({ state }) => state !== 'failed'),
    (refund) => refund.shipping_cents ?? (refund.include_shipping ? refund.amount_cents : 0),
  )
  return Math.max(0, shipping_cents - refunded)
}

/** The method alone: a payment account is never shown. */
export function refundDestination({ payment, payments = [], paid_cents }: LoadedOrder): string {
  if (paid_cents === 0) return 'Nowhere, as nothing was paid'
  if (payments.length > 1)
    return `The original payment methods (${payments.map(({ method }) => method).join(', ')})`
  return `The original payment method${payment?.method ? ` (${payment.method})` : ''}`
}

export interface RefundReply {
  order: LoadedOrder
  /** The refund that the write made, if the backend lists it. */
  refund?: RefundData
}

interface RefundingWrite<Intent> {
  send(this: void, call: Call, intent: Intent): Promise<Loose<OrderData>>
  /** The refunds in the reply that this write may have made, oldest first. */
  candidates(order: LoadedOrder, intent: Intent): RefundData[]
  expectedCents(intent: Intent): number
  /** False if the write does more than refund. It is then done even if its refund fails. */
  failsWithRefund: boolean
}

const REFUND_FAILED = 'The payment provider did not make the refund.'

/** The `commit` and `reconcile` of a write that pays money back. It is only accepted while its refund is pending. */
export function refunding<Intent>(orders: Orders, write: RefundingWrite<Intent>) {
  const { commit: send, reconcile, idempotencyKeySeconds } = orders.sending(write.send)
  const named = ({ refunds, refund_id }: LoadedOrder): RefundData | undefined =>
    refunds.find((refund) => refund_id && refund.refund_id === refund_id)
  const hasFailed = (refund?: RefundData): boolean => write.failsWithRefund && refund?.state === 'failed'

  async function commit(call: Call, intent: Intent): Promise<RefundReply> {
    const order = await send(call, intent)
    const refund = named(order) ?? write.candidates(order, intent).at(-1)
    if (refund?.state === 'pending') markAccepted(call)
    if (hasFailed(refund)) throw new Refusal('unavailable', 'REFUND_FAILED', REFUND_FAILED)
    return { order, refund }
  }

  async function find(call: Call, key: string, sent: SentWrite<Intent>): Promise<Finding<RefundReply>> {
    const finding = await reconcile?.(call, key, sent)
    if (!finding || 'failed' in finding) return finding
    const order = finding.done
    // Other refunds may have been made since.
    const candidates = write.candidates(order, sent.intent)
    const same = candidates.findLast(({ amount_cents }) => amount_cents === write.expectedCents(sent.intent))
    const found = await refreshed(call, { order, refund: named(order) ?? same ?? candidates.at(-1) })
    if (found.refund?.state === 'pending') markAccepted(call)
    return hasFailed(found.refund) ? { failed: REFUND_FAILED } : { done: found }
  }

  /** A service that replays its first answer would show the refund as pending for ever. */
  async function refreshed(call: Call, reply: RefundReply): Promise<RefundReply> {
    const { state, refund_id } = reply.refund ?? {}
    if (state !== 'pending' || !refund_id) return reply
    const order = await orders.get(call, reply.order.order_no)
    return { order, refund: named({ ...order, refund_id }) ?? reply.refund }
  }

  return { commit, reconcile: reconcile && find, idempotencyKeySeconds }
}
