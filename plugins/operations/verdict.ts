// What a backend's answer means for an operation.
import type { Json } from '../../schemas/shape.js'
import type { WritingTool } from '../catalog/tool.js'
import { subjectKey } from '../core/call.js'
import type { Delivery } from '../core/delivery.js'
import { NotSent, type Refusal } from '../core/refusal.js'
import { isUnsettled, type Operation } from '../store/operation.js'
import { eventOf, type EventSource } from './context.js'
import { partBytes } from './plan.js'
import { advance, isInDoubt } from './state-machine.js'

export interface Verdict extends Pick<Operation, 'result' | 'failure'> {
  status: 'done' | 'accepted' | 'failed' | 'unknown'
  /** The subject of an R1 write, unmasked now that it is known to exist. */
  subject?: string
  detail?: string
}

export const ACCEPTED: Verdict = {
  status: 'accepted',
  detail: 'The backend has accepted it and not finished it.',
}

export function verdictOfReply(
  { audit, config }: EventSource,
  tool: WritingTool,
  operation: Operation,
  reply: unknown,
  { isAccepted }: Delivery,
): Verdict {
  // A job's result says itself that the work goes on.
  if (isAccepted && !(tool.kind === 'instant' && tool.spec.job)) return ACCEPTED
  try {
    const result = tool.result.view(tool.spec.report(reply, intentOf(operation)), {
      ...config.settingsOf(operation.tenant),
      maxBytes: partBytes(config),
    })
    if (tool.kind === 'write') return { status: 'done', result }
    return { status: 'done', result, subject: subjectKey(tool.spec.subject(intentOf(operation)), operation) }
  } catch (error) {
    audit.logFailure(error)
    return { status: 'done', detail: 'The reply could not be turned into a result.' }
  }
}

export function verdictOfError(refusal: Refusal, { attempts }: Operation, delivery: Delivery): Verdict {
  const { kind, code, message } = refusal
  if (delivery.isAccepted) return ACCEPTED
  // A refused resend says nothing about the attempts before it.
  const isDefinite =
    attempts === 1 && !delivery.mayHaveApplied && (kind !== 'unavailable' || refusal instanceof NotSent)
  return isDefinite
    ? { status: 'failed', detail: message, failure: { kind, code, message } }
    : { status: 'unknown', detail: message }
}

/** A success counts whenever it arrives, even after a person has settled the operation as failed. */
export function isNewSuccess({ status }: Verdict, operation: Operation): boolean {
  const isSuccess = status === 'done' || status === 'accepted'
  return isSuccess && status !== operation.status && (isUnsettled(operation) || isInDoubt(operation))
}

export function settle(
  source: EventSource,
  operation: Operation,
  { status, detail, ...outcome }: Verdict,
): Operation {
  if (operation.status !== 'failed') return advance(operation, eventOf(source, status, { detail }), outcome)
  const event = eventOf(source, status, {
    detail: 'The backend reported success after this had been settled as failed.',
  })
  return advance(operation, event, { ...outcome, resolver: undefined, isContradicted: true })
}

/** A copy, so that a handler cannot change the record. */
export function intentOf({ intent }: Operation): Json {
  return structuredClone(intent) as Json
}
