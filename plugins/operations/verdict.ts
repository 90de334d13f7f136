// What a backend's answer, and its books, mean for an operation.
import type { Json } from '../../schemas/shape.js'
import type { WritingTool } from '../catalog/tool.js'
import { subjectKey } from '../core/call.js'
import type { Wording } from '../core/messages/message.js'
import { Refusal } from '../core/refusal.js'
import { isUnsettled, type Difference, type Operation } from '../store/operation.js'
import { paymentOf, type Payment } from '../store/payment.js'
import { eventOf, type EventSource, type OperationContext } from './context.js'
import { compareResult } from './differences.js'
import { isInDoubt } from './doubt.js'
import { say } from './messages.js'
import { amountOf, hasState, matchPayouts, promisedIn, takenSince, type Source } from './payouts.js'
import { partBytes } from './plan.js'
import { advance } from './state-machine.js'

export interface Verdict extends Pick<
  Operation,
  'result' | 'differences' | 'failure' | 'observed' | 'payment'
> {
  status: 'done' | 'accepted' | 'failed' | 'unknown'
  /** The subject of an R1 write, unmasked now that it is known to exist. */
  subject?: string
  detail?: Wording
}

export const ACCEPTED: Verdict = { status: 'accepted', detail: say.accepted }

const MAX_LOOK_ALIKES = 5

export function failed({ kind, code, wording: message }: Refusal, observed?: Operation['observed']): Verdict {
  return { status: 'failed', detail: message, failure: { kind, code, message }, observed }
}

/** The write's payment as the subject's books show it. For a tool that cannot read them, it stays as it was. */
export async function paymentIn(
  { operations }: OperationContext,
  tool: WritingTool,
  operation: Operation,
  subject: unknown,
  source: Source,
): Promise<Payment | undefined> {
  const payouts = tool.kind === 'write' ? tool.spec.payouts?.(subject) : undefined
  const planned = paymentOf(operation)
  if (!payouts || !planned) return operation.payment
  // A store that is down must not hide a success.
  const ledger = await operations.ledger({ subject: operation.subject }).catch(() => [])
  const others = ledger.filter(({ id }) => id !== operation.id)
  const { own, unexplained, isGuess } = matchPayouts(
    { ...operation, payment: planned },
    payouts,
    others,
    source,
  )
  const lookAlikes =
    own.length > 0 && amountOf(own) >= planned.expected
      ? []
      : unexplained.filter(({ state }) => state !== 'failed')
  const paid = amountOf(own.filter(hasState('settled')))
  return {
    ...planned,
    taken: takenSince(operation, others),
    entries: own,
    isGuess: isGuess || undefined,
    lookAlikes: lookAlikes.slice(-MAX_LOOK_ALIKES),
    paid,
  }
}

/** The verdict on a write that the backend says it has made. It throws if `report` does. */
export function verdictOfSuccess(
  source: EventSource,
  tool: WritingTool,
  operation: Operation,
  { reply, payment, isAccepted }: { reply: unknown; payment?: Payment; isAccepted?: boolean },
): Verdict {
  const entries = payment?.entries
  const onlyPays = entries !== undefined && !payment?.isPart
  // "Done" would have to name an amount, and both nothing and their sum may be untrue.
  const hasSeveralLookAlikes = (payment?.lookAlikes?.length ?? 0) > 1
  if (entries?.length === 0 && (onlyPays || hasSeveralLookAlikes))
    return { status: 'accepted', detail: say.acceptedNotListed, payment }
  if (onlyPays && entries.every(hasState('failed')))
    return { ...failed(Refusal.rejected('PAYMENT_FAILED', say.paymentFailed)), payment }
  // A job's result says itself that the work goes on.
  const isJob = tool.kind === 'instant' && tool.spec.job !== undefined
  if ((isAccepted && !isJob) || entries?.some(hasState('pending'))) return { ...ACCEPTED, payment }
  return { status: 'done', ...resultOf(source, tool, operation, reply, payment) }
}

function resultOf(
  { config }: EventSource,
  tool: WritingTool,
  operation: Operation,
  reply: unknown,
  payment: Payment | undefined,
): Partial<Verdict> {
  const { currency = '' } = operation.charge ?? {}
  const listed = payment?.entries && { minor: payment.paid ?? 0, currency }
  const viewOf = (fields: Json): Json =>
    tool.result.view(fields, { ...config.settingsOf(operation.tenant), maxBytes: partBytes(config) })
  const previewed = previewOf(operation)
  const reported = tool.spec.report(reply, intentOf(operation), listed, previewed)
  const result = viewOf(reported)
  const expected = tool.spec.expects
    ? viewOf({ ...reported, ...tool.spec.expects(intentOf(operation), previewed) })
    : {}
  const { differences, paid } = compareResult(operation, result, expected)
  if (tool.kind === 'instant')
    return { result, differences, subject: subjectKey(tool.spec.subject(intentOf(operation)), operation) }
  const isAsReported = payment && !listed
  return {
    result,
    differences,
    payment: isAsReported ? { ...payment, paid: paid ?? payment.expected } : payment,
  }
}

/** A success counts whenever it arrives, even after the operation was settled as failed. */
export function isNewSuccess({ status }: Verdict, operation: Operation): boolean {
  const isSuccess = status === 'done' || status === 'accepted'
  if (!isSuccess || status === operation.status || operation.status === 'done') return false
  return isUnsettled(operation) || (isInDoubt(operation) && !isOverruled(status, operation))
}

/** A person who settled an outcome knew what the backend had said until then. */
export function isOverruled(status: Verdict['status'], { resolver, events }: Operation): boolean {
  return resolver !== undefined && events.some((event) => event.status === status)
}

/** Whether the books show more of its payment than the operation holds. */
export function hasNewPayment({ payment }: Verdict, operation: Operation): boolean {
  const known = ({ entries = [], lookAlikes = [] }: Partial<Payment> = {}): string =>
    JSON.stringify([entries, lookAlikes])
  return payment !== undefined && known(payment) !== known(operation.payment)
}

export function settle(
  source: EventSource,
  operation: Operation,
  { status, detail, payment = operation.payment, ...outcome }: Verdict,
): Operation {
  // A promise has counted since the day it was made, and does not count again when it is kept.
  if (operation.status === 'done' && payment && promisedIn(operation.payment) > 0) {
    const changed = advance(operation, eventOf(source, 'done', { detail }))
    const differences = payment.paid
      ? withLaterDifferences(operation, outcome.differences)
      : operation.differences
    return { ...changed, since: operation.since, differences, payment: { ...payment, wasPromised: true } }
  }
  if (operation.status !== 'failed' || status === 'failed')
    return advance(operation, eventOf(source, status, { detail }), {
      ...(status !== 'done' && { result: undefined }),
      ...(status === 'failed' && { isContradicted: undefined }),
      ...outcome,
      payment,
    })
  const event = eventOf(source, status, { detail: say.contradicted })
  const cleared = { failure: undefined, resolver: undefined }
  return advance(operation, event, { ...outcome, ...cleared, payment, isContradicted: true })
}

/** Other fields of a result, such as whether the payment waits, are meant to change when a promise is kept. */
function withLaterDifferences(operation: Operation, later: Difference[] = []): Difference[] | undefined {
  const shown = later.filter(({ field }) => field in previewOf(operation))
  const all = new Map([...(operation.differences ?? []), ...shown].map((each) => [each.field, each]))
  return all.size > 0 ? [...all.values()] : undefined
}

/** The preview that was agreed to last. */
export function previewOf({ approvedPreview, preview }: Operation): Json {
  return approvedPreview ?? preview ?? {}
}

/** A copy, so that a handler cannot change the record. */
export function intentOf({ intent }: Operation): Json {
  return structuredClone(intent) as Json
}
