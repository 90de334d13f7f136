import { sql } from 'kysely'
import type { Store } from '../store.js'
import { sqlAudit } from './audit.js'
import type { Database } from './database.js'
import { sqlOperations } from './operations.js'
import { sqlRecords } from './records.js'
import { prepareStatements } from './statements.js'
import type { TableName } from './tables.js'
import { timestamp } from './values.js'

const EXPIRING_TABLES: TableName[] = [
  'ledger_entries',
  'totals',
  'recent_writes',
  'recent_calls',
  'records',
  'commit_counts',
]
const REMOVED_AT_ONCE = 20_000
const REMOVAL_MS = 10_000
/** Lets a replica whose clock is behind still find the rows that count for it. */
const CLOCK_MARGIN_MS = 60_000

export function sqlStore(database: Database, clock: () => number): Store {
  const { sql: builder } = database
  const { dialect } = builder
  const statements = prepareStatements(builder)
  const time = builder.compile(builder.kysely.selectNoFrom(dialect.epochMs(dialect.now).as('now')))
  return {
    operations: sqlOperations(database, statements, clock),
    audit: sqlAudit(database, clock),
    records: sqlRecords(database, statements, clock),
    time: async () => Number((await database.read(time))[0]?.[0]),
    isUp: () => database.isUp(),
    slowAt: () => database.slowAt,
    async removeExpired() {
      const isExpired = sql`expires_at < ${timestamp(clock() - CLOCK_MARGIN_MS)}`
      for (const name of EXPIRING_TABLES) {
        const removal = dialect.deleteSome(sql.table(builder.table(name)), isExpired, REMOVED_AT_ONCE)
        await database.write([builder.compile(removal)], REMOVAL_MS)
      }
    },
  }
}
