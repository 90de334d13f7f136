import type { VNode } from 'preact'
import { NoteField } from '../components/field.js'
import { t } from '../lib/i18n.js'
import { useOverview } from '../lib/overview.js'
import { isApprovable } from './use-figures.js'
import type { LiveOperation } from './use-operation.js'

interface Props extends LiveOperation {
  typed: string
  onType: (note: string) => void
}

/** Not a form element, so that Enter in the note can never approve. */
export function ApprovalForm({ operation, figures, isBusy, act, typed, onType }: Props): VNode {
  const { viewer, writes_enabled } = useOverview()
  const note = typed.trim() || undefined

  if (!operation.may_decide) {
    return (
      <p class="muted">
        {operation.user_id === viewer.user_id
          ? t('This is your own request, so another person must decide it.')
          : t('Only an approver who may use this tool can decide it.')}
      </p>
    )
  }
  return (
    <>
      {!writes_enabled && <p class="muted">{t('Writes are off, so it can be rejected but not approved.')}</p>}
      <div class="form-row">
        <NoteField label={t('Note for the requester (optional)')} value={typed} onInput={onType} />
        <div class="row">
          <button disabled={isBusy} onClick={() => act({ verb: 'reject', note })}>
            {t('Reject')}
          </button>
          {isApprovable(figures) && (
            <button class="primary" disabled={isBusy} onClick={() => act({ verb: 'approve', note })}>
              {t('Approve and run')}
            </button>
          )}
        </div>
      </div>
    </>
  )
}
