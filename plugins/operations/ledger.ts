// Locks, budgets and repeats are all read from ledgers: short lists that follow from the operations.
import type { Ledger, LedgerEntry } from '../store/operation-store.js'
import { isUnsettled, type Operation } from '../store/operation.js'

export function ledgersOf(operation: Operation): Ledger[] {
  const { risk, confirmation, charge, attempts, approver, subject, tool } = operation
  if (risk === 'R1' || !confirmation) return []
  const isOwnSpend = charge && 'amount' in charge && attempts > 0 && !approver
  const subjects = charge?.alsoOn ? [{ subject }, { subject: charge.alsoOn }] : [{ subject }]
  return isOwnSpend ? [...subjects, { user: operation, tool }] : subjects
}

/** Undefined once the operation counts for nothing. */
export function ledgerEntryOf(operation: Operation, windowMs: number): LedgerEntry | undefined {
  const { id, tool, status, since, effect, charge, approver, resolver } = operation
  const entry = { id, tool, status, since, effect, charge, isApproved: approver !== undefined }
  if (isUnsettled(operation)) return entry
  if (status === 'pending_approval') return { ...entry, until: operation.expiresAt }
  // A person who says "it failed" may be wrong, so the budget stays spent.
  const isKept = status === 'done' || status === 'accepted' || status === 'rejected' || resolver
  return isKept ? { ...entry, until: since + windowMs } : undefined
}
