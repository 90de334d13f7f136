import type { Visit } from '../audit/visit.js'
import type { Call } from '../call/call.js'
import { randomHex } from '../call/trace.js'
import type { Catalog } from '../catalog/catalog.js'
import type { InstantTool, WriteTool } from '../catalog/tool.js'
import type { Config } from '../config/config.js'
import type { Overrides } from '../controls/overrides.js'
import type { Book } from './book.js'
import type { Operation, OperationEvent, Status } from './record.js'

/** One person's call, with all that acting on an operation needs. */
export interface Turn {
  call: Call
  visit: Visit
  book: Book
  overrides: Overrides
  catalog: Catalog
  config: Config
}

export type WritingTool = InstantTool | WriteTool

/** Where a call left an operation. */
export interface Outcome {
  operation: Operation
  /** The call repeated an earlier one. */
  replayed?: true
  /** Only a fresh preview has one. */
  token?: string
  /** The same request was already waiting, and `operation` is that one, perhaps someone else's. */
  isTwin?: true
  /** Why a resend that was safe did not happen. */
  notResent?: string
  /** Nothing happens until the person has been asked. */
  needsConsent?: true
}

export function eventOf(
  { call, visit, config }: Turn,
  status: Status,
  words?: Pick<OperationEvent, 'detail' | 'note'>,
): OperationEvent {
  const { userId: by, clientId: client_id } = call.principal
  return { status, at: config.clock(), by, client_id, trace_id: call.traceId, call_id: visit.id, ...words }
}

/** An operation that has no event yet. */
export function blankOperation(
  { call, config }: Turn,
  tool: WritingTool,
  terms: Pick<Operation, 'args' | 'intent' | 'subject'>,
): Operation {
  const { tenant, userId, roles, clientId } = call.principal
  const now = config.clock()
  return {
    id: `op_${randomHex().slice(8)}`,
    tool: tool.name,
    risk: tool.risk,
    tenant,
    userId,
    roles,
    clientId,
    createdAt: now,
    status: 'preview',
    since: now,
    expiresAt: now + config.ms.preview,
    events: [],
    ...terms,
    approvalReasons: [],
    attempts: 0,
    notices: [],
    audited: 0,
  }
}

export function isOwn(
  { call: { principal } }: { call: Pick<Call, 'principal'> },
  { tenant, userId }: Operation,
): boolean {
  return tenant === principal.tenant && userId === principal.userId
}

/** Tells the call's audit row where the operation stands. */
export function noted({ visit }: Turn, operation: Operation): Operation {
  const { id: operation_id, subject, status, confirmation, approver, events } = operation
  visit.note({ operation_id, subject, status, confirmation, approver })
  visit.changedState ||= confirmation !== undefined && events.some(({ call_id }) => call_id === visit.id)
  return operation
}
