import type { VNode } from 'preact'
import { NoteField } from '../components/field.js'
import { Notice } from '../components/notice.js'
import { RelativeTime } from '../components/time.js'
import { Unverified } from '../components/value.js'
import { userLabel } from '../lib/display-names.js'
import { rich, t } from '../lib/i18n.js'
import { useOverview } from '../lib/overview.js'
import { isForOthers } from './routing.js'
import { isApprovable } from './use-figures.js'
import type { LiveOperation } from './use-operation.js'

/** What the viewer can do about a waiting request. */
export function ApprovalForm(props: LiveOperation): VNode {
  const { viewer, writes_enabled } = useOverview()
  const { user_id, needs_requester, may_decide, owner, routed_to, routed_until } = props.operation
  const isOwn = user_id === viewer.user_id
  const isOwner = owner === viewer.user_id
  return (
    <>
      <FirstApproval {...props} />
      {needs_requester && !isOwn && (
        <p class="muted">
          {t('It waits for {user} to confirm it, and needs no approver.', { user: userLabel(user_id) })}
        </p>
      )}
      {routed_to && routed_until && (
        <p class="muted">
          {rich('It waits for {users}, and passes to all approvers {time}.', {
            users: <strong>{routed_to.map((id) => userLabel(id)).join(', ')}</strong>,
            time: <RelativeTime at={routed_until} />,
          })}
        </p>
      )}
      {!writes_enabled && <p class="muted">{t('Writes are off, so it cannot run now.')}</p>}
      {isOwn && <RequesterButtons {...props} />}
      {may_decide && <ApproverButtons {...props} />}
      {isOwner && <p class="muted">{t('You own this agent, so another person must decide it.')}</p>}
      {!isOwn && !isOwner && !may_decide && !isForOthers(props.operation, viewer.user_id) && (
        <p class="muted">{t('Only an approver who may use this tool can decide it.')}</p>
      )}
    </>
  )
}

/** Only a check of the present figures tells whether it still counts. */
function FirstApproval({ figures }: LiveOperation): VNode | null {
  const first = figures.check.data?.first_approval
  if (!first) return null
  const user = userLabel(first.by)
  return (
    <Notice
      tone={first.counts ? 'info' : 'warn'}
      title={t(
        first.counts
          ? 'Approved by {user}. It waits for a second approver.'
          : 'The approval by {user} no longer counts.',
        { user },
      )}
    >
      {!first.counts && <p>{t('The figures have changed since, or that person may no longer approve.')}</p>}
      {first.note && <Unverified text={first.note.text} />}
    </Notice>
  )
}

function RequesterButtons({ operation, figures, isBusy, act }: LiveOperation): VNode {
  return (
    <div class="row apart">
      <p class={operation.needs_requester ? undefined : 'muted'}>
        {operation.needs_requester
          ? t('Your assistant asked for this in your name. Confirm it only if it is what you want.')
          : t('This is your own request, so another person must decide it.')}
      </p>
      <div class="row">
        <button disabled={isBusy} onClick={() => act({ verb: 'withdraw' })}>
          {t('Withdraw')}
        </button>
        {operation.needs_requester && isApprovable(figures) && (
          <button
            class="primary"
            disabled={isBusy || figures.isChecking}
            onClick={() => act({ verb: 'confirm' })}
          >
            {t('Confirm and run')}
          </button>
        )}
      </div>
    </div>
  )
}

/** Not a form element, so that Enter in the note can never approve. */
function ApproverButtons({ operation, figures, draft, isBusy, act }: LiveOperation): VNode {
  const { first_approval: first, needs_another_approver: isFirst } = figures.check.data ?? {}
  const { viewer } = useOverview()
  const hasApproved = first?.counts && first.by === viewer.user_id
  const note = draft.text.trim() || undefined
  const isPaused = operation.batch?.is_paused
  return (
    <div class="form-row">
      <NoteField label={t('Note for the requester (optional)')} value={draft.text} onInput={draft.set} />
      <div class="row">
        <button disabled={isBusy} onClick={() => act({ verb: 'reject', note })}>
          {t(isPaused ? 'Stop here' : 'Reject')}
        </button>
        {isApprovable(figures) && !(hasApproved && isFirst) && (
          <button
            // Another element for each meaning, so that a press that began on one cannot end on the other.
            key={isFirst ? 'first' : 'last'}
            class="primary"
            disabled={isBusy || figures.isChecking}
            onClick={() => act({ verb: 'approve', note, as_first: isFirst || undefined })}
          >
            {isFirst ? t('Approve as the first of two') : t(isPaused ? 'Resume' : 'Approve and run')}
          </button>
        )}
      </div>
    </div>
  )
}
