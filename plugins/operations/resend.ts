// Sending a write again, which is safe only while the backend is declared to ignore the second request.
import { Refusal } from '../call/refusal.js'
import type { WriteTool } from '../catalog/tool.js'
import type { Controls } from '../controls/controls.js'
import { policyReasons } from './assess.js'
import { draft } from './draft.js'
import { claim, execute } from './execute.js'
import { assertHardRules } from './hard-rules.js'
import type { Operation } from './record.js'
import type { Step } from './step.js'
import { isOwn, type Outcome, type Turn, type WritingTool } from './turn.js'

/** Each attempt adds events to the record, which must stay small. */
const MAX_ATTEMPTS = 20

/** Until when an operation can be resent. Undefined if it cannot be now. */
export function resendDeadline(
  { catalog, config }: Pick<Turn, 'catalog' | 'config'>,
  operation: Operation,
): number | undefined {
  const { status, attempts, events, keySeconds = 0 } = operation
  const tool = catalog.tools.get(operation.tool)
  if (status !== 'unknown' || attempts >= MAX_ATTEMPTS || !tool || tool.kind === 'read') return undefined
  const { at: sentAt = 0 } = events.find((event) => event.status === 'running') ?? {}
  // The request must also arrive before the backend forgets the key.
  const keyMs = Math.min(keySeconds, tool.spec.idempotencyKeySeconds ?? Infinity) * 1000 - config.ms.call
  // After this, the same R1 call is a new write.
  const deadline = sentAt + Math.min(keyMs, tool.kind === 'instant' ? config.ms.duplicate_call : Infinity)
  return config.clock() < deadline ? deadline : undefined
}

/** Resends an unknown operation if that is safe and today's switches and policy allow it. */
export async function resend(turn: Turn, tool: WritingTool, unknown: Operation): Promise<Outcome> {
  // What needed a second person is sent with that person's rights, so the requester cannot resend it.
  const maySend = unknown.approver === undefined || !isOwn(turn, unknown)
  if (!maySend || !resendDeadline(turn, unknown)) return { operation: unknown }

  // Planning can fail just because the first request has taken effect, so that alone stops nothing.
  const fresh =
    tool.kind === 'write' && tool.spec.budget !== 'money' && tool.spec.budget
      ? await draft(turn, tool, unknown.args).catch(() => undefined)
      : undefined
  let claimed: Operation | undefined
  try {
    claimed = await turn.book.change(unknown.id, async (operation, step) => {
      if (operation.attempts !== unknown.attempts || !resendDeadline(turn, operation)) return undefined
      const controls = await step.controls(operation.tenant)
      controls.assertAllows(tool, turn.call.principal, operation)
      if (fresh?.spend) assertHardRules(fresh.spend, controls.policies(tool.name), [])
      if (tool.kind === 'write' && !operation.approver)
        await assertNeedsNoApproval(turn, step, operation, { tool, controls })
      return claim(turn, step, tool, operation)
    })
  } catch (error) {
    if (error instanceof Refusal) return { operation: unknown, notResent: error.message }
    throw error
  }
  if (!claimed) return { operation: unknown }
  turn.visit.note({ phase: 'commit' })
  return { operation: await execute(turn, tool, claimed) }
}

async function assertNeedsNoApproval(
  { call: { principal } }: Turn,
  step: Step,
  operation: Operation,
  { tool, controls }: { tool: WriteTool; controls: Controls },
): Promise<void> {
  const consent = operation.confirmation === 'elicited' ? 'given' : 'unobtainable'
  const reasons = await policyReasons(step, operation, { tool, principal, controls, consent })
  if (reasons.length > 0)
    throw Refusal.rejected('NEEDS_APPROVAL', `It would need approval now. ${reasons.join(' ')}`)
}
