// A period of whole days in the viewer's time zone.
import type { VNode } from 'preact'
import type { Period } from '../../../governance/answers.js'
import { dateTime, localIso } from '../lib/format.js'
import { t } from '../lib/i18n.js'
import { Field } from './field.js'
import { Notice } from './notice.js'

interface Days {
  from?: string
  to?: string
}

const DAY_MS = 86_400_000

export function lastWeek(): Days {
  const daysAgo = (count: number): string => localIso(new Date(Date.now() - count * DAY_MS)).slice(0, 10)
  return { from: daysAgo(7), to: daysAgo(0) }
}

/** From the start of the first day to the end of the last, as the API takes it. */
export function periodOf({ from, to }: Days): Days {
  const instant = (day: string | undefined, time: string): string | undefined =>
    new Date(`${day}T${time}`).toJSON() ?? day
  return { from: instant(from, '00:00'), to: instant(to, '23:59:59.999') }
}

export function PeriodFields({ days }: { days: Days }): VNode {
  return (
    <>
      <Field label={t('From')}>
        <input type="date" name="from" required defaultValue={days.from} />
      </Field>
      <Field label={t('To')}>
        <input type="date" name="to" required defaultValue={days.to} />
      </Field>
    </>
  )
}

export function RetentionNote({ kept_since }: Period): VNode | null {
  if (!kept_since) return null
  return (
    <Notice
      tone="warn"
      title={t('Operations from before {time} are no longer kept, and are missing here.', {
        time: dateTime(kept_since),
      })}
    />
  )
}
