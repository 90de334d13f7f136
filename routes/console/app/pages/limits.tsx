import type { VNode } from 'preact'
import { PageOfControls } from '../controls/page-of-controls.js'
import { duration } from '../lib/format.js'
import { t } from '../lib/i18n.js'
import { useOverview } from '../lib/overview.js'
import { ToolLimits } from '../limits/tool-limits.js'

export function LimitsPage({ level }: { level?: string }): VNode {
  const period = duration(useOverview().budget_window_seconds)
  return (
    <PageOfControls title={t('Limits')} path="/limits" level={level}>
      {(panel) => (
        <>
          <p>
            {t(
              'Within these limits a write runs without approval. A subject is the order, product or other record that it changes. Totals per subject and per person cover the last {period}. A currency that is not listed always needs approval.',
              { period },
            )}
          </p>
          {panel.domains
            .flatMap(({ tools }) => tools.filter(({ confirmation }) => confirmation !== 'none'))
            .toSorted((a, b) => b.risk.localeCompare(a.risk))
            .map((tool) => (
              <ToolLimits key={tool.name} panel={panel} tool={tool} />
            ))}
        </>
      )}
    </PageOfControls>
  )
}
