// The keys and indexes of one retention class. They are part of the stored format.
import { SEARCHABLE, type AuditRow, type RetentionClass } from '../../core/audit-row.js'
import { decodeUnlessGarbled } from '../format.js'
import type { IndexEntry, KeyValueStore, Space } from './key-value.js'

export const ROWS = 'rows'
export const SEARCH_INDEX = 'shelves'
export const CHAINS = 'chains'
export const FLOOR = 'floor'

export const rowKey = (id: string): string => `row:${id}`
export const headKey = (chain: string): string => `head:${chain}`

export function spaceOf(store: KeyValueStore, retention: RetentionClass): Space {
  return store.space(`audit-${retention}`)
}

export function searchEntriesOf(row: AuditRow): string[] {
  const prefixes = SEARCHABLE.flatMap((field) =>
    row[field] ? searchPrefix(row.tenant, field, row[field]) : [],
  )
  return [searchPrefix(row.tenant), ...prefixes].map((prefix) => prefix + row.id)
}

export function indexEntriesOf(row: AuditRow): IndexEntry[] {
  return [[ROWS, row.id], ...searchEntriesOf(row).map((entry): IndexEntry => [SEARCH_INDEX, entry])]
}

export async function readRows(space: Space, ids: string[]): Promise<(AuditRow | undefined)[]> {
  const rows = (await space.read(ids.map(rowKey))).map(decodeUnlessGarbled<AuditRow>)
  return rows.map((row, position) => (row?.id === ids[position] ? row : undefined))
}

/** Where a tenant's rows lie in the index: all of them, or those with one value. Row ids follow it. */
export function searchPrefix(tenant: string | null, field = 'all', value = ''): string {
  return `${escaped(tenant ?? '')}/${field}/${escaped(value)}/`
}

/** A lone surrogate would throw, and that one row would hold up its whole chain. */
function escaped(text: unknown): string {
  return encodeURIComponent(String(text).toWellFormed())
}
