import type { AuditEntry } from '../core/audit-row.js'

const STORED_PER_PERIOD = 20

/** Keeps a flood of refusals from filling the store: past the first few of a kind, they are only counted. */
export class RefusalCounts {
  readonly #seen = new Map<string, { count: number; last: AuditEntry }>()

  /** True if the entry was counted in place of being stored. */
  fold(entry: AuditEntry): boolean {
    if (entry.result === 'ok' || entry.count) return false
    const key = JSON.stringify([entry.tenant, entry.user_id, entry.error_code])
    const count = (this.#seen.get(key)?.count ?? 0) + 1
    this.#seen.set(key, { count, last: entry })
    return count > STORED_PER_PERIOD
  }

  /** Ends the period. Each entry is the last of the refusals that it counts. */
  take(): AuditEntry[] {
    const folded = [...this.#seen.values()].filter(({ count }) => count > STORED_PER_PERIOD)
    this.#seen.clear()
    return folded.map(({ count, last }) => ({ ...last, count: count - STORED_PER_PERIOD }))
  }
}
