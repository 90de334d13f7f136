// What a person may see of operations.
import Type from 'typebox'
import { sortableTime } from '../../core/audit-row.js'
import { mapWithPauses } from '../../core/pause.js'
import type { OperationQuery } from '../../store/operation-store.js'
import { STATUSES, type Operation } from '../../store/operation.js'
import { StringEnum } from '../../../schemas/vocabulary.js'
import { filteredPage, mergedPage, Pages, type Page } from './filtered-page.js'
import { Filters, operationFilter } from './operation-filter.js'
import { viewOf, type OperationView } from './operation-view.js'
import { notFound } from './not-found.js'
import { defineAction, type GovernanceContext } from './request.js'
import { subjectSpellingsOf } from './spellings.js'
import { earliestFor } from './spend.js'

export const ById = Type.Object({ id: Type.String({ maxLength: 64 }) })

/** Newest first. A page can be short and not the last. */
export function visibleOperations(
  context: GovernanceContext,
  {
    status,
    subjectIds,
    madeSince = 0,
    ...page
  }: Omit<OperationQuery, 'tools' | 'skipsTotal'> & { madeSince?: number },
  matches: (operation: Operation) => boolean = () => true,
): Promise<Page<Operation>> {
  return filteredPage<Operation>(
    {
      async list(cursor, limit) {
        const found = await listFor(context, { status, subjectIds, cursor, limit, skipsTotal: true })
        return found.items.some(({ createdAt }) => createdAt < madeSince) ? { items: found.items } : found
      },
      positionOf,
      matches: (operation) => context.rights.sees(operation) && matches(operation),
    },
    page,
  )
}

export async function visibleOperation(context: GovernanceContext, id: string): Promise<Operation> {
  const operation = await context.operations.get(id)
  if (!operation || !context.rights.sees(operation)) throw await notFound(context, operation)
  return operation
}

const positionOf = ({ createdAt, id }: Operation): string => sortableTime(createdAt) + id

/** What waits for a person is listed by tool, so that other approvers' requests cannot hide this one's. */
export async function listFor(
  { operations, rights, call: { principal } }: GovernanceContext,
  query: OperationQuery,
): Promise<Page<Operation>> {
  const { tenant } = principal
  if (rights.isAmong('auditors')) return operations.list({ tenant }, query)
  const tools = rights.overseenTools
  if (tools.length === 0) return operations.list(principal, query)
  if (query.status !== 'pending_approval' && query.status !== 'unknown')
    return operations.list({ tenant }, query)

  const pages = await Promise.all([
    operations.list({ tenant }, { ...query, tools }),
    operations.list(principal, query),
  ])
  return mergedPage(pages, positionOf)
}

/** What was typed is a bare id or a whole key. */
function subjectIdsOf(typed: string, context: GovernanceContext): string[] {
  return subjectSpellingsOf(typed, context).flatMap((text) => [
    encodeURIComponent(text.toWellFormed()),
    ...text.split('/').slice(2, 3),
  ])
}

export const listOperations = defineAction({
  summary: 'List operations',
  onlyReads: true,
  input: Type.Object({ status: Type.Optional(StringEnum(STATUSES)), ...Filters.properties, ...Pages }),
  async run(context, { status, cursor, limit, ...filters }): Promise<Page<OperationView>> {
    const subjectIds = filters.subject ? subjectIdsOf(filters.subject, context) : undefined
    const matches = await operationFilter(context, filters)
    // A cursor is a position in time, so what lies far outside a period is not read.
    const start = cursor ?? (filters.to && sortableTime(Date.parse(filters.to) + 1))
    const madeSince = filters.from ? earliestFor(Date.parse(filters.from), context.config.ms) : undefined
    const page = await visibleOperations(
      context,
      { status, subjectIds, madeSince, cursor: start, limit },
      matches,
    )
    return { ...page, items: await mapWithPauses(page.items, (operation) => viewOf(context, operation)) }
  },
})

export const getOperation = defineAction({
  summary: 'Show an operation with its timeline',
  onlyReads: true,
  input: ById,
  run: async (context, { id }) => viewOf(context, await visibleOperation(context, id)),
})
