// What a person does about an operation.
import Type from 'typebox'
import { Refusal } from '../../plugins/call/refusal.js'
import { approve, reject, resolve } from '../../plugins/operations/decide.js'
import { reconcile } from '../../plugins/operations/reconcile.js'
import type { Operation } from '../../plugins/operations/record.js'
import { noted, type Outcome } from '../../plugins/operations/turn.js'
import { safeText } from '../../plugins/views/free-text.js'
import { scrubArguments } from '../../plugins/views/scrub.js'
import type { Json } from '../../plugins/views/view.js'
import { shapeOf } from '../../schemas/shape.js'
import { StringEnum, Untrusted } from '../../schemas/vocabulary.js'
import { defineRoute, type Desk } from './endpoint.js'
import { viewOf } from './operation-view.js'
import { ById, visibleOperation } from './operations.js'

const NOTE_LENGTH = 500
const Note = Untrusted(NOTE_LENGTH)
const Decision = Type.Object({ ...ById.properties, note: Type.Optional(Note) })
const Resolution = Type.Object({ ...ById.properties, outcome: StringEnum(['done', 'failed']), note: Note })
const decision = { method: 'POST', phase: 'decide', input: Decision } as const

export const decisionRoutes = [
  defineRoute({
    ...decision,
    url: '/operations/:id/approve',
    summary: 'Approve a request',
    input: Type.Object({ ...Decision.properties, seen: Type.Optional(Type.String({ maxLength: 100 })) }),
    run: (desk, input) =>
      decide(desk, input, (operation, note) => approve(desk, operation, { note, seen: input.seen })),
  }),

  defineRoute({
    ...decision,
    url: '/operations/:id/reject',
    summary: 'Reject a request',
    run: (desk, input) => decide(desk, input, (operation, note) => reject(desk, operation, note)),
  }),

  defineRoute({
    ...decision,
    url: '/operations/:id/resolve',
    summary: 'Settle an unknown outcome by hand',
    input: Resolution,
    run: (desk, input) =>
      decide(desk, input, (operation, note) => {
        if (!note) throw Refusal.invalidArgument('INVALID_ARGUMENTS', '"note" has no visible text.')
        return resolve(desk, operation, input.outcome, note)
      }),
  }),

  defineRoute({
    ...decision,
    url: '/operations/:id/reconcile',
    summary: 'Ask the backend about an unknown outcome',
    async run(desk, input) {
      const operation = announced(desk, await visibleOperation(desk, input.id), input)
      return answer(desk, { operation: await reconcile(desk, operation) })
    },
  }),
]

async function decide(
  desk: Desk,
  input: { id: string; note?: string },
  act: (operation: Operation, note?: string) => Promise<Outcome>,
): Promise<Json> {
  const operation = await desk.book.get(input.id)
  if (operation?.tenant !== desk.call.principal.tenant) throw Refusal.notFound()
  const refusal = desk.rights.whyNotDecider(announced(desk, operation, input))
  if (refusal) throw refusal
  return answer(desk, await act(operation, input.note && safeText(input.note, NOTE_LENGTH).trim()))
}

function announced({ visit, catalog }: Desk, operation: Operation, { id: _, ...args }: Json): Operation {
  const tool = catalog.tools.get(operation.tool)
  if (tool) visit.noteTool(tool)
  visit.note({
    operation_id: operation.id,
    subject: operation.subject,
    args: scrubArguments(args, shapeOf(Resolution)),
  })
  return operation
}

function answer(desk: Desk, { operation, replayed, notResent }: Outcome): Json {
  const { visit } = desk
  visit.note({ summary: `${visit.notes.summary}: the operation is ${operation.status}.` })
  return { ...viewOf(desk, noted(desk, operation)), replayed, not_resent: notResent }
}
