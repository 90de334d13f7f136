// Turns the API's audit filters into a search of the store.
import Type, { type Static } from 'typebox'
import type { AuditRow } from '../../plugins/core/audit-row.js'
import { Settings } from '../../plugins/core/config/controls.js'
import { hasFields, hasRows, type AuditQuery } from '../../plugins/store/audit-store.js'
import { StringEnum, Timestamp } from '../../schemas/vocabulary.js'
import type { Party } from '../../plugins/gate/governance/directory.js'
import { filteredPage, mergedPage, type Page } from '../../plugins/gate/governance/filtered-page.js'
import type { RouteContext } from './route.js'
import { subjectSpellingsOf } from '../../plugins/gate/governance/spellings.js'

const Value = Type.String({ maxLength: 400 })

export const Filters = Settings({
  /** Any id or name: see `meaningOf`. */
  q: Value,
  trace_id: Value,
  user_id: Value,
  client_id: Value,
  tool: Value,
  operation_id: Value,
  subject: Value,
  result: StringEnum([
    'ok',
    'refused',
    'invalid_argument',
    'rejected',
    'forbidden',
    'rate_limited',
    'unavailable',
  ]),
  from: Timestamp(),
  to: Timestamp(),
})

type Query = Partial<AuditQuery>

/** What the store can search for, and a test for the rest. A row must meet any one of the queries. */
interface Criterion {
  queries?: Query[]
  matches?: (row: AuditRow) => boolean
}

export type AuditSearch = (page: { cursor?: string; limit: number }) => Promise<Page<AuditRow>>

const ROW_ID = /^([\da-f]{12})-\w+-[\da-f]+$/
const TRACE_ID_LENGTH = 32
/** Each is a search of the store. */
const MAX_NAMESAKES = 10

export async function auditSearch(
  context: RouteContext,
  filters: Static<typeof Filters>,
): Promise<AuditSearch> {
  const { rights, auditLog, store, call, directory } = context
  rights.assertAmong('auditors')
  // So that what this replica has just answered can be found.
  await auditLog.flush()
  // Callers who never signed in belong to no tenant.
  const tenants = rights.isAmong('platform') ? [call.principal.tenant, null] : [call.principal.tenant]

  async function withRows(queries: Query[]): Promise<Query[]> {
    const found = await Promise.all(queries.map((query) => hasRows(store.audit, { ...query, tenants })))
    return queries.filter((_, position) => found[position])
  }

  /** A call that was refused early has its subject as it was typed, so all spellings belong to one trail. */
  function subjectQueries(typed: string): Query[] {
    return subjectSpellingsOf(typed, context).map((text) => {
      const isKey =
        text.startsWith(`${encodeURIComponent(call.principal.tenant)}/`) || text.startsWith('controls/')
      return isKey ? { subject: text } : { subjectId: encodeURIComponent(text.toWellFormed()) }
    })
  }

  function partyQueries(party: Party, ids: string[]): Query[] {
    return ids.slice(0, MAX_NAMESAKES).map((id) => ({ [`${party}_id`]: id }))
  }

  async function partyCriterion(party: Party, typed: string): Promise<Criterion> {
    return { queries: partyQueries(party, await directory.idsFor(party, typed)) }
  }

  async function meaningOf(text: string): Promise<Criterion> {
    const id = text.normalize('NFKC').trim().toLowerCase()
    const at = ROW_ID.exec(id)?.[1]
    if (at) {
      const queries = [{ from: Number.parseInt(at, 16), to: Number.parseInt(at, 16) }]
      return { queries, matches: (row) => row.id === id }
    }
    const partlyNamed = async (party: Party): Promise<Query[]> =>
      partyQueries(
        party,
        (await directory.search(party, text)).map((each) => each.id),
      )
    // The quick searches come first: on Redis, the others scan an index.
    const meanings = [
      async () => [{ trace_id: id }, { operation_id: id }, ...subjectQueries(text)],
      async () => partyQueries('user', await directory.idsFor('user', text)),
      async () => [{ tool: id.replaceAll(' ', '_') }],
      async () => partyQueries('client', await directory.idsFor('client', text)),
      async () => [...(await partlyNamed('user')), ...(await partlyNamed('client'))],
    ]
    for (const meaning of meanings) {
      const queries = await withRows(await meaning())
      if (queries.length > 0) return { queries }
    }
    return /^[\da-f]{6,32}$/.test(id) ? traceCriterion(id) : { queries: [] }
  }

  const { q, trace_id, subject, user_id, client_id, result, from, to, ...exact } = filters
  const criteria: (Criterion | '' | undefined)[] = [
    {
      queries: [{ ...exact, from: from ? Date.parse(from) : undefined, to: to ? Date.parse(to) : undefined }],
    },
    trace_id && traceCriterion(trace_id.toLowerCase()),
    subject && { queries: await withRows(subjectQueries(subject)) },
    user_id && (await partyCriterion('user', user_id)),
    client_id && (await partyCriterion('client', client_id)),
    result && { matches: (row) => (result === 'refused' ? isRefusal(row) : row.result === result) },
    q && (await meaningOf(q)),
  ]
  const given = criteria.filter((criterion) => typeof criterion === 'object')
  const queries = queriesFor(given)
  const positionOf = ({ id }: AuditRow): string => id
  const list = async (cursor: string | undefined, limit: number): Promise<Page<AuditRow>> =>
    mergedPage(
      await Promise.all(queries.map((query) => store.audit.search({ ...query, tenants, cursor, limit }))),
      positionOf,
    )
  const matches = (row: AuditRow): boolean => given.every((criterion) => isMet(criterion, row))
  return (page) => filteredPage({ list, positionOf, matches }, page)
}

/** The store is searched once for each choice of one criterion. Other criteria with choices are only tested. */
function queriesFor(criteria: Criterion[]): Query[] {
  const lists = criteria.flatMap(({ queries }) => (queries ? [queries] : []))
  if (lists.some((list) => list.length === 0)) return []
  const common: Query = Object.assign({}, ...lists.filter((list) => list.length === 1).flat())
  return (lists.find((list) => list.length > 1) ?? [{}]).map((query) => ({ ...common, ...query }))
}

function isMet({ queries = [{}], matches }: Criterion, row: AuditRow): boolean {
  const at = Date.parse(row.ts)
  const fits = (query: Query): boolean =>
    !(at < (query.from ?? 0) || at > (query.to ?? Infinity)) && hasFields(row, query)
  return queries.some(fits) && (matches?.(row) ?? true)
}

/** An approver's rejection is a call that succeeded, and a refusal to whoever asked. */
function isRefusal({ result, phase, status }: AuditRow): boolean {
  return result !== 'ok' || (phase === 'decide' && status === 'rejected')
}

/** The console shows the first characters of a trace id. Only the whole id has an index. */
function traceCriterion(id: string): Criterion {
  return id.length >= TRACE_ID_LENGTH
    ? { queries: [{ trace_id: id }] }
    : { matches: (row) => String(row.trace_id).startsWith(id) }
}
