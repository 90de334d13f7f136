// Asks the backend what became of a write: first the tool's `reconcile`, then the subject's books.
import type { WriteTool, WritingTool } from '../catalog/tool.js'
import { parseSubjectKey } from '../core/call.js'
import { until } from '../core/deadline.js'
import { deliveryOf } from '../core/delivery.js'
import { sentences } from '../core/messages/message.js'
import { assertNoRefusal } from '../core/refusal-in-reply.js'
import { Refusal } from '../core/refusal.js'
import { safeText } from '../core/views/free-text.js'
import type { Operation } from '../store/operation.js'
import type { OperationContext } from './context.js'
import { awaitsPayout } from './doubt.js'
import { say } from './messages.js'
import { hasState } from './payouts.js'
import { isAsItWasSent, planAgain } from './read-back.js'
import {
  ACCEPTED,
  failed,
  intentOf,
  paymentIn,
  previewOf,
  verdictOfSuccess,
  type Verdict,
} from './verdict.js'

/** Gives what is known now, which may be the status that the operation has already. It never throws. */
export async function inquire(
  context: OperationContext,
  tool: WritingTool,
  operation: Operation,
  onFailure?: (error: unknown) => void,
): Promise<Verdict> {
  const noAnswer = (error: unknown): undefined => {
    context.audit.logFailure(error)
    onFailure?.(error)
  }
  const asBefore = { status: operation.status, payment: operation.payment } as Verdict
  const answer =
    operation.status === 'done' ? undefined : await askTool(context, tool, operation).catch(noAnswer)
  const told = { ...asBefore, ...answer }
  const isComplete = told.observed === 'not_run' || (answer?.status === 'done' && !awaitsPayout(told))
  if (isComplete || tool.kind !== 'write' || !tool.spec.payouts) return told

  // A service that replays its first answer would show a payment as pending, or as refused, for ever.
  const shown = await readBooks(context, tool, operation, told).catch(noAnswer)
  return shown ?? (told.status === 'failed' ? asBefore : told)
}

async function askTool(
  context: OperationContext,
  tool: WritingTool,
  operation: Operation,
): Promise<Verdict | undefined> {
  const call = { ...context.call, write: { key: operation.id } }
  const intent = intentOf(operation)
  // The stored subject of an R1 write is masked until the write is known to be done.
  const subject =
    tool.kind === 'instant'
      ? { tenant: operation.tenant, ...tool.spec.subject(intent) }
      : parseSubjectKey(operation.subject)
  const finding = await until(call.signal, () =>
    tool.spec.reconcile?.(call, operation.id, { subject, intent }),
  )
  const { isAccepted, isRefused, isTurnedAway } = deliveryOf(call)
  if (!finding) return isAccepted && ACCEPTED
  if ('failed' in finding) {
    const refusal = Refusal.rejected('BACKEND_REFUSED', safeText(finding.failed))
    if (isTurnedAway) return { ...refused(refusal), observed: 'not_run' }
    if (isRefused) return repeatedRefusal(context, tool, operation, refusal)
    // An adapter's own look-up may only repeat the refusal too. An order that is now cancelled speaks against it.
    const looksDone =
      operation.observed === 'changed' &&
      tool.kind === 'write' &&
      !(await planAgain(context, tool, operation.args))
    return looksDone ? undefined : refused(refusal)
  }
  try {
    assertNoRefusal(finding.done)
    const payment = await paymentIn(context, tool, operation, finding.done, 'finding')
    return verdictOfRecord(context, tool, operation, { reply: finding.done, payment, isAccepted })
  } catch (error) {
    if (error instanceof Refusal) return repeatedRefusal(context, tool, operation, error)
    throw error
  }
}

function refused(refusal: Refusal): Verdict {
  return { ...failed(refusal), detail: say.foundRefused({ reason: refusal.wording }) }
}

/** The write's first answer, given again, is still only a claim. It does not explain why the subject changed. */
async function repeatedRefusal(
  context: OperationContext,
  tool: WritingTool,
  operation: Operation,
  refusal: Refusal,
): Promise<Verdict | undefined> {
  if (operation.observed === 'changed') return undefined
  const isUnchecked = tool.kind === 'write' && operation.status === 'unknown'
  if (!isUnchecked || (await isAsItWasSent(context, tool, operation))) return refused(refusal)
  const detail = sentences(refusal.wording, say.changedDespiteRefusal)
  return { status: 'unknown', observed: 'changed', detail }
}

async function readBooks(
  context: OperationContext,
  tool: WriteTool,
  operation: Operation,
  told: Verdict,
): Promise<Verdict> {
  const { call } = context
  const subject = await until(call.signal, () => tool.spec.load(call, structuredClone(operation.args)))
  const hasSucceeded = told.status === 'done' || told.status === 'accepted'
  const source = hasSucceeded ? 'success' : operation.observed === 'changed' ? 'refusal' : 'silence'
  const payment = await paymentIn(context, tool, { ...operation, payment: told.payment }, subject, source)
  const { entries = [], lookAlikes = [], isPart } = payment ?? {}
  const write = { key: operation.id, intent: intentOf(operation), preview: previewOf(operation) }
  const found = tool.spec.findWrite?.(subject, write)
  // A payment of its own proves a write that does nothing else.
  const isShown = entries.length > 0 && (hasSucceeded || !isPart)
  const hasLostGuess = operation.payment?.isGuess && entries.length === 0 && lookAlikes.length > 1
  if (isShown || hasLostGuess || (found !== undefined && !hasSucceeded))
    return verdictOfRecord(context, tool, operation, { reply: found ?? subject, payment })
  const mayHavePaid = ![...entries, ...lookAlikes].every(hasState('failed'))
  if (told.status === 'failed' && mayHavePaid) return { status: operation.status, payment } as Verdict
  return { ...told, payment }
}

/** The backend has the write, so it is done even if no result can be made of the record. */
function verdictOfRecord(...record: Parameters<typeof verdictOfSuccess>): Verdict {
  const [{ audit }, , , { payment }] = record
  try {
    return { detail: say.foundDone, ...verdictOfSuccess(...record) }
  } catch (error) {
    if (error instanceof Refusal) throw error
    audit.logFailure(error)
    return { status: 'done', detail: say.unusableReply, payment }
  }
}
