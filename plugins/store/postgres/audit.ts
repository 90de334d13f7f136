import { chainOf } from '../../core/audit-row.js'
import type { AuditStore, Marker, StoredRow } from '../audit-store.js'
import { encode } from '../format.js'
import { columnsOf, storedRowOf } from './audit-columns.js'
import { pruneRows } from './audit-retention.js'
import { searchAudit } from './audit-search.js'
import type { Database } from './database.js'
import { storableText } from './values.js'

export function postgresAudit(database: Database, clock: () => number): AuditStore {
  const { schema } = database

  async function rowsWhere(condition: string, values: unknown[]): Promise<StoredRow[]> {
    const rows = await database.query(`SELECT to_json(audit) FROM ${schema}.audit WHERE ${condition}`, values)
    return rows.map(([json]) => storedRowOf(String(json)))
  }

  async function markerIn(source: string, values: unknown[]): Promise<Marker | undefined> {
    const [row] = await database.query(`SELECT id, hash, signature FROM ${schema}.${source}`, values)
    return row && { id: String(row[0]), hash: String(row[1]), signature: String(row[2]) }
  }

  return {
    async append(retention, rows, head) {
      const tableRows = rows.map((row) => Object.assign(columnsOf(row), { retention, document: encode(row) }))
      // A batch whose wait ran out can arrive after a later one, and must not set the head back.
      await database.query(
        `WITH appended AS (
          INSERT INTO ${schema}.audit SELECT * FROM json_populate_recordset(NULL::${schema}.audit, $1)
          ON CONFLICT DO NOTHING
        )
        INSERT INTO ${schema}.audit_heads AS head VALUES ($2, $3, $4, $5, $6)
        ON CONFLICT (retention, chain) DO UPDATE SET id = $4, hash = $5, signature = $6 WHERE head.id < $4`,
        [JSON.stringify(tableRows), retention, chainOf(head.id), head.id, head.hash, head.signature],
      )
    },
    search: (query) => searchAudit(database, query),
    scan: (retention, after, limit) =>
      rowsWhere('retention = $1 AND id > $2 ORDER BY id LIMIT $3', [retention, after, limit]),
    async find(retention, id) {
      const [stored] = await rowsWhere('retention = $1 AND id = $2', [retention, storableText(id)])
      return stored ?? { id, isIndexed: false }
    },
    async chains(retention) {
      const text = `SELECT chain FROM ${schema}.audit_heads WHERE retention = $1 ORDER BY chain`
      return (await database.query(text, [retention])).map(([chain]) => String(chain))
    },
    head: (retention, chain) =>
      markerIn('audit_heads WHERE retention = $1 AND chain = $2', [retention, chain]),
    floor: (retention) => markerIn('audit_floors WHERE retention = $1', [retention]),
    prune: (retention, limits, floorAt) =>
      pruneRows(database, retention, { ...limits, now: clock() }, floorAt),
  }
}
