import type { ComponentChildren, VNode } from 'preact'
import { Card } from '../components/page.js'
import { t } from '../lib/i18n.js'
import { CONFIRMATIONS, GUARANTEES, RISKS, type Term } from '../lib/terms.js'

export function Glossary(): VNode {
  const tiers = Object.entries(RISKS).map(([label, meaning]) => ({ label, meaning }))
  return (
    <Card title={t('What the terms mean')}>
      <Terms terms={tiers}>{t('Tiers')}</Terms>
      <Terms terms={Object.values(CONFIRMATIONS)}>{t('Confirmation')}</Terms>
      <Terms terms={Object.values(GUARANTEES)}>{t('If an answer is lost')}</Terms>
    </Card>
  )
}

function Terms({ terms, children }: { terms: Term[]; children: ComponentChildren }): VNode {
  return (
    <div class="stack">
      <h3>{children}</h3>
      <dl class="fields terms">
        {terms.map(({ label, meaning }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </div>
  )
}
