import type { Controls } from '../controls/controls.js'
import type { Operation } from '../store/operation.js'
import { eventOf, type OperationContext, type Outcome } from './context.js'
import { claim } from './execute.js'
import { fingerprintOf } from './figures.js'
import { agreeTo, keepWaiting, type Agreement } from './pending-request.js'
import { twoApproverLimit } from './policy/budgets.js'

/** Runs a request as the approver, or records the first of two approvals. The caller has checked `whyNotDecider`. */
export function approve(
  context: OperationContext,
  request: Operation,
  agreement: Agreement,
): Promise<Outcome> {
  const { userId } = context.call.principal
  const { note } = agreement
  return agreeTo(context, request, agreement, {
    isDecided: ({ approver }) => approver !== undefined,
    async next(checked, { tool, controls, plan }) {
      const seen = fingerprintOf(plan.terms.preview)
      const first = standingApproval(checked, controls, seen)
      if (isLastApprover(userId, checked, controls, seen)) {
        const firstApproval = first?.by === userId ? undefined : first
        return claim(
          context,
          tool,
          { ...checked, firstApproval, approver: userId, confirmation: 'approved' },
          note,
        )
      }
      if (first) return undefined
      const event = eventOf(context, 'pending_approval', {
        detail: 'Approved. It waits for a second approver.',
        note,
      })
      return keepWaiting(checked, event, { firstApproval: { by: userId, seen } })
    },
  })
}

/** Whether this person's approval would run it. */
export function isLastApprover(
  userId: string,
  request: Operation,
  controls: Controls,
  seen: string,
): boolean {
  if (!twoApproverLimit(request.charge, controls.policies(request.tool))) return true
  const first = standingApproval(request, controls, seen)
  return first !== undefined && first.by !== userId
}

/** A first approval counts only for the figures that its approver saw, and while they are not switched off. */
function standingApproval(
  { firstApproval: first }: Operation,
  controls: Controls,
  seen: string,
): Operation['firstApproval'] {
  return first?.seen === seen && !controls.effective.disabled_users?.includes(first.by) ? first : undefined
}
