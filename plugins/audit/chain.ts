import {
  sortableTime,
  type AuditEntry,
  type AuditRow,
  type Link,
  type RetentionClass,
} from '../core/audit-row.js'
import type { Signer } from '../core/signer.js'
import { randomHex } from '../core/trace.js'
import type { AuditStore } from '../store/audit-store.js'
import { signMarker } from './markers.js'
import { seal } from './seal.js'

const MAX_WAITING = 10_000
const BATCH = 200

/** The rows of one class that one process writes, each sealed to the one before. */
export class Chain {
  readonly #id = randomHex().slice(0, 12)
  readonly #waiting: AuditRow[] = []
  #last?: Link
  #lastTime = 0
  #length = 0
  #flushed = Promise.resolve()
  /** The newest row that is known to be in the store. */
  stored?: Link

  constructor(
    readonly retention: RetentionClass,
    private readonly store: AuditStore,
    private readonly signer: Signer,
  ) {}

  /** While the store is down, rows wait. Once too many do, the rest stay out of the chain, so it has no gap. */
  append(entry: AuditEntry, now: number, isStored = true): AuditRow {
    const hasRoom = isStored && this.#waiting.length < MAX_WAITING
    // Ids must keep their order even if the clock is set back.
    const time = (this.#lastTime = Math.max(this.#lastTime, now))
    const id = `${sortableTime(time)}-${this.#id}-${(this.#length++).toString(16).padStart(9, '0')}`
    const row = seal(this.signer, { id, ts: new Date(time).toISOString(), ...entry, previous: this.#last })
    if (hasRoom) {
      this.#waiting.push(row)
      this.#last = { id, hash: row.hash }
    }
    return row
  }

  /** Stores the rows appended so far. Storing one twice does no harm. */
  flush(): Promise<void> {
    const flushed = this.#flushed.then(async () => {
      for (let left = this.#waiting.length; left > 0; left -= BATCH) await this.#storeBatch()
    })
    this.#flushed = flushed.catch(() => {})
    return flushed
  }

  async #storeBatch(): Promise<void> {
    const rows = this.#waiting.slice(0, BATCH)
    const newest = rows.at(-1)
    if (!newest) return
    const head = signMarker(this.signer, `${this.retention} head`, newest)
    await this.store.append(this.retention, rows, head)
    this.#waiting.splice(0, rows.length)
    this.stored = { id: newest.id, hash: newest.hash }
  }
}
