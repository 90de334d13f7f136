import type { WritingTool } from '../catalog/tool.js'
import { shownKey } from '../core/call.js'
import { within } from '../core/deadline.js'
import { deliveryOf } from '../core/delivery.js'
import type { Message } from '../core/messages/message.js'
import { asRefusal, NotSent, type Refusal } from '../core/refusal.js'
import type { Operation } from '../store/operation.js'
import { say as batches } from './batch/messages.js'
import { isWaiting } from './batch/progress.js'
import { eventOf, noteOperation, type EventSource, type OperationContext } from './context.js'
import { say } from './messages.js'
import type { PlannedWrite } from './plan.js'
import { send, verdictOfError } from './send.js'
import { advance, backToPending } from './state-machine.js'
import { isNewSuccess, settle, type Verdict } from './verdict.js'

/** Takes the lease, and with it the lock and the budget. Only the call that stores this may `execute`. */
export function claim(
  source: EventSource,
  tool: WritingTool,
  operation: Operation,
  note?: string,
): Operation {
  const attempts = operation.attempts + 1
  const event = eventOf(source, 'running', { detail: whatIsSent(operation), note })
  const keySeconds = attempts > 1 ? operation.keySeconds : tool.spec.idempotencyKeySeconds
  return advance(operation, event, { attempts, keySeconds, expiresAt: event.at + source.config.ms.lease })
}

function whatIsSent({
  id: key,
  tool,
  subject,
  subjectVersion: version,
  attempts,
  batch,
}: Operation): Message {
  if (batch) return batches.starting({ count: batch.items.filter(isWaiting).length })
  const write = { tool, subject: shownKey(subject), key }
  if (version === undefined) return attempts > 0 ? say.resending(write) : say.sending(write)
  return (attempts > 0 ? say.resendingAtVersion : say.sendingAtVersion)({ ...write, version })
}

/**
 * Sends a claimed operation and stores the outcome. `plan` is the one that it was claimed with.
 * If an approved `request` cannot be sent, it waits again.
 */
export async function execute(
  context: OperationContext,
  tool: WritingTool,
  claimed: Operation,
  { plan, request }: { plan?: PlannedWrite; request?: Operation } = {},
): Promise<Operation> {
  const { call, audit, config } = context
  const { id: key, subjectVersion: version, approver, userId } = noteOperation(audit, claimed)
  audit.note({ sent: true })
  const write = { key, version, requester: approver && userId }

  let sending: Promise<Verdict> | undefined
  try {
    // Not the call's own signal: a client that hangs up must not cut a write short.
    const verdict = await within(
      config.ms.call,
      undefined,
      (signal) => (sending = send({ ...context, call: { ...call, signal } }, tool, claimed, write)),
    )
    return await storeVerdict(context, claimed, verdict)
  } catch (error) {
    sending?.then((verdict) => storeLateSuccess(context, claimed, verdict)).catch(() => {})
    const refusal = asRefusal(error)
    if (refusal.cause !== undefined) audit.logFailure(refusal)
    const delivery = deliveryOf({ write })
    const verdict = await verdictOfError(context, tool, claimed, { refusal, delivery, before: plan })
    if (!request || verdict.observed !== 'not_run' || !(refusal instanceof NotSent))
      return storeVerdict(context, claimed, verdict)
    noteOperation(audit, await returnToPending(context, claimed, request, refusal))
    throw refusal
  }
}

/** It never throws, because by now the write may have taken effect. */
async function storeVerdict(
  context: OperationContext,
  claimed: Operation,
  verdict: Verdict,
): Promise<Operation> {
  try {
    return await context.operations.transaction(async (tx) => {
      const stored = await tx.operation(claimed.id)
      // A failover can lose a claim that was acknowledged. The write was sent all the same.
      const operation = stored && stored.attempts > 0 ? stored : claimed
      const applies = holdsLease(claimed, operation) || isNewSuccess(verdict, operation)
      return applies ? tx.save(settle(context, operation, verdict)) : operation
    })
  } catch (error) {
    // The record keeps its lock and becomes unknown. A success is true whether or not it could be stored.
    context.audit.logFailure(error)
    return settle(context, claimed, isNewSuccess(verdict, claimed) ? verdict : { status: 'unknown' })
  }
}

/** A handler that ignores its deadline may succeed after the call has been answered. */
async function storeLateSuccess(
  context: OperationContext,
  claimed: Operation,
  verdict: Verdict,
): Promise<void> {
  const audit = context.audit.followUp()
  audit.note({ summary: say.answeredLate.text })
  noteOperation(audit, await storeVerdict({ ...context, audit }, claimed, verdict))
  audit.end()
}

function returnToPending(
  context: OperationContext,
  claimed: Operation,
  request: Operation,
  { wording: reason }: Refusal,
): Promise<Operation> {
  return context.operations.change(claimed.id, async (operation, tx) => {
    if (!holdsLease(claimed, operation)) return operation
    const event = eventOf(context, 'pending_approval', { detail: say.notSent({ reason }) })
    return tx.save(backToPending(operation, request, event))
  })
}

function holdsLease(claimed: Operation, operation: Operation): boolean {
  return operation.status === 'running' && operation.attempts === claimed.attempts
}
