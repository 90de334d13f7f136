// The columns of an audit row. The chain's hash covers its document, so the columns are checked against that.
import { isDeepStrictEqual } from 'node:util'
import type { AuditRow } from '../../core/audit-row.js'
import type { StoredRow } from '../audit-store.js'
import { decodeUnlessGarbled } from '../format.js'
import { optionalKey, storableJson, storableText, subjectIdOf } from './values.js'

const TEXT_COLUMNS = [
  'trace_id',
  'tenant',
  'user_id',
  'client_id',
  'domain',
  'tool',
  'resource',
  'risk',
  'phase',
  'subject',
  'operation_id',
  'status',
  'confirmation',
  'approver',
  'result',
  'error_code',
  'conversation_id',
] as const

/** Part of the stored format: rows that were stored with other columns would no longer verify. */
export function columnsOf(row: AuditRow): Record<string, unknown> {
  const columns: Record<string, unknown> = {
    id: row.id,
    ts: row.ts,
    subject_id: subjectIdOf(row.subject),
    unmasked: row.unmasked === true,
    latency_ms: row.latency_ms,
    summary: storableText(row.summary),
    args: storableJson(row.args),
  }
  for (const name of TEXT_COLUMNS) columns[name] = optionalKey(row[name])
  return columns
}

/** From a table row as JSON. It is unreadable if a column says something other than its document. */
export function storedRowOf(json: string): StoredRow {
  const stored = JSON.parse(json) as { id: string; ts: string; document: string }
  const row = decodeUnlessGarbled<AuditRow>(stored.document)
  // PostgreSQL gives a time in the session's zone.
  const isIntact = row && agrees(row, { ...stored, ts: new Date(stored.ts).toJSON() })
  return { id: stored.id, row: isIntact ? row : 'unreadable', isIndexed: true }
}

function agrees(row: AuditRow, stored: Record<string, unknown>): boolean {
  try {
    return Object.entries(columnsOf(row)).every(([name, value]) => isDeepStrictEqual(stored[name], value))
  } catch {
    // The document was changed into something that is no audit row.
    return false
  }
}
