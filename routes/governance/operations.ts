// Looking at operations.
import Type from 'typebox'
import { Refusal } from '../../plugins/core/refusal.js'
import { review } from '../../plugins/operations/approve.js'
import { fingerprintOf } from '../../plugins/operations/figures.js'
import { rejectionView } from '../../plugins/operations/response.js'
import type { OperationQuery } from '../../plugins/store/operation-store.js'
import { STATUSES, type Operation } from '../../plugins/store/operation.js'
import { StringEnum } from '../../schemas/vocabulary.js'
import { viewOf } from './operation-view.js'
import { defineRoute, type RouteContext } from './route.js'

export const ById = Type.Object({ id: Type.String({ maxLength: 64 }) })

export const Pages = {
  cursor: Type.Optional(Type.String({ maxLength: 100 })),
  limit: Type.Integer({ minimum: 1, maximum: 200, default: 50 }),
}

const MAX_PAGES_READ = 20

/** Newest first. An approver's pages leave out other tools' operations, so one can be short and not the last. */
export async function visibleOperations(
  { operations, rights, call: { principal } }: RouteContext,
  query: OperationQuery,
): Promise<{ items: Operation[]; next_cursor?: string }> {
  const owner = rights.overseesAny ? { tenant: principal.tenant } : principal
  const items: Operation[] = []
  let { cursor } = query
  for (let read = 0; read < MAX_PAGES_READ && items.length < query.limit; read++) {
    const page = await operations.list(owner, { ...query, cursor, limit: query.limit - items.length })
    items.push(...page.items.filter((operation) => rights.sees(operation)))
    cursor = page.next_cursor
    if (!cursor) break
  }
  return { items, next_cursor: cursor }
}

export async function visibleOperation({ operations, rights }: RouteContext, id: string): Promise<Operation> {
  const operation = await operations.get(id)
  if (!operation || !rights.sees(operation)) throw Refusal.notFound()
  return operation
}

export const operationRoutes = [
  defineRoute({
    method: 'GET',
    url: '/operations',
    summary: 'List operations',
    input: Type.Object({ status: Type.Optional(StringEnum(STATUSES)), ...Pages }),
    async run(context, query) {
      const page = await visibleOperations(context, query)
      return { ...page, items: page.items.map((operation) => viewOf(context, operation)) }
    },
  }),

  defineRoute({
    method: 'GET',
    url: '/operations/:id',
    summary: 'Show an operation with its timeline',
    input: ById,
    run: async (context, { id }) => viewOf(context, await visibleOperation(context, id)),
  }),

  defineRoute({
    method: 'GET',
    url: '/operations/:id/present',
    summary: 'Preview a request again, against its subject as it is now',
    input: ById,
    async run(context, { id }) {
      const { preview, problem, hasMoved, rejections } = await review(
        context,
        await visibleOperation(context, id),
      )
      return {
        preview,
        problem,
        is_unchanged: !problem && !hasMoved,
        figures_moved: hasMoved,
        seen: preview && fingerprintOf(preview),
        earlier_rejections: rejections.map(rejectionView),
      }
    },
  }),
]
