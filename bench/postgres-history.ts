// Five years of refunds, made by SQL from one real refund. Each has ten audit rows. Their hashes are not valid.
import { hash } from 'node:crypto'
import { runSql } from '../test/support/postgres.js'

const FIVE_YEARS_MS = 5 * 365 * 86_400_000
/** This many requests wait for an approver, whatever the size. They lie all over the history. */
const WAITING = 500

export const traceAt = (row: number): string => hash('md5', String(row))
export const orderAt = (row: number): string => `H${Math.floor(row / 10)}`

/** Gives the size of the database in bytes. */
export async function fillHistory(url: string, rows: number): Promise<number> {
  const indexes: { name: string; definition: string }[] = await runSql(
    url,
    `SELECT indexname AS name, indexdef AS definition FROM pg_indexes
    WHERE tablename IN ('audit', 'operations') AND indexname NOT LIKE '%pkey'`,
  )
  const start = Date.now() - FIVE_YEARS_MS
  const step = Math.floor(FIVE_YEARS_MS / rows)
  const series = (every: number): string => `(
    SELECT n, ${start} + n * ${step} AS ms, 'H' || n / 10 AS order_no, 'user-' || n / 10 % 1000 AS person,
      'op_' || left(md5('operation' || n / 10), 24) AS operation, md5(n::text) AS trace,
      CASE n % ${Math.floor(rows / WAITING)} WHEN 0 THEN 'pending_approval' ELSE 'done' END AS state,
      lpad(to_hex(${start} + n * ${step}), 12, '0') || '-0123456789ab-' || lpad(to_hex(n), 9, '0') AS row_id
    FROM generate_series(0::bigint, ${rows - 1}, ${every}) AS n
  ) AS series`

  // Building the indexes afterwards is several times quicker than adding to them.
  await runSql(url, indexes.map(({ name }) => `DROP INDEX ops_mcp.${name};`).join(''))
  await runSql(url, `WITH model AS MATERIALIZED (${AUDIT_MODEL}) ${INSERT_AUDIT} FROM model, ${series(1)}`)
  await runSql(
    url,
    `WITH model AS MATERIALIZED (${OPERATION_MODEL}) ${INSERT_OPERATIONS} FROM model, ${series(10)}`,
  )
  await runSql(url, SCHEDULE_REMOVALS)
  for (const { definition } of indexes) await runSql(url, definition)
  await runSql(url, 'VACUUM ANALYZE')
  return Number((await runSql(url, 'SELECT pg_database_size(current_database()) AS bytes'))[0].bytes)
}

/** The model's document as a pattern for format(). Each field gets the argument at its position. */
function patternOf(...fields: string[]): string {
  const placeholders = fields.map((field, position) => `'${field}', '%${position + 1}$s'`).join(', ')
  return `jsonb_set(document::jsonb, '{record}', document::jsonb->'record' || jsonb_build_object(${placeholders}))::text`
}

const AUDIT_MODEL = `SELECT *, ${patternOf('id', 'trace_id', 'user_id', 'subject', 'operation_id')} AS pattern
  FROM ops_mcp.audit WHERE phase = 'commit'`
const INSERT_AUDIT = `INSERT INTO ops_mcp.audit SELECT retention, row_id, to_timestamp(ms / 1000.0), trace, tenant,
  person, client_id, domain, tool, resource, risk, phase, 'us/order/' || order_no, order_no, operation, status,
  confirmation, approver, result, error_code, conversation_id, unmasked, latency_ms, summary, args,
  format(pattern, row_id, trace, person, 'us/order/' || order_no, operation)`

// The last two fields are numbers, and lose their quotes.
const OPERATION_MODEL = `SELECT *, regexp_replace(${patternOf('id', 'userId', 'subject', 'status', 'createdAt', 'expiresAt')},
  '"(%[56]\\$s)"', '\\1', 'g') AS pattern FROM ops_mcp.operations`
const INSERT_OPERATIONS = `INSERT INTO ops_mcp.operations SELECT operation, tenant, person, client_id, tool, risk,
  'us/order/' || order_no, order_no, state, to_timestamp(ms / 1000.0), status_since, confirmation, approver, resolver,
  attempts, amount, currency, error_code, preview, result,
  format(pattern, operation, person, 'us/order/' || order_no, state, ms, ${Date.now() + 86_400_000})`
const SCHEDULE_REMOVALS = `INSERT INTO ops_mcp.due_work
  SELECT id, created_at + interval '7 years' FROM ops_mcp.operations ON CONFLICT DO NOTHING`
