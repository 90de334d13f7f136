import type { Json } from '../../../schemas/shape.js'
import { canBeAsked, guaranteeOf, type Guarantee } from '../../catalog/guarantee.js'
import { labelledArguments } from '../../catalog/labels.js'
import { shownKey } from '../../core/call.js'
import { english } from '../../core/messages/message.js'
import type { Translator } from '../../core/messages/translator.js'
import type { Risk } from '../../core/risk.js'
import { scrubArguments } from '../../core/views/scrub.js'
import { isOwn } from '../../operations/context.js'
import { differencesIn } from '../../operations/differences.js'
import { isInDoubt } from '../../operations/doubt.js'
import { needsRequesterOnly, waitedForRequester } from '../../operations/policy/consent.js'
import { resendDeadline } from '../../operations/resend.js'
import { rejectionView, statusMessage } from '../../operations/response.js'
import { isReviewable } from '../../operations/review.js'
import { suppliedValues } from '../../operations/shown-arguments.js'
import { isOpen } from '../../operations/state-machine.js'
import {
  impersonatorsOf,
  routedTo,
  reviewsOf,
  type Difference,
  type Operation,
  type OperationEvent,
  type Review,
  type Status,
} from '../../store/operation.js'
import { batchViewOf, type BatchView } from './batch-view.js'
import type { GovernanceContext } from './request.js'
import { amountOf, shownAmountOf, type Amount } from './spend.js'

export interface UntrustedText {
  untrusted: true
  text: string
}

export interface OperationSummary {
  operation_id: string
  status: Status
  tool: string
  risk: Risk
  subject: string
  user_id: string
  client_id: string
  /** Who answers for the unattended agent that asked. */
  owner?: string
  created_at: string
  /** The money that it moved if it is done, and else what it asked for. */
  amount?: Amount
  /** The backend reported success after it had been settled as failed. */
  contradicted?: true
}

interface EventView {
  status: Status
  at: string
  by?: string
  /** Who was signed in as `by`. */
  impersonator?: string
  client_id?: string
  trace_id?: string
  detail?: string
  note?: UntrustedText
  /** At this step it waited for its requester's own confirmation, and not for an approver. */
  needs_requester?: true
}

interface ReviewView {
  verdict: Review['verdict']
  by: string
  at: string
  note?: UntrustedText
}

/** An operation as people see it: masked like any view, and never with its intent or its token's hash. */
export interface OperationView extends OperationSummary {
  message: string
  tenant: string
  /** Those who previewed or confirmed it while signed in as its requester. */
  impersonators?: string[]
  expires_at?: string
  args: Json
  /** For its requester, while it is open: the arguments that a mask hides, as they will be sent. */
  supplied?: Json
  /** What the requester was shown. */
  preview?: Json
  /** What the approver was shown, if that was different. */
  approved_preview?: Json
  /** What it would have done instead, if it was closed as stale. */
  stale_preview?: Json
  approval_reasons: string[]
  earlier_rejections: ReturnType<typeof rejectionView>[]
  guarantee: Guarantee
  /** Present while it is safe to send it again. */
  resend_until?: string
  repeat_of?: string
  confirmation?: string
  /** The requester's own confirmation is all that it needs. */
  needs_requester?: true
  /** Only they may decide it, until it passes to the whole role at `routed_until`. */
  routed_to?: string[]
  routed_until?: string
  first_approver?: string
  approver?: string
  resolver?: string
  result?: Json
  failure?: { code: string; message: string }
  /** Of a write that did not succeed: no handler ran it, or its subject was loaded again and had changed or not. */
  observed?: Operation['observed']
  /** It was open when the store lost data, so it may have run. */
  is_void?: true
  /** The money that is known to have left. */
  paid?: Amount
  /** Where its result is not what its preview said. */
  differences: Difference[]
  /** New payments that the backend lists, and that may be this write's. */
  look_alikes: (Amount & { id: string; state: string; at?: string })[]
  /** The latest flag that is still open, or else the latest review. */
  review?: ReviewView
  /** Oldest first. */
  reviews: ReviewView[]
  is_reviewable: boolean
  /** It waits, and the viewer is one who should decide it next. */
  awaits_viewer: boolean
  may_decide: boolean
  may_reveal: boolean
  may_resolve: boolean
  /** Whether more can be learnt by asking its backend. */
  may_reconcile: boolean
  timeline: EventView[]
  /** If it stands for many writes. */
  batch?: BatchView
  /** The batch that it is an item of. */
  batch_id?: string
}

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
    subject: shownKey(operation.subject),
    user_id: operation.userId,
    client_id: operation.clientId,
    owner: operation.owner,
    created_at: time(operation.createdAt),
    amount: shownAmountOf(operation),
    contradicted: operation.isContradicted,
  }
}

export function viewOf(
  { catalog, config, rights, translator, call: { principal } }: GovernanceContext,
  operation: Operation,
): OperationView {
  const { status, review, failure } = operation
  const { text, view } = translator(operation.tool)
  const declared = catalog.tools.get(operation.tool)
  const tool = declared?.kind === 'read' ? undefined : declared
  const deadline = resendDeadline({ catalog, config }, operation)
  const settings = config.settingsOf(operation.tenant)
  const routed = routedTo(operation, config.clock())
  const impersonators = impersonatorsOf(operation)
  const isRequester = isOwn(principal, operation) && !principal.impersonator
  return {
    ...summaryOf(operation),
    message: english(statusMessage(operation)),
    tenant: operation.tenant,
    impersonators: impersonators.length > 0 ? impersonators : undefined,
    expires_at: isOpen(operation) ? time(operation.expiresAt) : undefined,
    args: labelledArguments(scrubArguments(operation.args, tool?.input, settings), tool?.input, {
      text,
      view,
    }),
    supplied:
      isOpen(operation) && isRequester && tool?.kind === 'write'
        ? suppliedValues(tool, operation.args, settings)
        : undefined,
    preview: view(operation.preview),
    approval_reasons: operation.approvalReasons.map(text),
    approved_preview: view(operation.approvedPreview),
    stale_preview: view(operation.stalePreview),
    earlier_rejections: operation.rejections?.map(rejectionView) ?? [],
    guarantee: tool ? guaranteeOf(tool) : 'none',
    resend_until: deadline ? time(deadline) : undefined,
    repeat_of: operation.repeats?.id,
    confirmation: operation.confirmation,
    needs_requester: needsRequesterOnly(operation) || undefined,
    routed_to: routed,
    routed_until: routed && operation.routing && time(operation.routing.until),
    first_approver: operation.firstApproval?.by,
    approver: operation.approver,
    resolver: operation.resolver,
    result: view(operation.result),
    failure: failure && { ...failure, message: text(failure.message) },
    observed: operation.observed,
    is_void: operation.isVoid,
    paid: operation.payment?.paid === undefined ? undefined : amountOf(operation, operation.payment.paid),
    differences: differencesIn(operation),
    look_alikes: (operation.payment?.lookAlikes ?? []).map(({ id, amount, state, at }) => ({
      id,
      ...amountOf(operation, amount),
      state,
      at: at ? time(at) : undefined,
    })),
    review: review && reviewView(review),
    reviews: reviewsOf(operation).map(reviewView),
    is_reviewable: isReviewable(operation),
    awaits_viewer: rights.isAwaitedBy(operation),
    may_decide: rights.whyNotDecider(operation) === undefined,
    may_reveal: status === 'pending_approval' && rights.whyNotDecider(operation) === undefined,
    may_resolve: !operation.batch && rights.whyNotResolver(operation) === undefined,
    may_reconcile: isInDoubt(operation) && tool !== undefined && canBeAsked(tool),
    batch: batchViewOf(operation, translator(operation.tool)),
    batch_id: operation.batchId,
    timeline: operation.events.map((event) => eventView(operation, event, text)),
  }
}

function reviewView({ verdict, by, at, note }: Review): ReviewView {
  return { verdict, by, at: time(at), note: untrusted(note) }
}

function eventView(operation: Operation, event: OperationEvent, text: Translator['text']): EventView {
  const { status, at, by, impersonator, client_id, trace_id, detail, note } = event
  return {
    status,
    at: time(at),
    by,
    impersonator,
    client_id,
    trace_id,
    detail: detail && text(detail),
    note: untrusted(note),
    needs_requester: waitedForRequester(operation, event) || undefined,
  }
}
