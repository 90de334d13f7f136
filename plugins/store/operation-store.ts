import { stableKey, userKey, type Principal } from '../core/call.js'
import type { ControlSet } from '../core/config/controls.js'
import type { Operation, Status } from './operation.js'

/** Operations, with the budgets and controls that must change or be checked in the same atomic step. */
export interface OperationStore {
  /** Runs `work` atomically. It may be run again after a conflict, so it must have no other effects. */
  transaction<T>(work: (tx: StoreTransaction) => Promise<T>): Promise<T>
  get(id: string): Promise<Operation | undefined>
  /** Newest first. A preview is listed only for its owner, and only while it is open. */
  list(owner: Owner, query: OperationQuery): Promise<OperationPage>
  /** Over all tenants. */
  waiting(status: 'pending_approval' | 'unknown'): Promise<{ count: number; longestMs: number }>
  /** Operations whose background work is due, the oldest first. */
  due(limit: number, after?: DueOperation): Promise<DueOperation[]>
  controls(levels: Level[]): Promise<(Revision | undefined)[]>
  /** Newest first. */
  controlsHistory(level: Level, limit: number): Promise<Revision[]>
  /** How many commits `countCommit` has counted: of all processes, and of this one. */
  commitCounts(process: string): Promise<{ all: number; own: number }>
  /** Others can see a commit for up to this long before it is on disk and acknowledged. */
  readonly flushLagMs?: number
}

/** Its writes take effect only if all that it has read is still the same. Reads do not see its own writes. */
export interface StoreTransaction {
  readonly now: number
  operation(id: string): Promise<Operation | undefined>
  save(operation: Operation): Promise<void>
  remove(id: string): Promise<void>
  /** Moves the time of an operation's background work. Infinity means none. */
  reschedule(id: string, from: number, to: number): void
  /** The entries that still count, the latest change last. A user's `done` entries may come added up. */
  ledger(ledger: Ledger): Promise<LedgerEntry[]>
  /** Replaces or removes one operation's entry. */
  post(ledger: Ledger, id: string, entry: LedgerEntry | undefined): Promise<void>
  /** Rolling totals, which many writers share. Reading them causes no conflict: use `expectTotal` for that. */
  totals(names: string[]): Promise<number[]>
  /** It counts `until` then. A negative amount takes back from what was added with the same `until`, down to 0. */
  addToTotal(name: string, amount: number, until: number): void
  /** It is a conflict if, at the commit, the total without this transaction's additions is above `most`. */
  expectTotal(name: string, most: number): void
  /** When each of a user's recent writes stops counting, the earliest first. It may be up to a second late. */
  recentWrites(user: User): Promise<number[]>
  addRecentWrite(user: User, until: number): Promise<void>
  /** The operation that a call with this digest has just made. */
  recentCall(digest: string): Promise<string | undefined>
  addRecentCall(digest: string, id: string, until: number): void
  controls(level: Level): Promise<Revision | undefined>
  /** Keeps the last `VERSIONS_KEPT` versions. */
  saveControls(level: Level, revision: Revision): void
  /**
   * It conflicts with nothing. A process's count may be dropped `COMMIT_COUNT_MS` after its last change.
   * A witness's commit is left out of the count of all, or replicas would answer each other's for ever.
   */
  countCommit(process: string, how?: { isWitness: boolean }): void
}

export type User = Pick<Principal, 'tenant' | 'userId'>
export type Owner = { tenant: string; userId?: string }
export type DueOperation = { id: string; at: number }

export interface OperationQuery {
  status?: Status
  /** Only with the status `pending_approval` or `unknown`, and a tenant as the owner. */
  tools?: string[]
  /** The last parts of subjects' keys. A store with an index for them may leave all other operations out. */
  subjectIds?: string[]
  /** The caller does not use `total`, so a store need not count years of operations for each page. */
  skipsTotal?: boolean
  oldestFirst?: boolean
  /** The list goes on from this `sortableTime` of creation, which may be followed by an id. */
  cursor?: string
  limit: number
}

export interface OperationPage {
  items: Operation[]
  total: number
  next_cursor?: string
}

/** The recent operations on one subject, or what one user spent with one tool without approval. */
export type Ledger = { subject: string } | { user: User; tool: string }

export function ledgerName(ledger: Ledger): string {
  return 'subject' in ledger
    ? `subject:${stableKey(ledger.subject)}`
    : `spent:${userKey(ledger.user)}/${ledger.tool}`
}

export interface LedgerEntry extends Pick<
  Operation,
  'id' | 'tool' | 'status' | 'since' | 'effect' | 'charge'
> {
  isApproved: boolean
  /** It is another tenant's, on a subject that they share. It counts, and nothing of it is shown. */
  isForeign?: true
  /** The subjects that it names, its own first. Release 0.2 did not store them, nor does a write without a charge. */
  subjects?: string[]
  /** For a write that does more than pay: the cash in its charge, and the worth of all that leaves with it. */
  payout?: number
  leaves?: number
  /** The amount of each payout that is known to be its own. */
  payouts?: Record<string, number>
  /** What it is expected to pay, while the backend has taken it and lists no payout for it. */
  unseen?: number
  /** It is done, and a later look at the backend may show another payment. */
  isInDoubt?: true
  /** It is a write from the admin UI, and no operation. `key` is a digest of its idempotency key. */
  byHand?: { pays: boolean; key?: string; gift?: { amount: number; currency: string } }
  /** When it stops counting. A running or unknown operation never does. */
  until?: number
}

export function totalOf(entries: Pick<LedgerEntry, 'charge'>[]): number {
  return entries.reduce((sum, { charge }) => sum + (charge && 'amount' in charge ? charge.amount : 0), 0)
}

export const VERSIONS_KEPT = 100
export const COMMIT_COUNT_MS = 7 * 86_400_000

/** One version of the overrides, for everyone or for one tenant. */
export interface Revision {
  version: number
  controls: ControlSet
  by: string
  at: number
  note?: string
  /** The store has lost data, and nobody has enabled writes since. */
  isAfterLoss?: true
  /** When a loss was last noticed. */
  lostAt?: number
  /** The time of the newest change of the controls that outlasted that loss. */
  keptUntil?: number
}

/** Whose overrides: a tenant's, or everyone's. */
export type Level = { tenant: string } | 'global'

export function levelName(level: Level): string {
  return level === 'global' ? level : `tenant/${encodeURIComponent(level.tenant)}`
}
