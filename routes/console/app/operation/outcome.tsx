import type { VNode } from 'preact'
import { Notice } from '../components/notice.js'
import type { Operation, Status } from '../../../governance/answers.js'
import { STATUSES } from '../lib/words.js'

const HEADLINES: Record<Status, string> = {
  preview: 'Previewed, and not confirmed. Nothing has changed.',
  pending_approval: 'Awaiting approval. Nothing has changed.',
  accepted: 'The backend has accepted it and has not finished it.',
  running: 'Running. The outcome will appear here.',
  done: 'Done.',
  failed: 'Failed. Nothing was changed.',
  unknown: 'Outcome unknown. Do not repeat it by hand.',
  rejected: 'Rejected. Nothing was changed.',
  withdrawn: 'Withdrawn. Nothing was changed.',
  expired: 'Expired. Nothing was changed.',
  stale: 'Closed as stale. Nothing was changed.',
}

const UNKNOWN = 'It was sent, and may have taken effect. Its subject stays locked until it is settled.'

export function Outcome({ operation }: { operation: Operation }): VNode {
  const { status, approver, resolver, failure, timeline } = operation
  const { by, detail } = timeline.at(-1) ?? {}
  const explanation = [
    approver && `Approved by ${approver}.`,
    status === 'rejected' && `Decided by ${by}.`,
    resolver ? `Settled by hand by ${resolver}.` : (detail ?? failure?.message),
    status === 'unknown' && UNKNOWN,
  ].filter(Boolean)

  return (
    <Notice key={status} tone={STATUSES[status].tone} title={HEADLINES[status]}>
      {explanation.length > 0 && <p>{explanation.join(' ')}</p>}
    </Notice>
  )
}
