// Locks, budgets and repeats are all read from ledgers: short lists that follow from the operations.
import { userKey } from '../call/call.js'
import { isUnsettled, type Charge, type Operation, type Status } from './record.js'

export interface Posting {
  id: string
  tool: string
  status: Status
  since: number
  effect?: string
  charge?: Charge
  isApproved: boolean
  /** When it stops counting. An unsettled write never does. */
  until?: number
}

export const subjectLedger = (subject: string): string => `subject:${subject}`

/** What one person spent with one tool, without approval. */
export const userLedger = (user: Pick<Operation, 'tenant' | 'userId'>, tool: string): string =>
  `spent:${userKey(user)}/${tool}`

/** Each ledger that an operation concerns, with what it should hold of it now. */
export function postingsOf(operation: Operation, windowMs: number): [ledger: string, Posting | undefined][] {
  const { risk, confirmation, charge, attempts, approver } = operation
  if (risk === 'R1' || !confirmation) return []
  const posting = postingOf(operation, windowMs)
  const ledgers = [subjectLedger(operation.subject)]
  if (charge && 'amount' in charge && attempts > 0 && !approver)
    ledgers.push(userLedger(operation, operation.tool))
  return ledgers.map((ledger) => [ledger, posting])
}

function postingOf(operation: Operation, windowMs: number): Posting | undefined {
  const { id, tool, status, since, effect, charge, approver, resolver } = operation
  const posting = { id, tool, status, since, effect, charge, isApproved: approver !== undefined }
  if (isUnsettled(operation)) return posting
  if (status === 'pending_approval') return { ...posting, until: operation.expiresAt }
  // A person who says "it failed" may be wrong, so the budget stays spent.
  const isKept = status === 'done' || status === 'accepted' || status === 'rejected' || resolver
  return isKept ? { ...posting, until: since + windowMs } : undefined
}

/** The latest change comes last. The lock keeps writes from overlapping, so that is the order they ran in. */
export function post(ledger: Posting[], id: string, posting: Posting | undefined): Posting[] {
  const others = ledger.filter((each) => each.id !== id)
  return posting ? [...others, posting] : others
}
