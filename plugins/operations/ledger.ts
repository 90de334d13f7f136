// Locks, budgets and repeats are all read from ledgers: short lists that follow from the operations.
import type { Config } from '../core/config/config.js'
import type { Ledger, LedgerEntry } from '../store/operation-store.js'
import { isUnsettled, type Operation } from '../store/operation.js'
import type { Charge, Payment } from '../store/payment.js'
import { isInDoubt, mayHavePaid, unlistedAmount } from './doubt.js'
import { amountOf, promisedIn } from './payouts.js'
import { sharedLedgerOf } from './shared-subjects.js'
import { ledgerKeysOf, subjectsOf } from './subjects.js'

export function ledgersOf(operation: Operation): Ledger[] {
  const { risk, confirmation, charge, attempts, approver, isShared, tool } = operation
  if (risk === 'R1' || !confirmation) return []
  const isOwnSpend = charge && 'amount' in charge && attempts > 0 && !approver
  const keys = ledgerKeysOf(operation)
  const subjects = [...keys.map((key) => ({ subject: key })), ...(isShared ? keys.map(sharedLedgerOf) : [])]
  return isOwnSpend ? [...subjects, { user: operation, tool }] : subjects
}

/** Undefined once the operation counts for nothing. */
export function ledgerEntryOf(
  operation: Operation,
  ledger: Ledger,
  ms: Pick<Config['ms'], 'budget_window' | 'operation'>,
): LedgerEntry | undefined {
  const { id, tool, status, since, effect, approver, resolver, payment } = operation
  const amounts = payment?.entries?.map((each) => [each.id, each.amount] as const)
  const entry: LedgerEntry = {
    id,
    tool,
    status,
    since,
    effect,
    charge: countedCharge(operation),
    isApproved: approver !== undefined,
    ...('subject' in ledger && {
      payouts: amounts && Object.fromEntries(amounts),
      unseen: unseenOf(operation),
      ...(status === 'done' && isInDoubt(operation) && { isInDoubt: true }),
      subjects: operation.charge && subjectsOf(operation),
      ...(payment?.isPart && partsOf(payment)),
    }),
  }
  if (isUnsettled(operation)) return entry
  if (status === 'pending_approval') return { ...entry, until: operation.expiresAt }
  // Money that waits in the backend's queue cannot be paid again, however long it waits.
  if (payment && 'subject' in ledger && (status === 'accepted' || promisedIn(payment) > 0))
    return { ...entry, until: since + ms.operation }
  // A promise that is kept after its window counts no longer. Nor must its payout, which may bear the later date.
  const keptAt = payment?.wasPromised ? (operation.events.at(-1)?.at ?? 0) : 0
  if (keptAt >= since + ms.budget_window && 'subject' in ledger) {
    const { isApproved, subjects, payouts } = entry
    return { id, tool, status, since, isApproved, subjects, payouts, until: keptAt + ms.budget_window }
  }
  const isKept = ['done', 'accepted', 'rejected'].includes(status) || resolver || mayHavePaid(operation)
  return isKept ? { ...entry, until: since + ms.budget_window } : undefined
}

function countedCharge({ charge, payment }: Operation): Charge | undefined {
  if (!payment || !charge || !('amount' in charge)) return charge
  return { ...charge, amount: charge.amount + countedPayout(payment) - payment.expected }
}

/** Limits use the larger of what was planned and what happened. */
function countedPayout({ paid = 0, expected, entries = [] }: Payment): number {
  return Math.max(expected, paid, amountOf(entries.filter(({ state }) => state !== 'failed')))
}

function partsOf(payment: Payment): Pick<LedgerEntry, 'payout' | 'leaves'> {
  const { goods = 0, unshipped = 0, waived = 0 } = payment
  const payout = countedPayout(payment)
  return { payout, leaves: payout + goods + unshipped + waived }
}

function unseenOf(operation: Operation): number | undefined {
  const { status, payment } = operation
  if (status === 'accepted' && !payment?.entries) return payment?.expected
  // A larger payout that was only guessed to be its own leaves all of its own in doubt.
  if (payment?.isGuess && amountOf(payment.entries ?? []) > payment.expected) return payment.expected
  return ((status === 'accepted' || status === 'done') && unlistedAmount(operation)) || undefined
}
