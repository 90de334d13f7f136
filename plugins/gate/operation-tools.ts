// The tools with which a caller follows their own writes. They need no scope, and no switch stops them.
import Type from 'typebox'
import { shapeOf, type Json } from '../../schemas/shape.js'
import { Id, Page, Paging, StringEnum, Timestamp } from '../../schemas/vocabulary.js'
import { OWN_DOMAIN } from '../catalog/catalog.js'
import type { DomainCard } from '../catalog/domain-card.js'
import type { Listed } from '../catalog/tool.js'
import { shownKey } from '../core/call.js'
import { english } from '../core/messages/message.js'
import { Refusal } from '../core/refusal.js'
import { portableOutput } from '../core/views/portable-schema.js'
import { isOwn, noteOperation, type OperationContext, type Outcome } from '../operations/context.js'
import { reconcile } from '../operations/reconcile.js'
import { responseOf, statusMessage } from '../operations/response.js'
import { responseSchema } from '../operations/response-schema.js'
import { withdraw } from '../operations/withdraw.js'
import type { OperationQuery } from '../store/operation-store.js'
import { STATUSES } from '../store/operation.js'
import { approvalsNote } from './approvals-note.js'
import type { Cursors } from './cursors.js'

export interface OwnTool extends Listed {
  kind: 'own'
  outputSchema: Json
  run(context: OperationContext, cursors: Cursors): Promise<{ view: Json; outcome?: Outcome }>
}

export const OWN_CARD: DomainCard = {
  name: OWN_DOMAIN,
  area: 'Following writes',
  owner: 'fastify-ops-mcp',
  version: '1.0.0',
  data_scope: "The caller's own operations",
  audit_needs: 'Who looked at an operation or withdrew it',
}

const own = { kind: 'own', domain: OWN_CARD } as const
const byId = shapeOf(
  Type.Object({ operation_id: Id({ pattern: '^op_[0-9a-f]{24}$', example: 'op_0123456789abcdef01234567' }) }),
)

const operationGet: OwnTool = {
  ...own,
  name: 'operation_get',
  risk: 'R0',
  description: {
    does: 'Gives the status of one of your own writes, or of one that you also asked for. For an accepted or unknown one it asks the backend again.',
    useWhen: 'a write is pending_approval, running, accepted or unknown.',
    notWhen: 'you want the state of an order or product: read that instead.',
    returns: "its status, with the result or the approver's note.",
  },
  input: byId,
  outputSchema: responseSchema({ preview: { type: 'object' }, result: { type: 'object' } }),
  async run(context, { args }) {
    const operation = await context.operations.get(String(args.operation_id))
    const { principal } = context.call
    if (operation?.tenant === principal.tenant && operation.followers?.includes(principal.userId))
      return answerOf(context, { operation: noteOperation(context.audit, operation), isFollowed: true })
    if (!operation || !isOwn(principal, operation)) throw Refusal.notFound()
    return answerOf(context, {
      operation: noteOperation(context.audit, await reconcile(context, operation)),
    })
  },
}

const Summary = Type.Object({
  operation_id: Type.String(),
  tool: Type.String(),
  status: StringEnum(STATUSES),
  subject: Type.String(),
  created_at: Timestamp(),
  message: Type.String(),
})

const operationSearch: OwnTool = {
  ...own,
  name: 'operation_search',
  risk: 'R0',
  description: {
    does: 'Lists your own writes, newest first. For an approver it also counts the requests that wait for them.',
    useWhen: 'you have lost an operation_id, or the user asks what still awaits approval.',
    notWhen: "you have the id (use operation_get), or want other people's writes.",
    returns: 'a page of operations.',
  },
  input: shapeOf(Type.Object({ status: Type.Optional(StringEnum(STATUSES)), ...Paging })),
  outputSchema: portableOutput(shapeOf(Page(Summary))),
  async run(context, { args, seal }) {
    const { operations, call } = context
    const { items, total, next_cursor } = await operations.list(call.principal, args as Json & OperationQuery)
    const view = {
      items: items.map((operation) => ({
        operation_id: operation.id,
        tool: operation.tool,
        status: operation.status,
        subject: shownKey(operation.subject),
        created_at: new Date(operation.createdAt).toISOString(),
        message: english(statusMessage(operation)),
      })),
      total,
      next_cursor: next_cursor && seal(next_cursor),
      hint: `These are only your own writes.${await approvalsNote(context, args.status)}`,
    }
    return { view }
  },
}

const operationWithdraw: OwnTool = {
  ...own,
  name: 'operation_withdraw',
  risk: 'R1',
  description: {
    does: 'Takes back your own request that awaits approval.',
    useWhen: 'the user no longer wants it.',
    notWhen: 'it has already run, or is only a preview: an unused preview expires by itself.',
    returns: 'its new status.',
  },
  input: byId,
  outputSchema: responseSchema({}),
  async run(context, { args }) {
    const outcome = await withdraw(context, String(args.operation_id))
    context.audit.note({ phase: outcome.replayed ? 'replay' : 'decide' })
    noteOperation(context.audit, outcome.operation)
    return answerOf(context, outcome)
  },
}

function answerOf(context: OperationContext, outcome: Outcome): { view: Json; outcome: Outcome } {
  return { view: responseOf(context, outcome), outcome }
}

export const OWN_TOOLS = [operationGet, operationSearch, operationWithdraw]
