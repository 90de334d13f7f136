import { RETENTION_CLASSES, SEARCHABLE, sortableTime, type AuditRow } from '../../core/audit-row.js'
import type { AuditPage, AuditQuery } from '../audit-store.js'
import { readRows, SEARCH_INDEX, searchPrefix, spaceOf } from './audit-keys.js'
import type { KeyValueStore, Space } from './key-value.js'

// One filter has an index and the others are applied to what it finds, so a search needs a bound.
const MAX_ROWS_READ = 5000
const FILTERED_BATCH = 500

export async function searchAudit(store: KeyValueStore, query: AuditQuery): Promise<AuditPage> {
  const fields = SEARCHABLE.filter((field) => query[field] !== undefined)
  const [indexed] = fields
  const prefixes = query.tenants.map((tenant) => searchPrefix(tenant, indexed, indexed && query[indexed]))
  const batch = fields.length > 1 ? FILTERED_BATCH : query.limit + 1
  const after = sortableTime(query.from ?? 0)
  const end = query.to === undefined ? '~' : sortableTime(query.to + 1)
  let before = query.cursor && query.cursor < end ? query.cursor : end

  const items: AuditRow[] = []
  for (let read = 0; read < MAX_ROWS_READ; read += batch) {
    const found = await newest(store, prefixes, { after, before, limit: batch })
    for (const { id, row } of found) {
      if (row && fields.every((field) => row[field] === query[field])) {
        if (items.length === query.limit) return { items, next_cursor: before }
        items.push(row)
      }
      before = id
    }
    if (found.length < batch) return { items }
  }
  return { items, next_cursor: before }
}

interface Bounds {
  after: string
  before: string
  limit: number
}

/** `row` is missing if retention took it meanwhile, or it is damaged. */
interface Found {
  id: string
  row?: AuditRow
}

async function newest(store: KeyValueStore, prefixes: string[], bounds: Bounds): Promise<Found[]> {
  const byClass = await Promise.all(
    RETENTION_CLASSES.flatMap((each) =>
      prefixes.map((prefix) => newestIn(spaceOf(store, each), prefix, bounds)),
    ),
  )
  return byClass
    .flat()
    .sort((a, b) => (a.id < b.id ? 1 : -1))
    .slice(0, bounds.limit)
}

async function newestIn(space: Space, prefix: string, { after, before, limit }: Bounds): Promise<Found[]> {
  const members = await space.range(SEARCH_INDEX, {
    after: prefix + after,
    before: prefix + before,
    limit,
    descending: true,
  })
  const ids = members.map((member) => member.slice(prefix.length))
  const rows = await readRows(space, ids)
  return ids.map((id, position) => ({ id, row: rows[position] }))
}
