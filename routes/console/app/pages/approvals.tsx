import type { VNode } from 'preact'
import { Page } from '../components/page.js'
import { Paged } from '../components/paged.js'
import { t } from '../lib/i18n.js'
import { href } from '../lib/router.js'
import type { Operation } from '../../../governance/answers.js'
import { OperationCard } from '../operation/operation-card.js'
import { useOperation } from '../operation/use-operation.js'

// Few at a time, because each request loads its subject from a backend.
const QUERY = { status: 'pending_approval', limit: '10' }

export function ApprovalsPage(): VNode {
  return (
    <Page
      title={t('Approvals')}
      lead={t('An approved request runs at once, with your credentials.')}
      actions={
        <a class="button" href={href('/approvals')}>
          {t('Refresh')}
        </a>
      }
    >
      <Paged<Operation> path="/operations" query={QUERY} empty={t('Nothing awaits approval.')}>
        {(requests) => requests.map((request) => <Request key={request.operation_id} loaded={request} />)}
      </Paged>
    </Page>
  )
}

function Request({ loaded }: { loaded: Operation }): VNode {
  return <OperationCard {...useOperation(loaded)} />
}
