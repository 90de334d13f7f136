import type { ComponentChildren, VNode } from 'preact'
import type { Tone } from '../lib/terms.js'

export interface TileProps {
  label: string
  tone?: Tone
  url?: string
}

export function Tile({
  label,
  tone,
  url,
  figure,
  children,
}: TileProps & { figure: string; children: ComponentChildren }): VNode {
  return (
    <a class={`card tile ${tone ?? ''}`} href={url}>
      <span>{label}</span> <strong>{figure}</strong> <span class="muted">{children}</span>
    </a>
  )
}
