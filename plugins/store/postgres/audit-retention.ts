import { sortableTime, type RetentionClass } from '../../core/audit-row.js'
import type { Marker } from '../audit-store.js'
import { raiseFloor } from './audit-writes.js'
import type { Database, Query } from './database.js'

const BATCH = 2000
/** More than a replica can add between two rounds, and few enough for shutdown to wait for. */
const MAX_BATCHES = 100
const PRUNE_MS = 10_000

/** Ids sort by time, so the oldest rows are at the start of the primary key and no row that stays is read. */
export async function pruneRows(
  database: Database,
  retention: RetentionClass,
  { rows, ms, now }: { rows: number; ms: number; now: number },
  floorAt: (id: string) => Marker,
): Promise<void> {
  const overLimit = await newestOverLimit(database, retention, rows)
  const tooOld = sortableTime(now - ms)
  const wanted = overLimit > tooOld ? overLimit : tooOld
  // A floor in the future would excuse the removal of rows that are yet to be written.
  const present = sortableTime(now + 1)
  const through = wanted < present ? wanted : present

  for (let batch = 0; batch < MAX_BATCHES; batch++) {
    const [oldest] = await database.query(
      `SELECT max(id), count(*) FROM (
        SELECT id FROM ${database.schema}.audit WHERE retention = $1 AND id <= $2 ORDER BY id LIMIT ${BATCH}
      ) AS oldest`,
      [retention, through],
    )
    const [id, count] = oldest ?? []
    if (id) {
      await database.transaction(PRUNE_MS, (query) =>
        removeThrough(query, database.schema, retention, floorAt(id)),
      )
    }
    if (Number(count) < BATCH) return
  }
}

/** It reads as many index entries as the limit allows rows, and none when there is no limit. */
async function newestOverLimit(database: Database, retention: RetentionClass, rows: number): Promise<string> {
  if (rows === Infinity) return ''
  const [row] = await database.transaction(PRUNE_MS, (query) =>
    query(`SELECT id FROM ${database.schema}.audit WHERE retention = $1 ORDER BY id DESC OFFSET $2 LIMIT 1`, [
      retention,
      rows,
    ]),
  )
  return row?.[0] ?? ''
}

/** The floor comes first, as its row lock makes replicas prune one after another. */
async function removeThrough(
  query: Query,
  schema: string,
  retention: RetentionClass,
  floor: Marker,
): Promise<void> {
  await raiseFloor(query, schema, retention, floor)
  for (const table of ['audit', 'audit_heads'])
    await query(`DELETE FROM ${schema}.${table} WHERE retention = $1 AND id <= $2`, [retention, floor.id])
}
