import { setImmediate as nextTurn } from 'node:timers/promises'
import { inTime } from '../../core/deadline.js'
import { say } from '../../core/messages/core.js'
import { Refusal } from '../../core/refusal.js'
import { StoreFailure, StoreUnavailable } from '../store.js'
import {
  CONFLICT_CHECK,
  type Batch,
  type Connection,
  type Driver,
  type Fault,
  type Row,
  type Statement,
} from './drivers/driver.js'
import { QueryBuilder } from './query-builder.js'

// The host's pool may wait for ever, and its options are not ours to set.
const WAIT_MS = 1500
// After one wait that ran out, the rest of that call, and its neighbours, fail at once.
const REST_MS = 500
const READS_PER_BATCH = 32
const MAX_DEADLOCKS = 8

interface Reads {
  statements: Statement[]
  results: Promise<Row[][]>
}

/** Runs statements within a time limit. It holds a connection only for one batch. */
export class Database {
  readonly sql: QueryBuilder
  /** When a statement last ran out of time, or a connection came too late. */
  slowAt?: number
  #restUntil = 0
  #isUp = true
  #reads?: Reads

  /** `namespace` is the schema in PostgreSQL, and elsewhere the start of the tables' names. */
  constructor(
    readonly driver: Driver,
    namespace: string,
  ) {
    this.sql = new QueryBuilder(driver.dialect, namespace)
  }

  /** False from a failure until the next answer. */
  isUp(): boolean {
    return this.#isUp
  }

  /** A quick query. Those of one turn of the event loop share a round trip, which costs far more than their rows. */
  async read(statement: Statement): Promise<Row[]> {
    const reads = (this.#reads ??= this.#openReads())
    const position = reads.statements.push(statement) - 1
    if (reads.statements.length === READS_PER_BATCH) this.#reads = undefined
    return (await reads.results)[position] ?? []
  }

  /** Queries that can be slow without that being a sign of an outage. */
  search(timeoutMs: number, statements: Statement[]): Promise<Row[][]> {
    return this.run({ kind: 'read', statements, timeoutMs })
  }

  /** One transaction. If its wait runs out it may still run later, which callers treat like a crash. */
  async write(statements: Statement[], timeoutMs?: number): Promise<void> {
    await this.run({ kind: 'write', statements, timeoutMs })
  }

  /** One transaction with checks in it. False if a check failed or it met a deadlock, and nothing was written. */
  async commit(statements: Statement[]): Promise<boolean> {
    return (await this.#attempt({ kind: 'write', statements })) !== undefined
  }

  /** It runs the batch again after a deadlock. */
  async run(batch: Batch): Promise<Row[][]> {
    for (let tries = 0; tries < MAX_DEADLOCKS; tries++) {
      const results = await this.#attempt(batch)
      if (results) return results
    }
    throw new StoreFailure('STORE_BUSY', say.storeBusy)
  }

  #openReads(): Reads {
    const statements: Statement[] = []
    const results = nextTurn().then(() => {
      if (this.#reads?.statements === statements) this.#reads = undefined
      return this.run({ kind: 'read', statements })
    })
    return { statements, results }
  }

  /** Undefined after a conflict. */
  async #attempt(batch: Batch): Promise<Row[][] | undefined> {
    const startedAt = performance.now()
    if (startedAt < this.#restUntil) throw new StoreUnavailable()
    let connection: Connection | undefined
    try {
      connection = await this.#connect()
      const leftMs = WAIT_MS + (batch.timeoutMs ?? 0) - (performance.now() - startedAt)
      const results = await inTime(leftMs, connection.run(batch))
      connection.release(false)
      this.#isUp = true
      return results
    } catch (error) {
      const fault = connection && this.#faultOf(error)
      connection?.release(fault === undefined || fault === 'slow')
      if (fault === 'conflict') return undefined
      // A server that is down soon has no connections left to give.
      const isLate = connection && error instanceof Refusal && error.code === 'TIMED_OUT'
      if (fault === 'slow' || isLate) this.slowAt = performance.now()
      if (fault === 'slow') throw new StoreFailure('STORE_BUSY', say.storeTooSlow, error)
      if (fault === 'refused') throw new StoreFailure('STORE_FAILED', say.storeRefused, error)
      this.#isUp = false
      this.#restUntil = performance.now() + REST_MS
      throw new StoreUnavailable(error)
    }
  }

  async #connect(): Promise<Connection> {
    const connecting = this.driver.connect()
    try {
      return await inTime(WAIT_MS, connecting)
    } catch (error) {
      connecting
        .then((late) => {
          this.slowAt = performance.now()
          return late.release(false)
        })
        .catch(() => {})
      throw error
    }
  }

  #faultOf(error: unknown): Fault | undefined {
    const fault = this.driver.faultOf(error)
    return fault === 'refused' && (error as Error).message.includes(CONFLICT_CHECK) ? 'conflict' : fault
  }
}
