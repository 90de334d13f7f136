import { RETENTION_CLASSES, SEARCHABLE, sortableTime, type AuditRow } from '../../core/audit-row.js'
import type { AuditPage, AuditQuery } from '../audit-store.js'
import { readRows, SEARCH_INDEX, searchPrefix, spaceOf } from './audit-keys.js'
import { startingWith, type KeyValueStore, type Space } from './key-value.js'

// One filter has an index and the others are applied to what it finds, so a search needs a bound.
const MAX_ROWS_READ = 5000
const FILTERED_BATCH = 500
const SLASH = encodeURIComponent('/')

export async function searchAudit(store: KeyValueStore, query: AuditQuery): Promise<AuditPage> {
  const fields = SEARCHABLE.filter((field) => query[field] !== undefined)
  const [indexed] = fields
  const { subjectId } = query
  const prefixes =
    subjectId === undefined
      ? query.tenants.map((tenant) => searchPrefix(tenant, indexed, indexed && query[indexed]))
      : await subjectPrefixes(store, query.tenants, subjectId)
  const batch = fields.length > (subjectId === undefined ? 1 : 0) ? FILTERED_BATCH : query.limit + 1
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

/** One index prefix for each type of subject that a tenant's rows have. */
async function subjectPrefixes(
  store: KeyValueStore,
  tenants: AuditQuery['tenants'],
  id: string,
): Promise<string[]> {
  const found = await Promise.all(
    RETENTION_CLASSES.flatMap((each) =>
      tenants.flatMap((tenant) => (tenant ? typePrefixes(spaceOf(store, each), tenant) : [])),
    ),
  )
  return [...new Set(found.flat())].map((prefix) => `${prefix}${encodeURIComponent(id)}/`)
}

/** Jumps through the index from one type to the next, so it takes one read for each type. */
async function typePrefixes(space: Space, tenant: string): Promise<string[]> {
  const start = searchPrefix(tenant, 'subject', `${encodeURIComponent(tenant)}/`).slice(0, -1)
  const { before } = startingWith(start)
  const prefixes: string[] = []
  let [member] = await space.range(SEARCH_INDEX, { after: start, before, limit: 1 })
  while (member) {
    const prefix = member.slice(0, member.indexOf(SLASH, start.length) + SLASH.length)
    const hasType = prefix.length > start.length
    if (hasType) prefixes.push(prefix)
    ;[member] = await space.range(SEARCH_INDEX, {
      after: hasType ? startingWith(prefix).before : member,
      before,
      limit: 1,
    })
  }
  return prefixes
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
