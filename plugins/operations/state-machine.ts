// The states of an operation, and the only ways from one to another.
import type { Operation, OperationEvent, Status } from '../store/operation.js'

const TRANSITIONS: Record<Status, readonly Status[]> = {
  preview: ['running', 'pending_approval', 'withdrawn', 'expired', 'stale'],
  // It stays pending when it passes to the next person who must agree.
  pending_approval: ['pending_approval', 'running', 'rejected', 'withdrawn', 'expired', 'stale'],
  // Back to pending_approval when an approved write could not be sent.
  running: ['done', 'accepted', 'failed', 'unknown', 'pending_approval'],
  unknown: ['running', 'done', 'accepted', 'failed'],
  accepted: ['done', 'failed'],
  // When the backend contradicts the person who settled it.
  failed: ['done', 'accepted'],
  done: [],
  rejected: [],
  withdrawn: [],
  expired: [],
  stale: [],
}

export function advance(
  operation: Operation,
  event: OperationEvent,
  changes?: Partial<Operation>,
): Operation {
  const { status, at } = event
  if (!TRANSITIONS[operation.status].includes(status))
    throw new Error(`An operation cannot go from ${operation.status} to ${status}`)
  return { ...operation, ...changes, status, since: at, events: [...operation.events, event] }
}

const LAPSES: Partial<Record<Status, Pick<OperationEvent, 'status' | 'detail'>>> = {
  preview: { status: 'expired', detail: 'It was not confirmed in time.' },
  pending_approval: { status: 'expired', detail: 'Nobody decided in time.' },
  running: { status: 'unknown', detail: 'The lease ran out with no outcome stored.' },
}

export function canLapse({ status }: Operation): boolean {
  return status in LAPSES
}

/** Applies its expiry. Every read does this, so no rule waits for the sweeper. */
export function lapse(operation: Operation, now: number): Operation {
  const next = LAPSES[operation.status]
  return next && now >= operation.expiresAt
    ? advance(operation, { ...next, at: operation.expiresAt })
    : operation
}

/** Its outcome can still be learnt from the backend. A person who said "failed" may have been wrong. */
export function isInDoubt({ status, resolver }: Operation): boolean {
  return status === 'unknown' || status === 'accepted' || (status === 'failed' && resolver !== undefined)
}

/** Takes back the approval of a request that could not be sent. */
export function backToPending(operation: Operation, request: Operation, event: OperationEvent): Operation {
  const { attempts, approver, approvedPreview, confirmation, expiresAt } = request
  return advance(operation, event, { attempts, approver, approvedPreview, confirmation, expiresAt })
}
