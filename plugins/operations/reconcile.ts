import { parseSubjectKey, type Call } from '../call/call.js'
import { until } from '../call/deadline.js'
import { deliveryOf } from '../call/delivery.js'
import { safeText } from '../views/free-text.js'
import { ACCEPTED, alertIfContradicted, intentOf, isNews, settle, success, type Verdict } from './execute.js'
import { isInDoubt, type Operation } from './record.js'
import type { Turn, WritingTool } from './turn.js'

/** Asks the backend, as the caller, what became of an operation that is in doubt. Any other is returned as it is. */
export async function reconcile(turn: Turn, operation: Operation): Promise<Operation> {
  const tool = turn.catalog.tools.get(operation.tool)
  if (!isInDoubt(operation) || !tool || tool.kind === 'read') return operation
  const call = { ...turn.call, write: { key: operation.id } }
  const verdict = await ask(turn, call, tool, operation)
  // A tool that declares nothing keeps its resend for as long as it looks keys up with `lookUp`.
  const declared = tool.spec.idempotencyKeySeconds === undefined ? undefined : operation.keySeconds
  const keySeconds = declared ?? deliveryOf(call).keySeconds
  if (!verdict && keySeconds === operation.keySeconds) return operation

  const reconciled = await turn.book.change(operation.id, async (current, step) => {
    if (!verdict) return step.save({ ...current, keySeconds })
    // A resend may have started since the backend refused the write, and may yet succeed.
    const isSameQuestion = current.status === operation.status && current.attempts === operation.attempts
    const applies =
      verdict.status === 'failed' ? isSameQuestion && current.status !== 'failed' : isNews(verdict, current)
    return applies ? step.save(settle(turn, current, verdict)) : current
  })
  return alertIfContradicted(turn, reconciled)
}

async function ask(
  turn: Turn,
  call: Call,
  tool: WritingTool,
  operation: Operation,
): Promise<Verdict | undefined> {
  const delivery = deliveryOf(call)
  const intent = intentOf(operation)
  try {
    // The stored subject of an R1 write is masked until the write is known to be done.
    const subject =
      tool.kind === 'instant'
        ? { tenant: operation.tenant, ...tool.spec.subject(intent) }
        : parseSubjectKey(operation.subject)
    const finding = await until(call.signal, () =>
      tool.spec.reconcile?.(call, operation.id, { subject, intent }),
    )
    if (finding && 'done' in finding)
      return {
        detail: 'The backend has it as done.',
        ...success(turn, tool, operation, finding.done, delivery.isAccepted),
      }
    if (finding) {
      const message = safeText(finding.failed)
      const failure = { kind: 'rejected', code: 'BACKEND_REFUSED', message } as const
      return { status: 'failed', detail: `The backend has it as refused: ${message}`, failure }
    }
  } catch (error) {
    turn.visit.logFailure(error)
  }
  return delivery.isAccepted && ACCEPTED
}
