import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { Notice, Problem } from '../components/notice.js'
import { send } from '../lib/api.js'
import type { Verification } from '../../../governance/answers.js'
import { rich, t } from '../lib/i18n.js'
import { href } from '../lib/router.js'
import { useAction } from '../lib/use-action.js'

const PROBLEMS: Record<string, string> = {
  changed: t('It was changed.'),
  removed: t('It was removed.'),
  cut_off: t('The end of its chain was cut off.'),
}

export function Verifier(): VNode {
  const [found, setFound] = useState<Verification>()
  const { run, isBusy, problem } = useAction()

  function verify(): void {
    run(async () => {
      setFound(undefined)
      setFound(await send<Verification>('POST', '/audit/verify', {}))
    })
  }
  return (
    <>
      <div class="row">
        <button aria-disabled={isBusy} onClick={verify}>
          {t('Verify the hash chain')}
        </button>
        <p class="muted">{t('Finds a stored row that was changed, removed or cut off.')}</p>
      </div>
      <Problem text={problem} />
      {found && <Finding {...found} />}
    </>
  )
}

/** A row's id starts with its time, in hexadecimal milliseconds. */
function timeOfRow(id: string): string {
  return new Date(Number.parseInt(id, 16)).toJSON()
}

function Finding({ rows_checked, first_bad }: Verification): VNode {
  if (!first_bad)
    return (
      <Notice tone="good" title={t('The chain is intact. Rows checked: {count}.', { count: rows_checked })} />
    )
  return (
    <Notice tone="bad" title={t('The chain is broken.')}>
      <p>
        {rich('The first bad row is {row}.', {
          row: (
            <a href={href('/audit', { q: first_bad.id })}>
              <code>{first_bad.id}</code>
            </a>
          ),
        })}{' '}
        {PROBLEMS[first_bad.problem]}
      </p>
      <a href={href('/audit', { to: timeOfRow(first_bad.id) })}>{t('Show the rows up to that moment')}</a>
    </Notice>
  )
}
