import { guaranteeOf } from '../../plugins/catalog/guarantee.js'
import { scrubArguments } from '../../plugins/core/views/scrub.js'
import { resendDeadline } from '../../plugins/operations/resend.js'
import { rejectionView, statusMessage } from '../../plugins/operations/response.js'
import type { Operation } from '../../plugins/store/operation.js'
import type { Operation as OperationView } from './answers.js'
import type { RouteContext } from './route.js'

const time = (ms: number): string => new Date(ms).toISOString()

/** An operation as people see it: masked like any view, and never with its intent or its token's hash. */
export function viewOf({ catalog, config, rights }: RouteContext, operation: Operation): OperationView {
  const { status, tool } = operation
  const isOpen = status === 'preview' || status === 'pending_approval'
  const declared = catalog.tools.get(tool)
  const deadline = resendDeadline({ catalog, config }, operation)
  return {
    operation_id: operation.id,
    status,
    message: statusMessage(operation),
    tool,
    risk: operation.risk,
    subject: operation.subject,
    tenant: operation.tenant,
    user_id: operation.userId,
    client_id: operation.clientId,
    created_at: time(operation.createdAt),
    expires_at: isOpen ? time(operation.expiresAt) : undefined,
    args: scrubArguments(operation.args, declared?.input),
    preview: operation.preview,
    approval_reasons: operation.approvalReasons,
    approved_preview: operation.approvedPreview,
    earlier_rejections: operation.rejections?.map(rejectionView) ?? [],
    guarantee: declared && declared.kind !== 'read' ? guaranteeOf(declared) : 'none',
    resend_until: deadline ? time(deadline) : undefined,
    contradicted: operation.isContradicted,
    repeat_of: operation.repeats?.id,
    confirmation: operation.confirmation,
    approver: operation.approver,
    resolver: operation.resolver,
    result: operation.result,
    failure: operation.failure,
    may_decide: rights.whyNotDecider(operation) === undefined,
    may_reconcile:
      declared !== undefined && declared.kind !== 'read' && declared.spec.reconcile !== undefined,
    timeline: operation.events.map(({ status, at, by, client_id, trace_id, detail, note }) => ({
      status,
      at: time(at),
      by,
      client_id,
      trace_id,
      detail,
      note: note ? { untrusted: true, text: note } : undefined,
    })),
  }
}
