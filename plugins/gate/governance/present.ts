// How a waiting request stands now, for the person who is about to decide it.
import { until } from '../../core/deadline.js'
import { approvalsOf } from '../../operations/approve.js'
import { say } from '../../operations/batch/messages.js'
import { fingerprintOf } from '../../operations/figures.js'
import { checkRequest, toolOf } from '../../operations/pending-request.js'
import { rejectionView } from '../../operations/response.js'
import { changeOfRequester, formerApproverOf } from '../../operations/staff-changes.js'
import type { Operation } from '../../store/operation.js'
import { untrusted, type UntrustedText } from './operation-view.js'
import { ById, visibleOperation } from './operations.js'
import { defineAction } from './request.js'

export const previewAgain = defineAction({
  summary: 'Preview a request again, against its subject as it is now',
  onlyReads: true,
  input: ById,
  async run(context, { id }) {
    const request = await visibleOperation(context, id)
    const controls = await context.overrides.current(request.tenant)
    const {
      figures,
      problem: misfit,
      hasMoved,
      rejections,
      subjectTotals,
    } = await checkRequest(context, request, controls)
    const problem =
      controls.whyNotAdmitted(request)?.wording ??
      (await changeOfRequester(context, toolOf(context, request), request)) ??
      misfit
    const seen = figures && fingerprintOf(figures)
    const formerApprover = await until(context.call.signal, () => formerApproverOf(context, request))
    const approvals = seen
      ? approvalsOf(
          context.call.principal.userId,
          { ...request, subjectTotals },
          { controls, seen, formerApprover },
        )
      : undefined
    const { text, view } = context.translator(request.tool)
    return {
      preview: view(figures?.preview),
      context: view(figures?.context),
      /** The context at the time of the request, once something has changed. */
      requested_context: hasMoved ? view(request.context) : undefined,
      problem: problem && text(problem),
      /** For a batch, in place of `is_unchanged` and `figures_moved`. */
      not_checked: request.batch && text(say.notChecked),
      is_unchanged: request.batch ? undefined : !problem && !hasMoved,
      /** The preview or the context is not as it was at the request. */
      figures_moved: request.batch ? undefined : hasMoved,
      /** Stands for `preview` and `context` in an approval. */
      seen,
      earlier_rejections: rejections.map(rejectionView),
      first_approval: firstApprovalOf(request, !misfit && approvals?.first !== undefined),
      /** The viewer's approval alone would not run it. */
      needs_another_approver: approvals?.isLast === false,
    }
  },
})

function firstApprovalOf(
  { firstApproval, events }: Operation,
  counts: boolean,
): { by: string; note?: UntrustedText; counts: boolean } | undefined {
  if (!firstApproval) return undefined
  const { by } = firstApproval
  const event = events.findLast((each) => each.status === 'pending_approval' && each.by === by)
  return { by, note: untrusted(event?.note), counts }
}
