import type { Json } from '../../schemas/shape.js'
import type { AuditEntry } from '../core/audit-row.js'
import { cut } from '../core/views/free-text.js'

const MAX_ARGUMENT_BYTES = { ok: 8192, refused: 1024 }
const MAX_SUMMARY_LENGTH = 400

/** A caller chooses the arguments, so they are cut until they fit. */
export function withinSize(entry: AuditEntry): AuditEntry {
  const maxBytes = MAX_ARGUMENT_BYTES[entry.result === 'ok' ? 'ok' : 'refused']
  let { args = {} } = entry
  for (const length of [256, 64, 16, 0]) {
    if (Buffer.byteLength(JSON.stringify(args)) <= maxBytes) break
    const shortened = (_key: string, value: unknown): unknown =>
      typeof value === 'string' ? cut(value, length) : value
    args = length > 0 ? (JSON.parse(JSON.stringify(args, shortened)) as Json) : { '…': 'Too large to keep.' }
  }
  return { ...entry, args, summary: cut(entry.summary, MAX_SUMMARY_LENGTH) }
}
