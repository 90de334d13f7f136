import type { AuditStore, Marker, StoredRow } from '../audit-store.js'
import { storedRowOf } from './audit-columns.js'
import { pruneRows } from './audit-retention.js'
import { searchAudit } from './audit-search.js'
import { appendRows } from './audit-writes.js'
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
      await appendRows(database, retention, rows, [head])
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
