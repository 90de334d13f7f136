// Most rows are of reads, so those are stored in format 2: a list of values, without the names that format 1 repeats.
import type { AuditRow, RetentionClass } from '../../core/audit-row.js'
import { decodeUnlessGarbled, encode } from '../format.js'

const LIST_FORMAT = '{"format":2,"record":'

/** Their order is part of the format. */
const POSITIONAL_FIELDS = [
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
/** `id` and `ts` come from the row's key, and `previous` has its own place. */
const KNOWN_FIELDS = new Set<string>([...POSITIONAL_FIELDS, 'id', 'ts', 'previous'])
/** No field of a row is ever false, but some can be null. */
const ABSENT = false

type Values = [
  previous: [id: string, hash: string] | typeof ABSENT,
  otherFields: object,
  ...positional: unknown[],
]

export function encodeRow(retention: RetentionClass, row: AuditRow): string {
  if (retention !== 'reads' || row.ts !== timeOf(row.id)) return encode(row)
  const values: Values = [
    row.previous ? [row.previous.id, row.previous.hash] : ABSENT,
    Object.fromEntries(Object.entries(row).filter(([name]) => !KNOWN_FIELDS.has(name))),
    ...POSITIONAL_FIELDS.map((name) => (row[name] === undefined ? ABSENT : row[name])),
  ]
  return `${LIST_FORMAT}${JSON.stringify(values)}}`
}

/** Nothing for a row that is missing or garbled. */
export function decodeRow(id: string, stored: string | undefined): AuditRow | undefined {
  if (!stored?.startsWith(LIST_FORMAT)) return decodeUnlessGarbled<AuditRow>(stored) ?? undefined
  try {
    const [previous, otherFields, ...positional] = (JSON.parse(stored) as { record: Values }).record
    const fields = POSITIONAL_FIELDS.map((name, position) => [name, positional[position]])
    return {
      id,
      ts: timeOf(id),
      ...Object.fromEntries(fields.filter(([, value]) => value !== ABSENT)),
      ...otherFields,
      ...(previous && { previous: { id: previous[0], hash: previous[1] } }),
    } as AuditRow
  } catch {
    return undefined
  }
}

function timeOf(id: string): string {
  return new Date(Number.parseInt(id, 16)).toJSON()
}
