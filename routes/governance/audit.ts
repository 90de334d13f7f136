import Type from 'typebox'
import { verifyAudit } from '../../plugins/audit/verify.js'
import { labelledArguments } from '../../plugins/catalog/labels.js'
import { RETENTION_CLASSES, type AuditRow, type RetentionClass } from '../../plugins/core/audit-row.js'
import { Refusal } from '../../plugins/core/refusal.js'
import { safeText } from '../../plugins/core/views/free-text.js'
import { hashOfId } from '../../plugins/core/personal-id.js'
import { scrubArguments } from '../../plugins/core/views/scrub.js'
import type { AuditStore } from '../../plugins/store/audit-store.js'
import { StringEnum, Untrusted } from '../../schemas/vocabulary.js'
import { auditSearch, Filters, type AuditSearch } from './audit-search.js'
import { Pages } from '../../plugins/gate/governance/filtered-page.js'
import { csvDownload, jsonLinesDownload } from './downloads.js'
import { say } from './messages.js'
import { defineRoute } from './route.js'

const Value = Type.String({ maxLength: 400 })
const Checkpoint = Type.Object({ retention: StringEnum(RETENTION_CLASSES), id: Value, hash: Value })
const Checkpoints = Type.Optional(Type.Array(Checkpoint, { maxItems: 10_000 }))

const COLUMNS =
  `id ts trace_id user_id tenant client_id domain tool resource version risk phase args summary result
  error_code latency_ms subject operation_id status confirmation approver unmasked conversation_id recovered count first_approver
  impersonator other_subjects owner user_name approver_name client_name`.split(/\s+/)
const EXPORT_BATCH = 500

export const auditRoutes = [
  defineRoute({
    method: 'GET',
    url: '/audit',
    summary: 'Search the audit',
    input: Type.Object({ ...Filters.properties, ...Pages }),
    async run(context, { cursor, limit, ...filters }) {
      const page = await (await auditSearch(context, filters))({ cursor, limit })
      // Rows keep only English, which holds them small. A translated row no longer fits its hash.
      const items = page.items.map((row) => {
        const translator = context.translator(row.tool)
        const input = context.catalog.tools.get(row.tool ?? '')?.input
        const args = row.args && labelledArguments(row.args, input, translator)
        return { ...row, args, summary: translator.text(row.summary) }
      })
      return { ...page, items, removed_until: await removedUntil(context.store.audit, filters.from) }
    },
  }),

  defineRoute({
    method: 'GET',
    url: '/audit/export',
    summary: 'Export the audit',
    phase: 'read',
    input: Type.Object({ ...Filters.properties, format: StringEnum(['jsonl', 'csv']) }),
    async run(context, { format, ...filters }) {
      const { q, subject } = filters
      // Either may be a personal id.
      const hashed = context.catalog.personalIds.size > 0 && {
        q: q && hashOfId(context.signer, q),
        subject: subject && hashOfId(context.signer, subject),
      }
      context.audit.note({ args: scrubArguments({ format, ...filters, ...hashed }) })
      const rows = everyRow(await auditSearch(context, filters))
      return format === 'csv'
        ? csvDownload(context, 'audit', COLUMNS, rows)
        : jsonLinesDownload(context, 'audit', rows)
    },
  }),

  defineRoute({
    method: 'POST',
    url: '/audit/verify',
    summary: "Verify the audit's chains",
    phase: 'read',
    input: Type.Object({ checkpoints: Checkpoints }),
    async run({ rights, auditLog, store, signer, closed }, { checkpoints }) {
      rights.assertAmong('platform')
      await auditLog.flush()
      return verifyAudit(store.audit, signer, checkpoints, closed)
    },
  }),

  defineRoute({
    method: 'POST',
    url: '/audit/acknowledge',
    summary: 'Accept gaps in the audit',
    phase: 'control',
    input: Type.Object({
      ids: Type.Array(Value, { minItems: 1, maxItems: 100 }),
      note: Untrusted(500),
      checkpoints: Checkpoints,
    }),
    async run({ rights, audit, auditLog, store, signer, closed }, { ids, note, checkpoints }) {
      rights.assertAmong('platform')
      await auditLog.flush()
      const { faults } = await verifyAudit(store.audit, signer, checkpoints, closed)
      const gaps = faults.filter(({ id, problem }) => ids.includes(id) && problem !== 'changed')
      if (gaps.length < new Set(ids).size) {
        throw Refusal.rejected('NOT_A_GAP', say.notAGap)
      }
      const acknowledged = gaps.map(({ retention, id, after }) => ({ retention, id, after }))
      audit.note({ acknowledged, args: { note: { untrusted: true, text: safeText(note, 500) } } })
      audit.changedState = true
      await audit.storeBeforeAnswering()
      return { acknowledged }
    },
  }),
]

/** For each class, the time of the newest row that retention has removed. Undefined if that leaves out nothing. */
async function removedUntil(
  store: AuditStore,
  from = '',
): Promise<Partial<Record<RetentionClass, string>> | undefined> {
  const floors = await Promise.all(RETENTION_CLASSES.map((retention) => store.floor(retention)))
  const removed = RETENTION_CLASSES.flatMap((retention, position) => {
    const at = Number.parseInt(floors[position]?.id ?? '', 16)
    return at >= (Date.parse(from) || 0) ? [[retention, new Date(at).toJSON()] as const] : []
  })
  return removed.length > 0 ? Object.fromEntries(removed) : undefined
}

async function* everyRow(search: AuditSearch): AsyncGenerator<AuditRow> {
  let cursor: string | undefined
  do {
    const page = await search({ cursor, limit: EXPORT_BATCH })
    yield* page.items
    cursor = page.next_cursor
  } while (cursor)
}
