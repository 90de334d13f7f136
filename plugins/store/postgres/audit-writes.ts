// Rows, heads and floors only ever move forward. So each of these can be repeated, or arrive late, without harm.
import { chainOf, type AuditRow, type RetentionClass } from '../../core/audit-row.js'
import type { Marker } from '../audit-store.js'
import { encode } from '../format.js'
import { columnsOf } from './audit-columns.js'
import type { Database, Query } from './database.js'

/** Stores rows together with the heads of their chains. Gives how many of the rows were new. */
export async function appendRows(
  database: Database,
  retention: RetentionClass,
  rows: AuditRow[],
  heads: Marker[],
): Promise<number> {
  const [audit, auditHeads] = ['audit', 'audit_heads'].map((table) => `${database.schema}.${table}`)
  const [added] = await database.query(
    `WITH added AS (
      INSERT INTO ${audit} SELECT * FROM json_populate_recordset(NULL::${audit}, $1)
      ON CONFLICT DO NOTHING RETURNING 1
    ), raised AS (
      INSERT INTO ${auditHeads} AS head SELECT * FROM json_populate_recordset(NULL::${auditHeads}, $2)
      ON CONFLICT (retention, chain) DO UPDATE SET id = excluded.id, hash = excluded.hash, signature = excluded.signature
      WHERE head.id < excluded.id
    )
    SELECT count(*) FROM added`,
    [
      JSON.stringify(rows.map((row) => Object.assign(columnsOf(row), { retention, document: encode(row) }))),
      JSON.stringify(heads.map((head) => ({ ...head, retention, chain: chainOf(head.id) }))),
    ],
  )
  return Number(added?.[0])
}

export async function raiseFloor(
  query: Query,
  schema: string,
  retention: RetentionClass,
  floor: Marker,
): Promise<void> {
  await query(
    `INSERT INTO ${schema}.audit_floors AS floor VALUES ($1, $2, $3, $4)
    ON CONFLICT (retention) DO UPDATE SET id = $2, hash = $3, signature = $4 WHERE floor.id < $2`,
    [retention, floor.id, floor.hash, floor.signature],
  )
}
