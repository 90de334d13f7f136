import type { VNode } from 'preact'
import { Notice, Problem } from '../components/notice.js'
import { t } from '../lib/i18n.js'
import { translate } from '../lib/labels.js'
import type { Changes } from './panel.js'

/** Why the last change was refused, or what to check about it. */
export function Feedback({ problem, warnings }: Changes): VNode {
  return (
    <>
      <Problem text={problem} />
      <Warnings title={t('Saved, with warnings')} warnings={warnings} />
    </>
  )
}

export function Warnings({ title, warnings }: { title: string; warnings: string[] }): VNode | null {
  if (warnings.length === 0) return null
  return (
    <Notice tone="warn" title={title} isAnswer>
      {warnings.map((warning) => (
        <p key={warning}>{translate(warning)}</p>
      ))}
    </Notice>
  )
}
