import type { Controls } from '../controls/controls.js'
import { until } from '../core/deadline.js'
import { Refusal } from '../core/refusal.js'
import type { Operation } from '../store/operation.js'
import { twoApproverLimitOfBatch } from './batch/rules.js'
import { eventOf, type OperationContext, type Outcome } from './context.js'
import { claim } from './execute.js'
import { fingerprintOf } from './figures.js'
import { withFreshPlan } from './fresh-plan.js'
import { say } from './messages.js'
import {
  assertPending,
  carryOut,
  keepWaiting,
  recheck,
  toolOf,
  type Agreement,
  type Rechecked,
} from './pending-request.js'
import { twoApproverLimit } from './policy/budgets.js'
import { replay } from './replay.js'
import type { OperationTransaction } from './repository.js'
import { assertRequesterUnchanged, formerApproverOf } from './staff-changes.js'

export interface Approval extends Agreement {
  /** It is meant as the first of two, so it must not send anything. */
  asFirst?: boolean
}

/** Runs a request as the approver, or records the first of two approvals. The caller has checked `whyNotDecider`. */
export async function approve(
  context: OperationContext,
  request: Operation,
  approval: Approval,
): Promise<Outcome> {
  const tool = toolOf(context, request)
  if (request.approver && !approval.asFirst) return replay(context, tool, request)
  assertPending(request)
  // It stays waiting, as a ban can be lifted.
  await assertRequesterUnchanged(context, tool, request)
  const formerApprover = await until(context.call.signal, () => formerApproverOf(context, request))

  const outcome = await withFreshPlan(context, tool, request, async (operation, tx, fresh) => {
    if (operation.approver && !approval.asFirst) return { operation, replayed: true }
    const rechecked = await recheck(context, tx, operation, fresh, approval)
    if ('stale' in rechecked) return { operation: await tx.save(rechecked.stale) }
    return (
      (await addApproval(context, tx, rechecked, approval, formerApprover)) ?? { operation, replayed: true }
    )
  })
  return carryOut(context, outcome, request)
}

/** Claims the write, or leaves it to wait for a second approver. Undefined if this person has approved it already. */
async function addApproval(
  context: OperationContext,
  tx: OperationTransaction,
  { request, tool, controls, plan }: Rechecked,
  { note, asFirst }: Approval,
  formerApprover: string | undefined,
): Promise<Outcome | undefined> {
  const { userId } = context.call.principal
  const seen = fingerprintOf(plan.terms)
  const { first, isLast } = approvalsOf(userId, request, { controls, seen, formerApprover })
  if (isLast) {
    if (asFirst) throw Refusal.rejected('NOT_FIRST_APPROVAL', say.notFirstApproval)
    const firstApproval = first?.by === userId ? undefined : first
    const approved: Operation = { ...request, firstApproval, approver: userId, confirmation: 'approved' }
    return { operation: await tx.save(claim(context, tool, approved, note)) }
  }
  if (first) return undefined
  const event = eventOf(context, 'pending_approval', { detail: say.approvedOnce, note })
  return { operation: await tx.save(keepWaiting(request, event, { firstApproval: { by: userId, seen } })) }
}

/** What a first approval is measured against. */
interface Present {
  controls: Controls
  seen: string
  formerApprover: string | undefined
}

/** The first approval, if it still counts, and whether this person's approval would run the request. */
export function approvalsOf(
  userId: string,
  request: Operation,
  present: Present,
): { first: Operation['firstApproval']; isLast: boolean } {
  const { controls } = present
  const first = standingApproval(request, present)
  const limit = request.batch
    ? twoApproverLimitOfBatch(request.batch, controls)
    : twoApproverLimit(request, controls.policies(request.tool))
  const needsTwo = limit !== undefined
  return { first, isLast: !needsTwo || (first !== undefined && first.by !== userId) }
}

/** A first approval counts only for the figures that its approver saw, and while they may still approve. */
function standingApproval(
  { firstApproval: first }: Operation,
  { controls, seen, formerApprover }: Present,
): Operation['firstApproval'] {
  if (first?.seen !== seen || first.by === formerApprover) return undefined
  return controls.hasSwitchedOff('disabled_users', first.by) ? undefined : first
}
