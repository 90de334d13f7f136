// Most rows are of reads, so those are stored in format 2: a list of values, without the names that format 1 repeats.
import type { AuditRow, RetentionClass } from '../../core/audit-row.js'
import { decodeUnlessGarbled, encode } from '../format.js'

const LIST_FORMAT = '{"format":2,"record":'

/** Their order is part of the format. */
const LISTED = [
  'call_id',
  'trace_id',
  'user_id',
  'tenant',
  'client_id',
  'args',
  'phase',
  'summary',
  'domain',
  'tool',
  'version',
  'risk',
  'subject',
  'result',
  'latency_ms',
  'hash',
] as const
/** The id is in the row's key, and begins with its time. */
const NOT_NAMED = new Set<string>([...LISTED, 'id', 'ts', 'previous'])
/** No field of a row is ever false, but some can be null. */
const ABSENT = false

type Values = [previous: [id: string, hash: string] | typeof ABSENT, named: object, ...listed: unknown[]]

export function encodeRow(retention: RetentionClass, row: AuditRow): string {
  if (retention !== 'reads' || row.ts !== timeOf(row.id)) return encode(row)
  const values: Values = [
    row.previous ? [row.previous.id, row.previous.hash] : ABSENT,
    Object.fromEntries(Object.entries(row).filter(([name]) => !NOT_NAMED.has(name))),
    ...LISTED.map((name) => (row[name] === undefined ? ABSENT : row[name])),
  ]
  return `${LIST_FORMAT}${JSON.stringify(values)}}`
}

/** Nothing for a row that is missing or garbled. */
export function decodeRow(id: string, stored: string | undefined): AuditRow | undefined {
  if (!stored?.startsWith(LIST_FORMAT)) return decodeUnlessGarbled(stored)
  try {
    const [previous, named, ...listed] = (JSON.parse(stored) as { record: Values }).record
    const fields = LISTED.map((name, position) => [name, listed[position]])
    return {
      id,
      ts: timeOf(id),
      ...Object.fromEntries(fields.filter(([, value]) => value !== ABSENT)),
      ...named,
      ...(previous && { previous: { id: previous[0], hash: previous[1] } }),
    } as AuditRow
  } catch {
    return undefined
  }
}

function timeOf(id: string): string {
  return new Date(Number.parseInt(id, 16)).toJSON()
}
