import type { RequestAudit } from '../audit/request-audit.js'
import type { Catalog } from '../catalog/catalog.js'
import type { WritingTool } from '../catalog/tool.js'
import type { Overrides } from '../controls/overrides.js'
import type { AuditNotes } from '../core/audit-row.js'
import { tenantOf, type Call, type Principal } from '../core/call.js'
import type { Config } from '../core/config/config.js'
import type { Extensions } from '../core/extensions.js'
import type { InFlight } from '../core/graceful-shutdown.js'
import type { Wording } from '../core/messages/message.js'
import { randomHex } from '../core/trace.js'
import { isContradiction, type Operation, type OperationEvent, type Status } from '../store/operation.js'
import type { OperationRepository } from './repository.js'
import type { UnsavedReleases } from './unsaved-releases.js'
import { subjectsOf, type Subjects } from './subjects.js'

/** One person's call, with the services that acting on an operation needs. */
export interface OperationContext {
  call: Call
  audit: RequestAudit
  operations: OperationRepository
  overrides: Overrides
  catalog: Catalog
  config: Config
  extensions: Extensions
  /** Holds shutdown for work that outlasts its call. */
  inFlight: InFlight
  unsavedReleases: UnsavedReleases
}

/** Where a call left an operation. */
export interface Outcome {
  operation: Operation
  /** The call repeated an earlier one. */
  replayed?: true
  /** Only a new preview has one. */
  token?: string
  /** The same request was already waiting. `operation` is that one, and may be someone else's. */
  isDuplicate?: true
  /** It is someone else's, and the caller has asked for the same. */
  isFollowed?: true
  /** Why a resend that was safe did not happen. */
  notResent?: Wording
  /** Nothing happens until the person has been asked. */
  needsConsent?: true
}

export type EventSource = Pick<OperationContext, 'call' | 'audit' | 'config'>

export function eventOf(
  { call, audit, config }: EventSource,
  status: Status,
  text?: Pick<OperationEvent, 'detail' | 'note'>,
): OperationEvent {
  const { userId: by, clientId: client_id, impersonator } = call.principal
  const who = { by, client_id, ...(impersonator && { impersonator }) }
  return { status, at: config.clock(), ...who, trace_id: call.traceId, call_id: audit.id, ...text }
}

/** It has no event yet. */
export function newOperation(
  { call, config }: EventSource,
  { name: tool, risk }: WritingTool,
  terms: Pick<Operation, 'args' | 'intent' | 'subject'>,
): Operation {
  const { tenant, userId, roles, clientId, owner } = call.principal
  const now = config.clock()
  const state = { status: 'preview' as const, createdAt: now, since: now, expiresAt: now + config.ms.preview }
  const history = { events: [], approvalReasons: [], attempts: 0, notices: [], audited: 0 }
  return {
    id: `op_${randomHex().slice(8)}`,
    tool,
    risk,
    tenant,
    ...(tenantOf(call.principal) === undefined && { isTenantless: true as const }),
    userId,
    roles,
    clientId,
    ...(owner && { owner }),
    ...state,
    ...history,
    ...terms,
  }
}

export function isOwn(principal: Principal, { tenant, userId }: Operation): boolean {
  return tenant === principal.tenant && userId === principal.userId
}

const MAX_OTHER_TRAILS = 50

/** The subjects in whose trails its audit rows are. */
export function trailsOf(write: Subjects): Pick<AuditNotes, 'subject' | 'other_subjects'> {
  const others = subjectsOf(write).slice(1, 1 + MAX_OTHER_TRAILS)
  return { subject: write.subject, ...(others.length > 0 && { other_subjects: others }) }
}

/** Tells the call's audit row where the operation stands. */
export function noteOperation(audit: RequestAudit, operation: Operation): Operation {
  const { id: operation_id, status, confirmation, approver, events } = operation
  audit.note({ operation_id, ...trailsOf(operation), status, confirmation, approver })
  if (operation.owner) audit.note({ owner: operation.owner })
  if (operation.firstApproval) audit.note({ first_approver: operation.firstApproval.by })
  audit.changedState ||= confirmation !== undefined && events.some(({ call_id }) => call_id === audit.id)
  if (isContradiction(events, events.length - 1) && events.at(-1)?.call_id === audit.id)
    audit.note({ contradicted: true })
  return operation
}
