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
      const { firstApproval: first } = checked
      if (isLastApprover(userId, checked, controls, seen)) {
        const firstApproval = first?.by !== userId && first?.seen === seen ? first : undefined
        return claim(
          context,
          tool,
          { ...checked, firstApproval, approver: userId, confirmation: 'approved' },
          note,
        )
      }
      if (first?.seen === seen) return undefined
      const event = eventOf(context, 'pending_approval', {
        detail: 'Approved. It waits for a second approver.',
        note,
      })
      return keepWaiting(checked, event, { firstApproval: { by: userId, seen } })
    },
  })
}

/** Whether this person's approval would run it. Two approvals count together only if both saw the same figures. */
export function isLastApprover(
  userId: string,
  { tool, charge, firstApproval }: Operation,
  controls: Controls,
  seen: string,
): boolean {
  if (!twoApproverLimit(charge, controls.policies(tool))) return true
  return firstApproval?.seen === seen && firstApproval.by !== userId
}
