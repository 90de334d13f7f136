import type { VNode } from 'preact'
import { Badge, RiskBadge, StatusBadge } from '../components/badge.js'
import { OperationLink } from '../components/links.js'
import { Table } from '../components/table.js'
import { RelativeTime } from '../components/time.js'
import type { Operation } from '../../../governance/answers.js'
import { t } from '../lib/i18n.js'
import { labelOf, subjectName } from '../lib/labels.js'

export function OperationsTable({ operations }: { operations: Operation[] }): VNode {
  return (
    <Table
      rows={operations}
      keyOf={({ operation_id }) => operation_id}
      columns={{
        [t('Operation')]: ({ operation_id, tool, risk }) => (
          <>
            <RiskBadge risk={risk} /> <OperationLink id={operation_id}>{labelOf(tool)}</OperationLink>
          </>
        ),
        [t('Subject')]: subjectName,
        [t('Status')]: ({ status, contradicted }) => (
          <>
            <StatusBadge status={status} /> {contradicted && <Badge tone="bad">{t('Contradicted')}</Badge>}
          </>
        ),
        [t('Asked by')]: ({ user_id, client_id }) => (
          <>
            {user_id} <span class="muted">{t('through {client}', { client: client_id })}</span>
          </>
        ),
        [t('Started')]: ({ created_at }) => <RelativeTime at={created_at} />,
      }}
    />
  )
}
