import { sortableTime } from '../../core/audit-row.js'
import { decode } from '../format.js'
import {
  levelName,
  type OperationPage,
  type OperationQuery,
  type OperationStore,
  type Owner,
  type Revision,
} from '../operation-store.js'
import type { Operation } from '../operation.js'
import { runOptimistically } from '../optimistic.js'
import { Parameters, type Database } from './database.js'
import { PostgresTransaction } from './transaction.js'
import { epochMs, keyText, timestamp } from './values.js'

/** Counting years of operations is slower than what a write needs, and is no sign of an outage. */
const LIST_MS = 5000

export function postgresOperations(database: Database, clock: () => number): OperationStore {
  const { schema } = database
  return {
    transaction: (work) => runOptimistically(() => new PostgresTransaction(database, clock()), work),
    async get(id) {
      const [document] = await database.read((parameters) => [
        `(SELECT document FROM ${schema}.operations WHERE id = ${parameters.add(keyText(id))})`,
      ])
      return decode<Operation>(document)
    },
    list: (owner, query) => listOperations(database, owner, query),
    async waiting(status) {
      const [row] = await database.query(
        `SELECT count(*), ${epochMs('min(status_since)')} FROM ${schema}.operations WHERE status = $1`,
        [status],
      )
      const [count, since] = row ?? []
      return { count: Number(count), longestMs: since ? clock() - Number(since) : 0 }
    },
    async due(limit, after) {
      const rows = await database.query(
        `SELECT operation_id, ${epochMs('due_at')} FROM ${schema}.due_work
        WHERE due_at <= $1 AND (due_at, operation_id) > ($2, $3) ORDER BY due_at, operation_id LIMIT $4`,
        [timestamp(Math.floor(clock())), timestamp(after?.at ?? 0), after?.id ?? '', limit],
      )
      return rows.map(([id, at]) => ({ id: String(id), at: Number(at) }))
    },
    async commitCounts(process) {
      const [all, own] = await database.read((parameters) =>
        ['all', process].map(
          (name) => `(SELECT count FROM ${schema}.commit_counts WHERE process = ${parameters.add(name)})`,
        ),
      )
      return { all: Number(all), own: Number(own) }
    },
    async controls(levels) {
      const documents = await database.read((parameters) =>
        levels.map(
          (level) => `(SELECT document FROM ${schema}.controls
            WHERE level = ${parameters.add(keyText(levelName(level)))} ORDER BY version DESC LIMIT 1)`,
        ),
      )
      return documents.map((document) => decode<Revision>(document))
    },
    async controlsHistory(level, limit) {
      const rows = await database.query(
        `SELECT document FROM ${schema}.controls WHERE level = $1 ORDER BY version DESC LIMIT $2`,
        [keyText(levelName(level)), limit],
      )
      return rows.map(([document]) => decode<Revision>(String(document)))
    },
  }
}

async function listOperations(
  database: Database,
  owner: Owner,
  query: OperationQuery,
): Promise<OperationPage> {
  const parameters = new Parameters()
  const listed = `${database.schema}.operations WHERE ${conditionsOf(owner, query, parameters).join(' AND ')}`
  const count = query.skipsTotal ? '0' : `(SELECT count(*) FROM ${listed})`
  const { createdAt, id } = positionOf(query.cursor)
  const [row] = await database.transaction(LIST_MS, (run) =>
    run(
      `SELECT ${count}, array_to_json(ARRAY(
        SELECT document FROM ${listed}
        AND (created_at, id) < (${parameters.add(timestamp(createdAt))}, ${parameters.add(id)})
        ORDER BY created_at DESC, id DESC LIMIT ${parameters.add(query.limit + 1)}))`,
      parameters.values,
    ),
  )
  const [total, json] = row ?? []
  const documents = JSON.parse(String(json)) as string[]
  const items = documents.slice(0, query.limit).map((document) => decode<Operation>(document))
  const last = documents.length > query.limit ? items.at(-1) : undefined
  return { items, total: Number(total), next_cursor: last && sortableTime(last.createdAt) + last.id }
}

/** Each combination has an index whose own condition is written in the same way. */
function conditionsOf(
  { tenant, userId }: Owner,
  { status, tools, subjectIds }: OperationQuery,
  parameters: Parameters,
): string[] {
  return [
    `tenant = ${parameters.add(keyText(tenant))}`,
    userId === undefined
      ? 'confirmation IS NOT NULL'
      : `user_id = ${parameters.add(keyText(userId))} AND (confirmation IS NOT NULL OR status = 'preview')`,
    status && `status = ${parameters.add(status)}`,
    tools && `tool = ANY (${parameters.add(tools.map(keyText))})`,
    subjectIds && `subject_id = ANY (${parameters.add(subjectIds.map(keyText))})`,
  ].filter((condition) => typeof condition === 'string')
}

/** Nothing comes after text that is no cursor. */
function positionOf(cursor: string | undefined): { createdAt: number; id: string } {
  if (!cursor) return { createdAt: Infinity, id: '' }
  const [, time = '0', id = ''] = /^([\da-f]{12})(\w*)$/.exec(cursor) ?? []
  return { createdAt: Number.parseInt(time, 16), id }
}
