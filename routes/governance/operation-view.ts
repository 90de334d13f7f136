import { guaranteeOf } from '../../plugins/catalog/guarantee.js'
import { scrubArguments } from '../../plugins/core/views/scrub.js'
import { needsRequesterOnly } from '../../plugins/operations/policy/consent.js'
import { resendDeadline } from '../../plugins/operations/resend.js'
import { rejectionView, statusMessage } from '../../plugins/operations/response.js'
import { isReviewable } from '../../plugins/operations/review.js'
import type { Operation } from '../../plugins/store/operation.js'
import type { OperationSummary, Operation as OperationView, UntrustedText } from './answers.js'
import type { RouteContext } from './route.js'
import { totalsOf } from './spend.js'

export const time = (ms: number): string => new Date(ms).toISOString()

export function untrusted(text: string | undefined): UntrustedText | undefined {
  return text ? { untrusted: true, text } : undefined
}

export function summaryOf(operation: Operation): OperationSummary {
  return {
    operation_id: operation.id,
    status: operation.status,
    tool: operation.tool,
    risk: operation.risk,
    subject: operation.subject,
    user_id: operation.userId,
    client_id: operation.clientId,
    created_at: time(operation.createdAt),
    amount: totalsOf([operation])[0],
    contradicted: operation.isContradicted,
  }
}

/** An operation as people see it: masked like any view, and never with its intent or its token's hash. */
export function viewOf({ catalog, config, rights }: RouteContext, operation: Operation): OperationView {
  const { status, review } = operation
  const isOpen = status === 'preview' || status === 'pending_approval'
  const declared = catalog.tools.get(operation.tool)
  const tool = declared?.kind === 'read' ? undefined : declared
  const deadline = resendDeadline({ catalog, config }, operation)
  return {
    ...summaryOf(operation),
    message: statusMessage(operation),
    tenant: operation.tenant,
    expires_at: isOpen ? time(operation.expiresAt) : undefined,
    args: scrubArguments(operation.args, tool?.input, config.settingsOf(operation.tenant)),
    preview: operation.preview,
    approval_reasons: operation.approvalReasons,
    approved_preview: operation.approvedPreview,
    earlier_rejections: operation.rejections?.map(rejectionView) ?? [],
    guarantee: tool ? guaranteeOf(tool) : 'none',
    resend_until: deadline ? time(deadline) : undefined,
    repeat_of: operation.repeats?.id,
    confirmation: operation.confirmation,
    needs_requester: needsRequesterOnly(operation) || undefined,
    first_approver: operation.firstApproval?.by,
    approver: operation.approver,
    resolver: operation.resolver,
    result: operation.result,
    failure: operation.failure,
    review: review && { ...review, at: time(review.at), note: untrusted(review.note) },
    is_reviewable: isReviewable(operation),
    awaits_viewer: rights.isAwaitedBy(operation),
    may_decide: rights.whyNotDecider(operation) === undefined,
    may_reconcile: tool?.spec.reconcile !== undefined,
    timeline: operation.events.map(({ status, at, by, client_id, trace_id, detail, note }) => ({
      status,
      at: time(at),
      by,
      client_id,
      trace_id,
      detail,
      note: untrusted(note),
    })),
  }
}
