// The index of reads. An entry costs Redis over 130 bytes, so a row gets few, with digests in place of values.
// Two values can have the same digest, so a search checks each row that it reads. This is part of the stored format.
import { LRUCache } from 'lru-cache'
import { searchValuesOf, type AuditRow } from '../../core/audit-row.js'
import { subjectIdIn } from '../../core/call.js'
import { digest } from '../../core/signer.js'
import type { AuditQuery } from '../audit-store.js'

export const DIGEST_INDEX = 'digests'

/** Few rows share a value of these, so each value has its own part of the index. */
const SELECTIVE = ['trace_id', 'operation_id', 'subject'] as const
/** Many rows share a value of these. Their digests are appended to the row's entry, and a search scans the tenant's entries. */
const COMMON = ['user_id', 'tool', 'client_id'] as const
const PREFIX_LENGTH = 8
const COMMON_LENGTH = 3

/** A part of an index. Each entry is the prefix, a row's id, and a suffix of a fixed length. */
export interface IndexPart {
  index: string
  prefix: string
  suffix?: { length: number; pattern: RegExp }
}

export function digestEntriesOf(row: AuditRow): string[] {
  const entries = [prefixOf(row.tenant) + row.id + COMMON.map((field) => shortDigest(row[field])).join('')]
  for (const field of SELECTIVE)
    for (const value of searchValuesOf(row, field)) entries.push(prefixOf(row.tenant, field, value) + row.id)
  return entries
}

export function digestPartFor(tenant: string | null, query: AuditQuery): IndexPart {
  const values = { ...query, subject: query.subject ?? query.subjectId }
  const field = SELECTIVE.find((each) => values[each] !== undefined)
  if (field) return { index: DIGEST_INDEX, prefix: prefixOf(tenant, field, values[field]) }
  const digests = COMMON.map((each) =>
    query[each] === undefined ? '.'.repeat(COMMON_LENGTH) : shortDigest(query[each]),
  )
  const suffix = { length: COMMON.length * COMMON_LENGTH, pattern: new RegExp(`${digests.join('')}$`) }
  return { index: DIGEST_INDEX, prefix: prefixOf(tenant), suffix }
}

/** A subject is indexed by its id alone, so that a search need not know its type. */
function prefixOf(tenant: string | null, field = '', value = ''): string {
  const indexed = field === 'subject' ? (subjectIdIn(String(value)) ?? value) : value
  return digest(`${tenant ?? ''}\n${field}\n${indexed}`).slice(0, PREFIX_LENGTH)
}

const shortDigests = new LRUCache<string, string>({
  max: 5000,
  memoMethod: (value) => digest(value).slice(0, COMMON_LENGTH),
})

/** A damaged row may hold any type here, and must not stop retention. */
function shortDigest(value: string | null | undefined): string {
  return shortDigests.memo(String(value ?? ''))
}
