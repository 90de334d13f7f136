import { SEARCHABLE, sortableTime, type AuditRow } from '../../core/audit-row.js'
import type { AuditPage, AuditQuery } from '../audit-store.js'
import { decodeUnlessGarbled } from '../format.js'
import { Parameters, type Database } from './database.js'
import { keyText, storableText, subjectIdOf } from './values.js'

/** One filter is answered from its index. Several that rarely meet can take long over years of rows. */
const SEARCH_MS = 5000

export async function searchAudit(database: Database, query: AuditQuery): Promise<AuditPage> {
  if (query.tenants.length === 0) return { items: [] }
  const parameters = new Parameters()
  const filters = filtersOf(query, parameters).join(' AND ')
  const limit = parameters.add(query.limit + 1)
  // One ordered index scan for each tenant. Without `tenant` in the order, PostgreSQL would sort the rows that have none.
  const newestOfEach = query.tenants.map(
    (tenant) => `(SELECT id, document FROM ${database.schema}.audit
      WHERE tenant ${tenant === null ? 'IS NULL' : `= ${parameters.add(keyText(tenant))}`} AND ${filters}
      ORDER BY tenant DESC, id DESC LIMIT ${limit})`,
  )
  const text = `SELECT * FROM (${newestOfEach.join(' UNION ALL ')}) AS found ORDER BY id DESC LIMIT ${limit}`
  const found = await database.transaction(SEARCH_MS, (run) => run(text, parameters.values))

  const page = found.slice(0, query.limit)
  const items = page.flatMap(([id, document]) => {
    const row = decodeUnlessGarbled<AuditRow>(document)
    return row && row.id === id ? [row] : []
  })
  return found.length > query.limit ? { items, next_cursor: String(page.at(-1)?.[0]) } : { items }
}

function filtersOf(query: AuditQuery, parameters: Parameters): string[] {
  const { from = 0, to, cursor, subject, subjectId } = query
  const compare = (test: string, value: string | null | undefined): string[] =>
    typeof value === 'string' ? [`${test} ${parameters.add(value)}`] : []
  return [
    ...compare('id >', sortableTime(from)),
    ...compare('id <', to === undefined ? undefined : sortableTime(to + 1)),
    ...compare('id <', cursor ? storableText(cursor) : undefined),
    ...SEARCHABLE.flatMap((field) => compare(`${field} =`, query[field] && keyText(query[field]))),
    ...compare('subject_id =', subjectId && keyText(subjectId)),
    // A subject is found through the index of its id. Text that is no subject has none, and finds nothing.
    ...compare('subject_id =', subject === undefined ? undefined : (subjectIdOf(subject) ?? '')),
  ]
}
