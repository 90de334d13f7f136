import { RETENTION_CLASSES, type AuditRow, type RetentionClass } from '../../plugins/core/audit-row.js'
import type { AuditStore, Marker, StoredRow } from '../../plugins/store/audit-store.js'
import { appendRows, raiseFloor } from '../../plugins/store/postgres/audit-writes.js'
import type { Database } from '../../plugins/store/postgres/database.js'
import type { Count } from './count.js'

const BATCH = 200

/** Rows and signatures move as they are, so it needs no secret, and a fault in the source is still one in the copy. */
export async function copyAudit(
  source: AuditStore,
  target: Database,
): Promise<Count & { unreadable: number }> {
  const count = { found: 0, copied: 0, unreadable: 0 }
  for (const retention of RETENTION_CLASSES) {
    // From the start on every run, as a replica may have stored a row behind the place where the last run ended.
    for (let after: string | undefined = ''; after !== undefined;) {
      const batch: StoredRow[] = await source.scan(retention, after, BATCH)
      const rows = batch.flatMap(readable)
      count.found += batch.length
      count.unreadable += batch.length - rows.length
      count.copied += await appendRows(target, retention, rows, [])
      after = batch[BATCH - 1]?.id
    }
    await appendRows(target, retention, [], await headsIn(source, retention))
    const floor = await source.floor(retention)
    if (floor) await raiseFloor(target.query.bind(target), target.schema, retention, floor)
  }
  return count
}

function readable({ id, row }: StoredRow): AuditRow[] {
  return typeof row === 'object' && row?.id === id ? [row] : []
}

async function headsIn(store: AuditStore, retention: RetentionClass): Promise<Marker[]> {
  const heads = []
  for (const chain of await store.chains(retention)) heads.push(await store.head(retention, chain))
  return heads.filter((head) => head !== undefined)
}

/** Ids sort by time. Empty if the store has no rows. */
export async function newestRowId(store: AuditStore): Promise<string> {
  const heads = await Promise.all(RETENTION_CLASSES.map((retention) => headsIn(store, retention)))
  return heads.flat().reduce((newest, { id }) => (id > newest ? id : newest), '')
}
