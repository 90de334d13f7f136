// Reads and writes operations. Every read applies expiry, and every save keeps ledgers and the outbox up to date.
import { stableKey } from '../core/call.js'
import type { Config } from '../core/config/config.js'
import { RateLimited, Refusal } from '../core/refusal.js'
import { digest } from '../core/signer.js'
import type { LossDetector } from '../store/loss-detector.js'
import {
  ledgerName,
  totalOf,
  type Ledger,
  type LedgerEntry,
  type OperationPage,
  type OperationQuery,
  type OperationStore,
  type Owner,
  type StoreTransaction,
  type User,
} from '../store/operation-store.js'
import type { Operation } from '../store/operation.js'
import { StoreUnconfirmed } from '../store/store.js'
import { reportToBatch, reservationsOf } from './batch/records.js'
import { ledgerEntryOf, ledgersOf } from './ledger.js'
import { entriesFor, type OutboxSettings } from './outbox.js'
import { takenSince } from './payouts.js'
import { updateTenantTotal } from './policy/tenant-total.js'
import { dueAt } from './schedule.js'
import { acrossTenants, readingAcrossTenants } from './shared-subjects.js'
import { isVoidable, lapse, voidAfterLoss } from './state-machine.js'
import { changesSince, type StatusChange, type StatusChanges } from './status-changes.js'

type Settings = Pick<Config, 'clock'> & OutboxSettings

const MINUTE_MS = 60_000

/** An operation as a claim left it, and as it was before. */
export interface Claim {
  claimed: Operation
  before?: Operation
}

export class OperationRepository {
  /** Claims that may be in the store although their callers were refused, and so sent nothing. */
  readonly unsentClaims = new Set<Claim>()

  constructor(
    private readonly store: OperationStore,
    private readonly settings: Settings,
    private readonly losses: LossDetector,
    /** When the store last lost data, after checking for a new loss. */
    readonly lastLoss: () => Promise<number | undefined>,
    readonly changes: StatusChanges,
  ) {}

  async transaction<T>(work: (tx: OperationTransaction) => Promise<T>): Promise<T> {
    let last: OperationTransaction | undefined
    try {
      const result = await this.losses.transaction((store, count) =>
        work((last = new OperationTransaction(readingAcrossTenants(store), this.settings, count))),
      )
      for (const change of last?.changes ?? []) this.changes.publish(change)
      return result
    } catch (error) {
      if (error instanceof StoreUnconfirmed && last?.claim) this.unsentClaims.add(last.claim)
      throw error
    }
  }

  /** A transaction on an operation that must exist. */
  change<T>(id: string, work: (operation: Operation, tx: OperationTransaction) => Promise<T>): Promise<T> {
    return this.transaction(async (tx) => {
      const operation = await tx.operation(id)
      if (!operation) throw Refusal.notFound()
      return work(operation, tx)
    })
  }

  async get(id: string): Promise<Operation | undefined> {
    const stored = await this.store.get(id)
    return stored && (await this.#asOfNow([stored]))[0]
  }

  async list(owner: Owner, query: OperationQuery): Promise<OperationPage> {
    const page = await this.store.list(owner, query)
    // One that has just expired is stored under its old status until the next sweep.
    const items = (await this.#asOfNow(page.items)).filter(
      ({ status }) => !query.status || status === query.status,
    )
    return { ...page, items, total: page.total - (page.items.length - items.length) }
  }

  ledger(ledger: Ledger): Promise<LedgerEntry[]> {
    return acrossTenants((each) => this.store.transaction((store) => store.ledger(each)), ledger)
  }

  async #asOfNow(stored: Operation[]): Promise<Operation[]> {
    const lostAt = stored.some(isVoidable) ? await this.lastLoss() : undefined
    return stored.map((operation) => lapse(voidAfterLoss(operation, lostAt), this.settings.clock()))
  }
}

export class OperationTransaction {
  claim?: Claim
  readonly changes: StatusChange[] = []

  constructor(
    readonly store: StoreTransaction,
    private readonly settings: Settings,
    private readonly countCommit: () => void,
  ) {}

  async operation(id: string): Promise<Operation | undefined> {
    const stored = await this.store.operation(id)
    const lostAt = stored && isVoidable(stored) ? (await this.store.controls('global'))?.lostAt : undefined
    return stored && lapse(voidAfterLoss(stored, lostAt), this.store.now)
  }

  async save(changed: Operation): Promise<Operation> {
    const { ms } = this.settings
    const before = await this.store.operation(changed.id)
    const notices = entriesFor(changed, before?.events.length ?? 0, this.settings)
    const operation = { ...changed, notices: [...changed.notices, ...notices] }
    await this.store.save(operation)
    this.store.reschedule(operation.id, before ? dueAt(before, ms) : Infinity, dueAt(operation, ms))
    if (before?.status === operation.status && before.events.length === operation.events.length)
      return operation
    this.changes.push(...changesSince(before, operation))
    if (operation.confirmation) this.countCommit()
    if (operation.status === 'running') {
      this.claim = { claimed: operation, before }
      this.store.addRecentCall(
        lastWriteKey(operation.subject),
        operation.id,
        this.store.now + ms.duplicate_call,
      )
    }
    await this.#updateLedgers(operation, before)
    for (const reservation of reservationsOf(operation, before))
      await this.#updateLedgers(reservation, undefined)
    await reportToBatch(this.store, operation)
    updateTenantTotal(this.store, before, operation, ms)
    if (operation.payment?.entries?.length) await this.#tellAwaitingWrites(operation)
    return operation
  }

  /** It also leaves those that it no longer counts in, as when a claim is taken back. */
  async #updateLedgers(operation: Operation, before: Operation | undefined): Promise<void> {
    const ledgers = ledgersOf(operation)
    const names = ledgers.map(ledgerName)
    for (const ledger of ledgers) {
      const entry = ledgerEntryOf(operation, ledger, this.settings.ms)
      const wasDone = before?.events.some(({ status }) => status === 'done')
      if ('user' in ledger && before && wasDone) await this.#postIncrease(ledger, entry, before)
      else await this.store.post(ledger, operation.id, entry)
    }
    for (const ledger of before ? ledgersOf(before) : [])
      if (!names.includes(ledgerName(ledger))) await this.store.post(ledger, operation.id, undefined)
  }

  /** A write may wait for its payout for longer than this one stays in the ledger, and must not take this one's. */
  async #tellAwaitingWrites(paid: Operation): Promise<void> {
    const ledger = { subject: paid.subject }
    const entry = ledgerEntryOf(paid, ledger, this.settings.ms)
    for (const { id, unseen } of await this.store.ledger(ledger)) {
      const awaiting = unseen && id !== paid.id ? await this.store.operation(id) : undefined
      if (!entry || !awaiting?.payment) continue
      await this.store.save({
        ...awaiting,
        payment: { ...awaiting.payment, taken: takenSince(awaiting, [entry]) },
      })
    }
  }

  /** A user's ledger adds up its `done` entries, so one of those cannot be replaced. */
  async #postIncrease(ledger: Ledger, entry: LedgerEntry | undefined, before: Operation): Promise<void> {
    const earlier = ledgerEntryOf(before, ledger, this.settings.ms)
    const amount = entry && earlier ? totalOf([entry]) - totalOf([earlier]) : 0
    if (!entry || amount <= 0) return
    const id = `${entry.id}/${before.events.length}`
    await this.store.post(ledger, id, { ...entry, id, charge: { currency: entry.charge?.currency, amount } })
  }

  /** The operation that was last sent on a subject, within the time in which an R1 call counts as a repeat. */
  lastWriteOn(subject: string): Promise<string | undefined> {
    return this.store.recentCall(lastWriteKey(subject))
  }

  /** Refuses past the limit of writes a minute. */
  async countWrite(user: User, limit: number): Promise<void> {
    const { now } = this.store
    const writes = await this.store.recentWrites(user)
    if (writes.length >= limit)
      throw new RateLimited(limit, 'writes', (writes.at(-limit) ?? now + MINUTE_MS) - now)
    await this.store.addRecentWrite(user, now + MINUTE_MS)
  }
}

/** An R1 write names its subject as it was typed, so letter case is left out. */
function lastWriteKey(subject: string): string {
  return digest(`last write on ${stableKey(subject).toLowerCase()}`)
}
