import { subjectKey } from '../call/call.js'
import { within } from '../call/deadline.js'
import { deliveryOf } from '../call/delivery.js'
import { asRefusal, NotSent, type Refusal } from '../call/refusal.js'
import type { Json } from '../views/view.js'
import { partBytes } from './draft.js'
import { advance, isInDoubt, isUnsettled, type Operation } from './record.js'
import type { Step } from './step.js'
import { eventOf, noted, type Turn, type WritingTool } from './turn.js'

export interface Verdict extends Pick<Operation, 'result' | 'failure'> {
  status: 'done' | 'accepted' | 'failed' | 'unknown'
  /** An R1 write's, unmasked now that it is known to exist. */
  subject?: string
  detail?: string
}

export const ACCEPTED: Verdict = {
  status: 'accepted',
  detail: 'The backend has accepted it and not finished it.',
}

/** Takes the lease, and with it the lock and the budget. Only the call whose step commits may `execute`. */
export function claim(
  turn: Turn,
  step: Step,
  tool: WritingTool,
  operation: Operation,
  note?: string,
): Promise<Operation> {
  const { id, subject, subjectVersion } = operation
  const attempts = operation.attempts + 1
  const version = subjectVersion === undefined ? '' : ` at version ${subjectVersion}`
  const detail = `${attempts > 1 ? 'Resending' : 'Sending'} ${tool.name} on ${subject}${version}, with the key ${id}.`
  const event = eventOf(turn, 'running', { detail, note })
  const keySeconds = attempts > 1 ? operation.keySeconds : tool.spec.idempotencyKeySeconds
  return step.save(
    advance(operation, event, { attempts, keySeconds, expiresAt: event.at + turn.config.ms.lease }),
  )
}

/** Sends a claimed operation and stores what came of it. It throws only if an approval could not be sent. */
export async function execute(turn: Turn, tool: WritingTool, claimed: Operation): Promise<Operation> {
  turn.visit.note({ sent: true })
  const { id: key, subjectVersion: version, approver, userId, attempts } = noted(turn, claimed)
  const write = { key, version, requester: approver && userId }
  const delivery = deliveryOf({ write })
  let replied: Promise<Verdict> | undefined
  try {
    // Not the call's own signal: a client that hangs up must not cut a write short.
    const verdict = await within(turn.config.ms.call, undefined, async (signal) => {
      const sent = tool.spec.commit({ ...turn.call, signal, write }, intentOf(claimed), write)
      replied = Promise.resolve(sent).then((reply) =>
        success(turn, tool, claimed, reply, delivery.isAccepted),
      )
      return replied
    })
    return await store(turn, claimed, verdict)
  } catch (error) {
    // A handler that ignores its deadline may still succeed.
    replied?.then((verdict) => store(turn, claimed, verdict)).catch(() => {})
    const refusal = asRefusal(error)
    const { kind, code, message } = refusal
    if (delivery.isAccepted) return store(turn, claimed, ACCEPTED)
    if (refusal.cause !== undefined) turn.visit.logFailure(refusal)
    // A refused resend says nothing about the attempts before it.
    const isDefinite =
      attempts === 1 && !delivery.mayHaveApplied && (kind !== 'unavailable' || refusal instanceof NotSent)
    if (!isDefinite) return store(turn, claimed, { status: 'unknown', detail: message })
    if (approver && refusal instanceof NotSent) return returnToPending(turn, claimed, refusal)
    return store(turn, claimed, { status: 'failed', detail: message, failure: { kind, code, message } })
  }
}

/** It never throws: by now something may have happened. */
async function store(turn: Turn, claimed: Operation, verdict: Verdict): Promise<Operation> {
  try {
    const settled = await turn.book.step(async (step) => {
      const stored = await step.operation(claimed.id)
      // A failover can lose a claim that was acknowledged. The write was sent all the same.
      const operation = stored && stored.attempts > 0 ? stored : claimed
      const applies = holdsLease(operation, claimed) || isNews(verdict, operation)
      return applies ? step.save(settle(turn, operation, verdict)) : operation
    })
    return alertIfContradicted(turn, settled)
  } catch (error) {
    // The record keeps its lock and becomes unknown. A success is true whether or not it could be stored.
    turn.visit.logFailure(error)
    return settle(turn, claimed, isNews(verdict, claimed) ? verdict : { status: 'unknown' })
  }
}

/** A busy backend says nothing about a request, so the request waits to be approved again. */
async function returnToPending(turn: Turn, claimed: Operation, refusal: Refusal): Promise<never> {
  const operation = await turn.book.change(claimed.id, async (current, step) => {
    if (!holdsLease(current, claimed)) return current
    const asked = current.events.find(({ status }) => status === 'pending_approval')
    const event = eventOf(turn, 'pending_approval', { detail: `Nothing was sent: ${refusal.message}` })
    return step.save(
      advance(current, event, {
        attempts: 0,
        approver: undefined,
        approvedPreview: undefined,
        confirmation: 'token',
        expiresAt: (asked ?? event).at + turn.config.ms.approval,
      }),
    )
  })
  noted(turn, operation)
  throw refusal
}

function holdsLease(operation: Operation, claimed: Operation): boolean {
  return operation.status === 'running' && operation.attempts === claimed.attempts
}

/** A success counts whenever it arrives, even after a person has settled the operation as failed. */
export function isNews({ status }: Verdict, operation: Operation): boolean {
  const isSuccess = status === 'done' || status === 'accepted'
  return isSuccess && status !== operation.status && (isUnsettled(operation) || isInDoubt(operation))
}

export function settle(turn: Turn, operation: Operation, { status, detail, ...outcome }: Verdict): Operation {
  if (operation.status !== 'failed') return advance(operation, eventOf(turn, status, { detail }), outcome)
  const event = eventOf(turn, status, {
    detail: 'The backend reported success after this had been settled as failed.',
  })
  return advance(operation, event, { ...outcome, resolver: undefined, isContradicted: true })
}

/** Someone may have repeated the write in the belief that it had failed. */
export function alertIfContradicted({ visit }: Turn, operation: Operation): Operation {
  const [before, last] = operation.events.slice(-2)
  if (before?.status === 'failed' && last?.call_id === visit.id) visit.alertContradiction(operation)
  return operation
}

export function success(
  turn: Turn,
  tool: WritingTool,
  operation: Operation,
  reply: unknown,
  isAccepted = false,
): Verdict {
  // A job's result says itself that the work goes on.
  if (isAccepted && !(tool.kind === 'instant' && tool.spec.job)) return ACCEPTED
  try {
    const report = tool.spec.report(reply, intentOf(operation))
    const result = tool.result.view(report, { maxBytes: partBytes(turn.config) })
    if (tool.kind === 'write') return { status: 'done', result }
    return { status: 'done', result, subject: subjectKey(tool.spec.subject(intentOf(operation)), operation) }
  } catch (error) {
    turn.visit.logFailure(error)
    return { status: 'done', detail: 'The reply could not be turned into a result.' }
  }
}

export function intentOf({ intent }: Operation): Json {
  return structuredClone(intent) as Json
}
