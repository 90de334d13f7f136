// Finds what a write paid, by comparing the backend's books with what they held before it was sent.
import { inIsoUnits } from '../../schemas/money.js'
import type { Payout } from '../core/delivery.js'
import { totalOf, type LedgerEntry } from '../store/operation-store.js'
import { sentAt, type Operation } from '../store/operation.js'
import type { BookEntry, Payment } from '../store/payment.js'

/**
 * Where the books come from, and so which new payouts count as the write's own. One that carries its key always does.
 * - `reply`: the write's own reply. One of the expected amount, or the only one.
 * - `finding`: what `reconcile` found. The one that it names, one of the expected amount, or the only one.
 * - `success`: a load after the backend said yes. One of the expected amount.
 * - `refusal`: a load after the backend said no. A failed one of the expected amount, if nothing else is new.
 * - `silence`: any other load. None.
 */
export type Source = 'reply' | 'finding' | 'success' | 'refusal' | 'silence'

export interface Match {
  own: BookEntry[]
  /** Neither a key nor the amount of one payout shows that they are its own. */
  isGuess: boolean
  /** New, and no other operation's, but not shown to be this one's. */
  unexplained: BookEntry[]
}

type Listed = BookEntry & Pick<Payout, 'key' | 'isNamed'>

/** The amount under each id. */
export function amountsIn(payouts: Payout[]): Record<string, number> {
  return Object.fromEntries(identified(payouts).map(({ id, amount }) => [id, amount]))
}

/** What is known when a write's payout has to be picked from those that may be it. */
interface Evidence {
  operation: Operation
  source: Source
  /** All that the backend lists. */
  all: Listed[]
  /** New, without a key, and not known to be the write's own. */
  candidates: Listed[]
  /** What is still to be found. */
  missing: number
  /** A part of its payment has been found. */
  hasPart: boolean
  /** The amounts that other writes are waiting to see listed. */
  awaited: number[]
}

/** `others` are the subject's other operations. */
export function matchPayouts(
  operation: Operation,
  payouts: Payout[],
  others: LedgerEntry[],
  source: Source,
): Match {
  const all = identified(payouts)
  const fresh = newSince(operation, all, others)
  const keyed = fresh.filter(({ key }) => key === operation.id)
  // Its key also replaces an earlier guess.
  const proven = keyed.length > 0 ? keyed : recognised(operation, fresh, source)
  const candidates = without(fresh, proven).filter(({ key }) => !key)

  // A backend may pay in parts, and list them one by one.
  const missing = (operation.payment?.expected ?? 0) - amountOf(proven)
  const hasPart = proven.length > 0
  const isWhole = hasPart && (missing <= 0 || keyed.length > 0)
  const awaited = others.flatMap(({ unseen }) => unseen || [])
  const likely = without(candidates, listedLate(operation, candidates, others))
  const evidence = { operation, source, all, candidates: likely, missing, hasPart, awaited }
  const guessed = isWhole ? [] : likeliest(evidence)
  const own = [...proven, ...guessed]
  const isUnproven = keyed.length === 0 && (guessed.length > 0 || operation.payment?.isGuess === true)
  return {
    own: own.map(entryOf),
    isGuess: isUnproven && own.some(({ amount }) => amount !== operation.payment?.expected),
    unexplained: without(candidates, guessed).map(entryOf),
  }
}

/** What is listed now that was not there before the write, and is no other operation's. */
function newSince(operation: Operation, all: Listed[], others: LedgerEntry[]): Listed[] {
  const explained = [operation.payment?.before, ...Object.values(takenSince(operation, others))]
  return all
    .map((each) => ({ ...each, amount: each.amount - sum(explained.map((by) => by?.[each.id] ?? 0)) }))
    .filter(({ amount }) => amount > 0)
}

/** Those that an earlier look found to be its own, and the one that the backend names as its own. */
function recognised(operation: Operation, fresh: Listed[], source: Source): Listed[] {
  const known = operation.payment?.entries ?? []
  // A backend may list only its latest payouts.
  const gone = without(known, fresh).filter(hasState('settled'))
  const present = fresh.flatMap((each) => {
    const earlier = known.find(({ id }) => id === each.id)
    if (earlier) return isRunningTotal(each, operation) ? { ...each, amount: earlier.amount } : each
    return each.isNamed && (source === 'reply' || source === 'finding') ? each : []
  })
  const own = [...gone, ...present]
  const expected = operation.payment?.expected ?? 0
  if (!operation.payment?.isGuess || amountOf(own) === expected) return own
  // A reply may show someone else's payout, and leave out the write's own. That one is dated while it was sent.
  const others = without(fresh, own).filter(({ key }) => !key)
  const rivals = others.filter(isMadeDuring(operation))
  const undated = others.filter(({ at }) => at === undefined)
  const late = [...rivals, ...undated].find(hasAmount(expected))
  if (late) return [late]
  if (rivals.every(hasState('failed')) || amountOf([...own, ...rivals]) === expected) return own
  // It was taken as the only new one, and no longer is.
  return amountOf(rivals) === expected ? rivals : []
}

/** The backend's clock may be wrong, so a date only chooses between payouts, and never rules out all of them. */
function isMadeDuring(operation: Operation): (entry: BookEntry) => boolean {
  const { events } = operation
  const ended = events[events.findLastIndex(({ status }) => status === 'running') + 1]?.at ?? Infinity
  return ({ at = 0 }) => at >= sentAt(operation) && at <= ended
}

/** Between the preview and the sending, so by someone else. A backend may round its dates down to a second. */
function isMadeJustBefore(operation: Operation, { at = 0 }: BookEntry): boolean {
  const previewedAt = operation.events[0]?.at ?? Infinity
  const step = at % 1000 === 0 ? 1000 : 1
  return at >= previewedAt && at + step <= sentAt(operation)
}

/**
 * Those that are older than the write, and have the amount of an earlier write whose payout has not been found.
 * That write may have paid although it was refused, and this one may be its repeat.
 */
function listedLate(operation: Operation, candidates: Listed[], others: LedgerEntry[]): Listed[] {
  if (!candidates.some(isMadeDuring(operation))) return []
  const unfound = others
    .filter(
      ({ status, unseen, payouts = {} }) =>
        (status === 'failed' || unseen) && Object.keys(payouts).length === 0,
    )
    .map((entry) => entry.payout ?? totalOf([entry]))
  return candidates.filter(({ amount, at = Infinity }) => at < sentAt(operation) && unfound.includes(amount))
}

function likeliest(evidence: Evidence): Listed[] {
  const { operation, source, all, candidates, missing } = evidence
  const { before, isPart } = operation.payment ?? {}
  const relisted = relistedAmount(all, before)
  const exact = amountOf(candidates) - relisted < missing ? [] : candidates.filter(hasAmount(missing))
  const one = exact.findLast(({ state }) => state !== 'failed') ?? exact.at(-1)
  if (source === 'refusal') return one && candidates.every(hasState('failed')) ? [one] : []
  // Where a backend keeps keys, it keeps at least those of plain payments.
  const wouldHaveKey = !isPart && all.some(({ key }) => key)
  if (source === 'silence' || (source === 'success' && wouldHaveKey)) return []
  if (one) return [one]
  return before && relisted === 0 ? ofOtherAmounts(evidence) : []
}

/** When no single payout has the amount: several that add up to it, a part of a running total, or what is new. */
function ofOtherAmounts({ operation, source, candidates, missing, hasPart, awaited }: Evidence): Listed[] {
  // One that was made well after the others only happens to fill the gap.
  const during = candidates.filter(isMadeDuring(operation))
  const hasLaterOne = during.length > 0 && without(candidates, during).some(({ at }) => at !== undefined)
  if (amountOf(candidates) === missing && (source === 'reply' || !hasLaterOne)) return candidates
  const total = candidates.find(
    (each) => isRunningTotal(each, operation) && each.amount === missing + sum(awaited),
  )
  if (total) return [{ ...total, amount: missing }]
  if (hasPart) return []
  // Another write's payout may have been listed late, and anyone's may have failed.
  const unclaimed = candidates.filter(
    (each) => each.state !== 'failed' && !awaited.includes(each.amount) && !isMadeJustBefore(operation, each),
  )
  const rest = unclaimed.some(isMadeDuring(operation)) ? unclaimed.filter(isMadeDuring(operation)) : unclaimed
  // Of several, any may be someone else's. Their sum would be a guess, so a person decides.
  const isFirstAnswer = source === 'reply' || (source === 'finding' && operation.status !== 'accepted')
  return isFirstAnswer && rest.length === 1 ? rest : []
}

/** A total that the backend has since listed entry by entry has shrunk. That money is not new. */
function relistedAmount(all: Listed[], before: Payment['before'] = {}): number {
  const now = new Map(all.map(({ id, amount }) => [id, amount]))
  return sum(Object.entries(before).map(([id, was]) => Math.max(0, was - (now.get(id) ?? 0))))
}

/** Only a running total was there before and has grown. It goes on growing with later payments. */
function isRunningTotal({ id }: BookEntry, { payment }: Operation): boolean {
  return payment?.before?.[id] !== undefined
}

function without<Entry extends BookEntry>(entries: Entry[], removed: BookEntry[]): Entry[] {
  return entries.filter(({ id }) => !removed.some((each) => each.id === id))
}

/** Whether a payout that carries an operation's key is missing from what the operation holds, or has changed. */
export function isNewTo({ payment }: Operation, payout: Payout): boolean {
  return identified([payout]).some(
    ({ amount, state }) =>
      !payment?.entries?.some((entry) => entry.amount === amount && entry.state === state),
  )
}

/** By operation, the payouts that were found to be another write's after this one was sent. */
export function takenSince(operation: Operation, others: LedgerEntry[]): NonNullable<Payment['taken']> {
  const later = others.filter(
    ({ since, payouts = {} }) => since >= sentAt(operation) && Object.keys(payouts).length > 0,
  )
  return {
    ...operation.payment?.taken,
    ...Object.fromEntries(later.map(({ id, payouts = {} }) => [id, payouts])),
  }
}

export function hasState(state: BookEntry['state']): (entry: BookEntry) => boolean {
  return (entry) => entry.state === state
}

function hasAmount(amount: number): (entry: BookEntry) => boolean {
  return (entry) => entry.amount === amount
}

export function amountOf(entries: BookEntry[]): number {
  return sum(entries.map(({ amount }) => amount))
}

/** What the backend owes for a write, and does not pay yet. */
export function promisedIn(payment: Payment | undefined): number {
  return amountOf(payment?.entries?.filter(hasState('promised')) ?? [])
}

/** Gives each payout an id, and its amount in ISO 4217 units. */
export function identified(payouts: Payout[]): (Listed & { currency: string })[] {
  const counts = new Map<number, number>()
  // One without an id is known by its place, and not every backend lists the oldest first.
  const timeOf = ({ at = '' }: Payout): number => Date.parse(at) || 0
  const isDated = payouts.every((payout) => payout.id !== undefined || timeOf(payout))
  const ordered = isDated ? payouts.toSorted((a, b) => timeOf(a) - timeOf(b)) : payouts
  return ordered.map(({ id, money, state = 'settled', at, key, isNamed }) => {
    const { minor: amount, currency } = inIsoUnits(money)
    if (id === undefined) counts.set(amount, (counts.get(amount) ?? 0) + 1)
    const time = Date.parse(at ?? '') || undefined
    return { id: id ?? `${amount} #${counts.get(amount)}`, amount, state, at: time, key, isNamed, currency }
  })
}

function entryOf({ id, amount, state, at }: Listed): BookEntry {
  return { id, amount, state, at }
}

function sum(amounts: number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0)
}
