import type { WritingTool } from '../catalog/tool.js'
import { parseSubjectKey, type Call } from '../core/call.js'
import { until } from '../core/deadline.js'
import { deliveryOf } from '../core/delivery.js'
import { safeText } from '../core/views/free-text.js'
import type { Operation } from '../store/operation.js'
import type { EventSource, OperationContext } from './context.js'
import { isInDoubt } from './state-machine.js'
import { ACCEPTED, intentOf, isNewSuccess, settle, verdictOfReply, type Verdict } from './verdict.js'

/** Asks the backend, as the caller, what became of an operation that is in doubt. Any other is returned as it is. */
export async function reconcile(
  context: OperationContext,
  operation: Operation,
  onFailure?: (error: unknown) => void,
): Promise<Operation> {
  const tool = context.catalog.tools.get(operation.tool)
  if (!isInDoubt(operation) || !tool || tool.kind === 'read') return operation
  const call = { ...context.call, write: { key: operation.id } }
  const verdict = await ask(context, call, tool, operation, onFailure)
  // A tool that declares nothing keeps its resend for as long as it looks keys up with `lookUp`.
  const declared = tool.spec.idempotencyKeySeconds === undefined ? undefined : operation.keySeconds
  const keySeconds = declared ?? deliveryOf(call).keySeconds
  if (!verdict && keySeconds === operation.keySeconds) return operation

  return context.operations.change(operation.id, async (current, tx) => {
    if (!verdict) return tx.save({ ...current, keySeconds })
    // A resend may have started since the backend refused the write, and may yet succeed.
    const isSameQuestion = current.status === operation.status && current.attempts === operation.attempts
    const applies =
      verdict.status === 'failed'
        ? isSameQuestion && current.status !== 'failed'
        : isNewSuccess(verdict, current)
    return applies ? tx.save(settle(context, current, verdict)) : current
  })
}

async function ask(
  context: EventSource,
  call: Call,
  tool: WritingTool,
  operation: Operation,
  onFailure?: (error: unknown) => void,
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
        ...verdictOfReply(context, tool, operation, finding.done, delivery),
      }
    if (finding) {
      const message = safeText(finding.failed)
      const failure = { kind: 'rejected', code: 'BACKEND_REFUSED', message } as const
      return { status: 'failed', detail: `The backend has it as refused: ${message}`, failure }
    }
  } catch (error) {
    context.audit.logFailure(error)
    onFailure?.(error)
  }
  return delivery.isAccepted && ACCEPTED
}
