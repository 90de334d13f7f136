import { pipeline, Readable } from 'node:stream'
import { stringify } from 'csv-stringify'
import Type, { type Static } from 'typebox'
import { verifyAudit } from '../../plugins/audit/verify.js'
import { RETENTION_CLASSES, type AuditRow } from '../../plugins/core/audit-row.js'
import { Settings } from '../../plugins/core/config/controls.js'
import { SPREADSHEET_SAFE } from '../../plugins/core/views/csv.js'
import { scrubArguments } from '../../plugins/core/views/scrub.js'
import type { AuditQuery } from '../../plugins/store/audit-store.js'
import type { Store } from '../../plugins/store/store.js'
import { StringEnum, Timestamp } from '../../schemas/vocabulary.js'
import { Pages } from './operations.js'
import { defineRoute, type RouteContext } from './route.js'

const Value = Type.String({ maxLength: 400 })
const Filters = Settings({
  trace_id: Value,
  user_id: Value,
  client_id: Value,
  tool: Value,
  operation_id: Value,
  subject: Value,
  from: Timestamp(),
  to: Timestamp(),
})

const Checkpoint = Type.Object({ retention: StringEnum(RETENTION_CLASSES), id: Value, hash: Value })

const COLUMNS =
  `id ts trace_id user_id tenant client_id domain tool resource version risk phase args summary result
  error_code latency_ms subject operation_id status confirmation approver unmasked conversation_id recovered`.split(
    /\s+/,
  )
const EXPORT_STEP = 500

export const auditRoutes = [
  defineRoute({
    method: 'GET',
    url: '/audit',
    summary: 'Search the audit',
    input: Type.Object({ ...Filters.properties, ...Pages }),
    run: async (context, { cursor, limit, ...filters }) =>
      context.store.audit.search({ ...(await queryOf(context, filters)), cursor, limit }),
  }),

  defineRoute({
    method: 'GET',
    url: '/audit/export',
    summary: 'Export the audit',
    phase: 'read',
    input: Type.Object({ ...Filters.properties, format: StringEnum(['jsonl', 'csv']) }),
    async run(context, { format, ...filters }) {
      context.audit.note({ args: scrubArguments({ format, ...filters }) })
      const rows = Readable.from(everyRow(context.store, await queryOf(context, filters)))
      context.reply
        .type(format === 'csv' ? 'text/csv; charset=utf-8' : 'application/jsonl; charset=utf-8')
        .header('content-disposition', `attachment; filename="audit.${format}"`)
      if (format === 'jsonl') return rows.map((row) => `${JSON.stringify(row)}\n`)
      const csv = stringify({ ...SPREADSHEET_SAFE, columns: COLUMNS })
      // A failure destroys the stream, and with it the download.
      return pipeline(rows, csv, () => {})
    },
  }),

  defineRoute({
    method: 'POST',
    url: '/audit/verify',
    summary: "Verify the audit's chains",
    phase: 'read',
    input: Type.Object({ checkpoints: Type.Optional(Type.Array(Checkpoint, { maxItems: 10_000 })) }),
    async run({ rights, auditLog, store, signer }, { checkpoints }) {
      rights.assertAmong('platform')
      await auditLog.flush()
      return verifyAudit(store.audit, signer, checkpoints)
    },
  }),
]

async function queryOf(
  { rights, auditLog, call }: RouteContext,
  filters: Static<typeof Filters>,
): Promise<Omit<AuditQuery, 'limit'>> {
  rights.assertAmong('auditors')
  // So that what this replica has just answered can be found.
  await auditLog.flush()
  const { from, to, trace_id } = filters
  return {
    ...filters,
    trace_id: trace_id?.toLowerCase(),
    from: from === undefined ? undefined : Date.parse(from),
    to: to === undefined ? undefined : Date.parse(to),
    // Callers who never signed in belong to no tenant.
    tenants: rights.isAmong('platform') ? [call.principal.tenant, null] : [call.principal.tenant],
  }
}

async function* everyRow(store: Store, query: Omit<AuditQuery, 'limit'>): AsyncGenerator<AuditRow> {
  let cursor: string | undefined
  do {
    const page = await store.audit.search({ ...query, cursor, limit: EXPORT_STEP })
    yield* page.items
    cursor = page.next_cursor
  } while (cursor)
}
