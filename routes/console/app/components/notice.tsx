import type { ComponentChildren, VNode } from 'preact'
import type { Tone } from '../lib/terms.js'

interface Props {
  tone: Tone
  title: string
  /** Scrolls to it when it appears, for the answer to something that the viewer did. */
  isAnswer?: boolean
  children?: ComponentChildren
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' })
}

export function Notice({ tone, title, isAnswer, children }: Props): VNode {
  return (
    <div
      class={`notice ${tone}`}
      role={tone === 'bad' || tone === 'warn' ? 'alert' : 'status'}
      ref={isAnswer ? reveal : undefined}
    >
      <strong>{title}</strong>
      {children}
    </div>
  )
}

/** Why something that the viewer did has failed. */
export function Problem({ text }: { text?: string }): VNode | null {
  return text ? <Notice tone="bad" title={text} isAnswer /> : null
}
