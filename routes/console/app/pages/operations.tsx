import type { VNode } from 'preact'
import { Tabs } from '../components/links.js'
import { Page } from '../components/page.js'
import { Paged } from '../components/paged.js'
import { t } from '../lib/i18n.js'
import { href } from '../lib/router.js'
import type { Operation } from '../../../governance/answers.js'
import { STATUSES } from '../lib/terms.js'
import { OperationsTable } from '../operation/operations-table.js'

const FILTERS = [['', { label: t('All') }] as const, ...Object.entries(STATUSES)]

export function OperationsPage({ status = '' }: { status?: string }): VNode {
  const tabs = FILTERS.map(([name, { label }]) => ({
    label,
    url: href('/operations', { status: name }),
    isCurrent: name === status,
  }))
  return (
    <Page title={t('Operations')} lead={t('Every write, from its preview to its outcome.')}>
      <Tabs label={t('Status')} tabs={tabs} />
      <Paged<Operation> path="/operations" query={{ status }} empty={t('There are no such operations.')}>
        {(operations) => (
          <div class="card">
            <OperationsTable operations={operations} />
          </div>
        )}
      </Paged>
    </Page>
  )
}
