import type { ComponentChildren, VNode } from 'preact'
import type { Resource } from '../lib/use-resource.js'
import { t } from '../lib/i18n.js'
import { Notice } from './notice.js'

interface Props<Data> {
  resource: Resource<Data>
  children: (data: Data) => ComponentChildren
}

export function Loaded<Data>({ resource: { data, problem, reload }, children }: Props<Data>): VNode {
  return (
    <>
      {problem && (
        <Notice tone="bad" title={problem}>
          <button onClick={() => void reload()}>{t('Try again')}</button>
        </Notice>
      )}
      {data === undefined ? !problem && <Loading /> : children(data)}
    </>
  )
}

export function Loading(): VNode {
  return <p class="muted loading">{t('Loading…')}</p>
}
