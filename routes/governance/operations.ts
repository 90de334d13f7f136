// Looking at operations.
import Type from 'typebox'
import { asRefusal, Refusal } from '../../plugins/call/refusal.js'
import type { OperationQuery } from '../../plugins/operations/book.js'
import { assertStillMeant, makesStale } from '../../plugins/operations/decide.js'
import { draft, hasSameIntent } from '../../plugins/operations/draft.js'
import { rejectionsIn } from '../../plugins/operations/assess.js'
import { rejectionView } from '../../plugins/operations/envelope.js'
import { fingerprintOf, haveFiguresMoved } from '../../plugins/operations/figures.js'
import { subjectLedger } from '../../plugins/operations/ledger.js'
import { STATUSES, type Operation } from '../../plugins/operations/record.js'
import { StringEnum } from '../../schemas/vocabulary.js'
import { defineRoute, type Desk } from './endpoint.js'
import { viewOf } from './operation-view.js'

export const ById = Type.Object({ id: Type.String({ maxLength: 64 }) })

export const Pages = {
  cursor: Type.Optional(Type.String({ maxLength: 100 })),
  limit: Type.Integer({ minimum: 1, maximum: 200, default: 50 }),
}

const MAX_PAGES_READ = 20

/** Newest first. An approver's pages leave out other tools' operations, so one can be short and not the last. */
export async function visibleOperations(
  { book, rights, call: { principal } }: Desk,
  query: OperationQuery,
): Promise<{ items: Operation[]; next_cursor?: string }> {
  const owner = rights.overseesAny ? { tenant: principal.tenant } : principal
  const items: Operation[] = []
  let { cursor } = query
  for (let read = 0; read < MAX_PAGES_READ && items.length < query.limit; read++) {
    const page = await book.list(owner, { ...query, cursor, limit: query.limit - items.length })
    items.push(...page.items.filter((operation) => rights.sees(operation)))
    cursor = page.next_cursor
    if (!cursor) break
  }
  return { items, next_cursor: cursor }
}

export async function visibleOperation({ book, rights }: Desk, id: string): Promise<Operation> {
  const operation = await book.get(id)
  if (!operation || !rights.sees(operation)) throw Refusal.notFound()
  return operation
}

export const operationRoutes = [
  defineRoute({
    method: 'GET',
    url: '/operations',
    summary: 'List operations',
    input: Type.Object({ status: Type.Optional(StringEnum(STATUSES)), ...Pages }),
    async run(desk, query) {
      const page = await visibleOperations(desk, query)
      return { ...page, items: page.items.map((operation) => viewOf(desk, operation)) }
    },
  }),

  defineRoute({
    method: 'GET',
    url: '/operations/:id',
    summary: 'Show an operation with its timeline',
    input: ById,
    run: async (desk, { id }) => viewOf(desk, await visibleOperation(desk, id)),
  }),

  defineRoute({
    method: 'GET',
    url: '/operations/:id/present',
    summary: 'Preview a request again, against its subject as it is now',
    input: ById,
    async run(desk, { id }) {
      const operation = await visibleOperation(desk, id)
      const tool = desk.catalog.tools.get(operation.tool)
      if (tool?.kind !== 'write') throw Refusal.rejected('NO_PREVIEW', `${operation.tool} has no preview.`)
      try {
        const fresh = await draft(desk, tool, operation.args)
        const { preview } = fresh.terms
        const isSame = hasSameIntent(operation, fresh)
        const rejections = await desk.book.step(async (step) => {
          if (isSame && operation.status === 'pending_approval')
            await assertStillMeant(step, operation, { tool, fresh })
          return rejectionsIn(await step.entries(subjectLedger(operation.subject)))
        })
        const figures_moved = haveFiguresMoved(operation, tool, preview)
        return {
          preview,
          is_unchanged: isSame && !figures_moved,
          figures_moved,
          problem: isSame ? undefined : 'It would no longer do what was asked for.',
          seen: fingerprintOf(preview),
          earlier_rejections: rejections.filter((each) => each.id !== id).map(rejectionView),
        }
      } catch (error) {
        const { message } = asRefusal(error)
        if (!makesStale(error)) throw error
        return { problem: message, is_unchanged: false }
      }
    },
  }),
]
