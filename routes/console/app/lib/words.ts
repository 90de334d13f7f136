import type { Status, Waiting } from '../../../governance/answers.js'

export type Tone = 'good' | 'bad' | 'warn' | 'info' | 'plain'

export const STATUSES: Record<Status, { label: string; tone: Tone }> = {
  pending_approval: { label: 'Awaiting approval', tone: 'info' },
  unknown: { label: 'Unknown', tone: 'warn' },
  accepted: { label: 'Accepted', tone: 'info' },
  running: { label: 'Running', tone: 'info' },
  done: { label: 'Done', tone: 'good' },
  failed: { label: 'Failed', tone: 'bad' },
  rejected: { label: 'Rejected', tone: 'plain' },
  stale: { label: 'Stale', tone: 'plain' },
  withdrawn: { label: 'Withdrawn', tone: 'plain' },
  expired: { label: 'Expired', tone: 'plain' },
  preview: { label: 'Previewed', tone: 'plain' },
}

/** "order_refund" becomes "Order refund". */
export function labelOf(name: string): string {
  return name
    .replaceAll('_', ' ')
    .replace(/\b(?:id|sku|uri)(?=s?\b)/g, (short) => short.toUpperCase())
    .replace(/^./, (first) => first.toUpperCase())
}

/** "us/order/E1" becomes "order E1": everyone sees one tenant only. */
export function subjectName(subject: string): string {
  return subject.split('/').slice(1).join(' ')
}

export function countOf({ count, has_more }: Waiting): string {
  return has_more ? `${count}+` : String(count)
}

const UNITS = [
  ['day', 2 * 86_400, 86_400],
  ['hour', 3600, 3600],
  ['minute', 60, 60],
] as const

export function duration(seconds: number): string {
  const [unit, , size] = UNITS.find(([, from]) => seconds >= from) ?? ['second', 0, 1]
  const format = new Intl.NumberFormat('en', { style: 'unit', unit, unitDisplay: 'long' })
  return format.format(Math.round(seconds / size))
}
