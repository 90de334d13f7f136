// Reads take no lock and hold no connection, so the host's pool is free while the rules decide. The commit is one
// database transaction: it locks all that was read or is to be written, checks what was read, and writes.
import { userKey } from '../../core/call.js'
import { decode } from '../format.js'
import {
  COMMIT_COUNT_MS,
  ledgerName,
  levelName,
  VERSIONS_KEPT,
  type Ledger,
  type LedgerEntry,
  type Level,
  type Revision,
  type StoreTransaction,
  type User,
} from '../operation-store.js'
import type { Operation } from '../operation.js'
import type { OptimisticTransaction } from '../optimistic.js'
import { StoreUnavailable, StoreUnconfirmed } from '../store.js'
import type { Database } from './database.js'
import type { Row, Statement } from './drivers/driver.js'
import { entryColumns, operationRow, revisionRow } from './rows.js'
import type { LiveKey, Seen, Statements } from './statements.js'
import { keyText, timestamp } from './values.js'

interface Reading {
  read: (at: LiveKey) => Statement
  check: (seen: LiveKey & Seen, rows: Row[]) => Statement
}

/** From rows that are in the order of their first column. */
const seenIn = (rows: Row[]): Seen => ({ count: rows.length, latest: rows.at(-1)?.[0] ?? null })

export class SqlTransaction implements StoreTransaction, OptimisticTransaction {
  /** By the name of their lock. */
  readonly #reads = new Map<string, { rows: Promise<Row[]>; check: (rows: Row[]) => Statement }>()
  readonly #written = new Set<string>()
  readonly #writes: Statement[] = []
  /** All of a tenant's writers meet at its totals, and all writers at the count of commits. So those come last. */
  readonly #totals = { names: new Set<string>(), checks: [] as Statement[], additions: [] as Statement[] }
  #counts: Statement[] = []
  readonly #time: Date

  constructor(
    private readonly database: Database,
    private readonly statements: Statements,
    readonly now: number,
  ) {
    this.#time = timestamp(now)
  }

  async operation(id: string): Promise<Operation | undefined> {
    const [row] = await this.#read('operation', id, this.statements.operation)
    return decode<Operation>(row?.[0])
  }

  async save(operation: Operation): Promise<void> {
    this.#write(`operation ${operation.id}`, this.statements.operation.save(operationRow(operation)))
  }

  async remove(id: string): Promise<void> {
    this.#write(`operation ${id}`, this.statements.operation.remove({ id }))
  }

  reschedule(id: string, _from: number, to: number): void {
    const { save, remove } = this.statements.dueWork
    const row = { operation_id: id }
    this.#write(`operation ${id}`, to === Infinity ? remove(row) : save({ ...row, due_at: timestamp(to) }))
  }

  async ledger(ledger: Ledger): Promise<LedgerEntry[]> {
    const { read, readTotals, check } = this.statements.ledger
    const rows = await this.#read('ledger', ledgerName(ledger), {
      read: 'user' in ledger ? readTotals : read,
      check: (seen, rows) =>
        check({ ...seen, count: rows.reduce((sum, row) => sum + Number(row[2] ?? 1), 0) }),
    })
    return rows.map(([, document, count, amount]) => {
      const entry = decode<LedgerEntry>(String(document))
      const currency = entry.charge?.currency
      return Number(count) > 1
        ? { ...entry, id: `total ${entry.tool} ${currency}`, charge: { currency, amount: Number(amount) } }
        : entry
    })
  }

  async post(ledger: Ledger, id: string, entry: LedgerEntry | undefined): Promise<void> {
    const { add, remove } = this.statements.ledger
    const name = ledgerName(ledger)
    const key = { ledger: keyText(name), operation_id: keyText(id) }
    // A new row has a later position.
    this.#write(`ledger ${name}`, remove(key), ...(entry ? [add({ ...key, ...entryColumns(entry) })] : []))
  }

  totals(names: string[]): Promise<number[]> {
    return Promise.all(
      names.map(async (name) => {
        const [row] = await this.database.read(
          this.statements.total.read({ key: keyText(name), now: this.#time }),
        )
        return Number(row?.[0] ?? 0)
      }),
    )
  }

  addToTotal(name: string, amount: number, until: number): void {
    this.#totals.names.add(name)
    this.#totals.additions.push(
      this.statements.total.add({
        name: keyText(name),
        expires_at: timestamp(until),
        amount: Math.max(0, amount),
        change: amount,
      }),
    )
  }

  expectTotal(name: string, most: number): void {
    const bound = Math.floor(Math.min(most, Number.MAX_SAFE_INTEGER))
    this.#totals.names.add(name)
    this.#totals.checks.push(
      this.statements.total.check({ key: keyText(name), now: this.#time, most: bound }),
    )
  }

  async recentWrites(user: User): Promise<number[]> {
    const rows = await this.#read('recentWrites', userKey(user), this.statements.recentWrites)
    return rows.map(([, until]) => Number(until)).sort((a, b) => a - b)
  }

  async addRecentWrite(user: User, until: number): Promise<void> {
    const key = userKey(user)
    const row = { user_key: keyText(key), expires_at: timestamp(until) }
    this.#write(`recentWrites ${key}`, this.statements.recentWrites.add(row))
  }

  async recentCall(digest: string): Promise<string | undefined> {
    const [row] = await this.#read('recentCall', digest, this.statements.recentCall)
    return row?.[0] ?? undefined
  }

  addRecentCall(digest: string, id: string, until: number): void {
    const row = { digest: keyText(digest), operation_id: id, expires_at: timestamp(until) }
    this.#write(`recentCall ${digest}`, this.statements.recentCall.save(row))
  }

  async controls(level: Level): Promise<Revision | undefined> {
    const { read, check } = this.statements.controls
    const [row] = await this.#read('controls', levelName(level), {
      read,
      check: (seen, [latest]) => check({ ...seen, version: Number(latest?.[1] ?? 0) }),
    })
    return decode<Revision>(row?.[0])
  }

  saveControls(level: Level, revision: Revision): void {
    const { save, remove } = this.statements.controls
    const row = revisionRow(level, revision)
    const oldest = { level: row.level, version: revision.version - VERSIONS_KEPT }
    this.#write(`controls ${levelName(level)}`, save(row), remove(oldest))
  }

  countCommit(process: string, how?: { isWitness: boolean }): void {
    const { add } = this.statements.commits
    this.#counts = [add({ process, count: 1, expires_at: timestamp(this.now + COMMIT_COUNT_MS) })]
    if (!how?.isWitness) this.#counts.push(add({ process: 'all', count: 1, expires_at: timestamp(Infinity) }))
  }

  async commit({ write }: { write: boolean }): Promise<boolean> {
    const { sql } = this.database
    const totals = this.#totals
    const checks = await Promise.all(
      Array.from(this.#reads.values(), async ({ rows, check }) => check(await rows)),
    )
    if (!write || this.#writes.length + totals.names.size + this.#counts.length === 0)
      // If all is still as it was read, it was so at one moment. That needs no lock.
      return checks.length <= 1 || this.database.commit(checks)

    const statements = [
      ...sql.lock({ shared: [...this.#reads.keys()], exclusive: [...this.#written] }),
      ...checks,
      ...this.#writes,
      ...sql.lock({ exclusive: [...totals.names] }, 1),
      ...totals.checks,
      ...totals.additions,
      ...this.#counts,
    ]
    return this.database.commit(statements).catch((error: unknown) => {
      // Without a cause, the store was known to be down and nothing was sent.
      throw error instanceof StoreUnavailable && error.cause ? new StoreUnconfirmed(error.cause) : error
    })
  }

  /** The rows under a name, as they were before this transaction. */
  #read(kind: string, name: string, { read, check }: Reading): Promise<Row[]> {
    const lock = `${kind} ${name}`
    const at = { key: keyText(name), now: this.#time }
    const reading = this.#reads.get(lock) ?? {
      rows: this.database.read(read(at)),
      check: (rows: Row[]) => check({ ...at, ...seenIn(rows) }, rows),
    }
    this.#reads.set(lock, reading)
    return reading.rows
  }

  #write(lock: string, ...statements: Statement[]): void {
    this.#written.add(lock)
    this.#writes.push(...statements)
  }
}
