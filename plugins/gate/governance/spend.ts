// Sums of money. Amounts in different currencies are never added.
import type { Config } from '../../core/config/config.js'
import { promisedIn } from '../../operations/payouts.js'
import { sentAt, type Operation } from '../../store/operation.js'
import { formatAmount } from '../../../schemas/money.js'
import { isMoneyCharge, paymentOf } from '../../store/payment.js'

export interface Amount {
  amount: string
  currency: string
}

/** A payment that takes longer is dated this long after it was sent, so that a report need not read all history. */
const LONGEST_QUEUE_MS = 31 * 86_400_000

export const KINDS_THAT_LEFT = ['cash', 'goods', 'coupons'] as const
/**
 * Limits count these, and no sum of what left does. Unshipped goods may never leave. A waived debt is for goods that
 * never left, or that were counted when they did. A promised refund was not paid when the write was last checked.
 */
export const KINDS_BESIDE_TOTAL = ['unshipped', 'waived', 'promised'] as const
export const KINDS = [...KINDS_THAT_LEFT, ...KINDS_BESIDE_TOTAL]
export type Kind = (typeof KINDS)[number]

/** All that a write is known to have paid and, once it is done, its goods and waived debts. */
export function spentByKind(operation: Operation, paysIn: 'cash' | 'coupons' = 'cash'): Record<Kind, number> {
  const { expected = 0, paid, goods = 0, unshipped = 0, waived = 0 } = paymentOf(operation) ?? {}
  const nothing = { cash: 0, goods: 0, unshipped: 0, waived: 0, promised: 0, coupons: 0 }
  if (operation.status !== 'done') return { ...nothing, [paysIn]: paid ?? 0 }
  const promised = promisedIn(operation.payment)
  return { ...nothing, goods, unshipped, waived, promised, [paysIn]: paid ?? expected }
}

export function spentBy(operation: Operation): number {
  const spent = spentByKind(operation)
  return KINDS_THAT_LEFT.reduce((sum, kind) => sum + spent[kind], 0)
}

/** What a write moved if it is done, and else what it asked for. Undefined if it moves no money. */
export function moneyOf(operation: Operation): { minor: number; currency: string } | undefined {
  const { charge, status } = operation
  if (!isMoneyCharge(charge)) return undefined
  return { minor: status === 'done' ? spentBy(operation) : charge.amount, currency: charge.currency }
}

export function amountOf({ charge: { currency = '' } = { amount: 0 } }: Operation, minor: number): Amount {
  return { amount: formatAmount({ minor, currency }), currency }
}

/**
 * When its money left: the backend's date, or else when it was sent, or when a write that had been accepted was seen
 * done. For one that was never sent, when it was asked for.
 */
export function happenedAt(operation: Operation): number {
  const { events, payment, since } = operation
  const sent = sentAt(operation)
  const latest = sent + LONGEST_QUEUE_MS
  const listedAt = payment?.entries?.at(-1)?.at
  // The backend's clock may be wrong.
  if (listedAt && listedAt >= sent && listedAt <= Math.min(since, latest)) return listedAt
  const wasQueued = events.some(({ status }) => status === 'accepted')
  return Math.min((wasQueued && events.find(({ status }) => status === 'done')?.at) || sent, latest)
}

/** No operation that was made before this can have happened at `time` or later. */
export function earliestFor(time: number, ms: Pick<Config['ms'], 'preview' | 'approval'>): number {
  return time - ms.preview - ms.approval - LONGEST_QUEUE_MS
}

export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string | undefined): [string, Item[]][] {
  const groups = new Map<string, Item[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (key === undefined) continue
    const group = groups.get(key) ?? []
    group.push(item)
    groups.set(key, group)
  }
  return [...groups]
}

/** `moneyOf` as it is shown. */
export function shownAmountOf(operation: Operation): Amount | undefined {
  const money = moneyOf(operation)
  return money && amountOf(operation, money.minor)
}
