import type { VNode } from 'preact'
import { dateTime, relativeTime } from '../lib/format.js'

export function Time({ at }: { at: string }): VNode {
  return (
    <time dateTime={at} title={at}>
      {dateTime(at)}
    </time>
  )
}

export function RelativeTime({ at }: { at: string }): VNode {
  return (
    <time dateTime={at} title={dateTime(at)}>
      {relativeTime(at)}
    </time>
  )
}
