import type { Store } from '../store.js'
import { postgresAudit } from './audit.js'
import type { Database } from './database.js'
import { postgresOperations } from './operations.js'
import { postgresRecords } from './records.js'
import { epochMs, timestamp } from './values.js'

const EXPIRING_TABLES = ['ledger_entries', 'recent_writes', 'recent_calls', 'records', 'commit_counts']
const REMOVED_AT_ONCE = 20_000
const REMOVAL_MS = 10_000
/** Lets a replica whose clock is behind still find the rows that count for it. */
const CLOCK_MARGIN_MS = 60_000

export function postgresStore(database: Database, clock: () => number): Store {
  return {
    operations: postgresOperations(database, clock),
    audit: postgresAudit(database, clock),
    records: postgresRecords(database, clock),
    time: async () => Number((await database.query(`SELECT ${epochMs('clock_timestamp()')}`))[0]?.[0]),
    isUp: () => database.isUp(),
    async removeExpired() {
      for (const table of EXPIRING_TABLES.map((name) => `${database.schema}.${name}`)) {
        // It skips locked rows, so it never waits for a commit or for another replica.
        const expired = `SELECT ctid FROM ${table} WHERE expires_at < $1 LIMIT $2 FOR UPDATE SKIP LOCKED`
        await database.transaction(REMOVAL_MS, (query) =>
          query(`DELETE FROM ${table} WHERE ctid = ANY (ARRAY(${expired}))`, [
            timestamp(clock() - CLOCK_MARGIN_MS),
            REMOVED_AT_ONCE,
          ]),
        )
      }
    },
  }
}
