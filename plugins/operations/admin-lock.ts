// A write from the admin UI holds its subjects by an entry in their ledgers. No operation stands behind that entry,
// and it has no charge: the backend lists what was paid, and limits count it from there. What the backend does
// not list is left as a gift.
import { parseSubjectKey } from '../core/call.js'
import type { Config } from '../core/config/config.js'
import { Refusal } from '../core/refusal.js'
import { digest } from '../core/signer.js'
import type { Ledger, LedgerEntry } from '../store/operation-store.js'
import { isUnsettled } from '../store/operation.js'
import { isMoneyCharge } from '../store/payment.js'
import { chargeOfGift, noteOfGift, type Gift } from './gifts.js'
import { lockedBy } from './policy/hard-rules.js'
import { say } from './policy/messages.js'
import type { OperationRepository } from './repository.js'
import { sharedLedgerOf } from './shared-subjects.js'
import { entriesOn } from './subjects.js'

export interface LockedSubject {
  key: string
  /** The other keys under which a tool may hold it. */
  aliases: string[]
  isShared?: boolean
  /** What the write gives on it that the backend will not list there. */
  gift?: Gift
}

export interface AdminLock {
  id: string
  subjects: LockedSubject[]
  byHand: NonNullable<LedgerEntry['byHand']>
  /** After this, the lock ends by itself. */
  leaseMs: number
  /** Takes the subjects that are free, even if others are not. */
  skipsLocked?: boolean
  /** Takes every subject, whatever else holds it. */
  isNeverRefused?: boolean
}

export type WriteOutcome = 'done' | 'refused' | 'unknown'

export interface Conflict {
  subject: string
  holder: LedgerEntry
  /** All that is in the way, the holder included. */
  entries: LedgerEntry[]
}

/** Gives what stands in the way. Unless `skipsLocked` is set, nothing is locked then. */
export function takeLock(operations: OperationRepository, lock: AdminLock): Promise<Conflict[]> {
  const isInTheWay = (entry: LedgerEntry): boolean =>
    lock.isNeverRefused ? isSender(entry, lock) : blocks(entry, lock.byHand)
  return operations.transaction(async ({ store }) => {
    const found = await Promise.all(lock.subjects.map((subject) => entriesOn(store, keysOf(subject))))
    const conflicts = lock.subjects.flatMap(({ key: subject }, position) => {
      // An earlier try may have been saved without an answer.
      const entries = found[position]?.filter((entry) => entry.id !== lock.id && isInTheWay(entry)) ?? []
      const holder = entries.find((entry) => isSender(entry, lock)) ?? entries[0]
      return holder ? [{ subject, holder, entries }] : []
    })
    if (conflicts.some(({ holder }) => !lock.skipsLocked || isSender(holder, lock))) return conflicts
    const free = lock.subjects.filter(({ key }) => !conflicts.some(({ subject }) => subject === key))
    const entry = entryOf(lock, 'running', store.now)
    await Promise.all(ledgersOfSubjects(free).map((ledger) => store.post(ledger, lock.id, entry)))
    return conflicts
  })
}

/**
 * An `unknown` write may still arrive, so tools wait for one more lease. A `done` entry locks nothing, and tells
 * a tool that loaded the subject before it to load it again. A gift counts unless the write was refused.
 */
export async function releaseLock(
  operations: OperationRepository,
  lock: AdminLock,
  outcome: WriteOutcome,
  ms: Config['ms'],
): Promise<void> {
  // A transaction can post to a ledger only once. The lock keeps tools out until the gifts are in.
  if (outcome !== 'refused' && lock.subjects.some(({ gift }) => gift)) {
    await postGifts(operations, lock.subjects, (gift, now) => chargeOfGift(gift, now, ms))
    await postGifts(operations, lock.subjects, (gift, now) => noteOfGift(gift, now, ms))
  }
  await operations.transaction(async ({ store }) => {
    const entry = entryOf(lock, outcome === 'unknown' ? 'unknown' : 'done', store.now)
    await Promise.all(ledgersOfSubjects(lock.subjects).map((ledger) => store.post(ledger, lock.id, entry)))
  })
}

function postGifts(
  operations: OperationRepository,
  subjects: LockedSubject[],
  entryFor: (gift: Gift, now: number) => LedgerEntry,
): Promise<void> {
  return operations.transaction(async ({ store }) => {
    for (const subject of subjects) {
      const entry = subject.gift && entryFor(subject.gift, store.now)
      // A retry is the same gift, and keeps its time.
      if (!entry || (await store.ledger({ subject: subject.key })).some(({ id }) => id === entry.id)) continue
      await Promise.all(ledgersOfSubjects([subject]).map((ledger) => store.post(ledger, entry.id, entry)))
    }
  })
}

export function blocks(entry: LedgerEntry, write: AdminLock['byHand']): boolean {
  const { byHand: other, status, charge } = entry
  // Two writes from the UI are left to the backend. Only a second payment is stopped here.
  if (other) {
    const isRetry = write.key !== undefined && write.key === other.key
    return status === 'running' && write.pays && other.pays && !isRetry
  }
  return isUnsettled(entry) || (write.pays && isMoneyCharge(charge) && status === 'accepted')
}

/** A tool that calls the route over HTTP sends its operation's id as the idempotency key. */
export function isSender({ id, status }: LedgerEntry, { byHand }: AdminLock): boolean {
  return status === 'running' && byHand.key === digest(id)
}

export function refusalOf({ subject, holder }: Omit<Conflict, 'entries'>): Refusal {
  if (holder.status !== 'accepted' || holder.isForeign) return lockedBy(subject, holder)
  return Refusal.rejected(
    'SUBJECT_LOCKED',
    say.paymentAccepted({ operation: holder.id, tool: holder.tool, ...parseSubjectKey(subject) }),
    'Wait until the backend has finished it, or ask an approver to settle it.',
  )
}

function entryOf(
  { id, byHand, leaseMs }: AdminLock,
  status: LedgerEntry['status'],
  now: number,
): LedgerEntry {
  return { id, tool: '', status, since: now, until: now + leaseMs, isApproved: false, byHand }
}

function keysOf({ key, aliases }: LockedSubject): string[] {
  return [key, ...aliases]
}

/** Each once, as two subjects may have one alias. */
function ledgersOfSubjects(subjects: LockedSubject[]): Ledger[] {
  const own = new Set(subjects.flatMap(keysOf))
  const shared = new Set(subjects.filter(({ isShared }) => isShared).flatMap(keysOf))
  return [...Array.from(own, (subject) => ({ subject })), ...Array.from(shared, sharedLedgerOf)]
}
