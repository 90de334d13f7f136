import type { VNode } from 'preact'
import { Page } from '../components/page.js'
import { t } from '../lib/i18n.js'
import { useIsAmong } from '../lib/overview.js'

export function ForAuditors({ title, children }: { title: string; children: VNode }): VNode {
  if (useIsAmong('auditors')) return children
  return (
    <Page title={title}>
      <p class="card empty">{t('Your role cannot open this page.')}</p>
    </Page>
  )
}
