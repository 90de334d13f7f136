// Days and times of day in the shop's time zone.
import { TZDate } from '@date-fns/tz'

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone: name }))
  } catch {
    return false
  }
}

/** Such as 2026-09-20. `days` moves it by calendar days. */
export function dateIn(timeZone: string, moment: number, days = 0): string {
  const date = new TZDate(moment, timeZone)
  date.setDate(date.getDate() + days)
  return date.toISOString().slice(0, 10)
}

/** `local` is what a clock in that zone shows, such as 2026-09-20T08:00:00.000. */
export function momentIn(timeZone: string, local: string): Date {
  const [year = 0, month = 1, day = 1, hours = 0, minutes = 0, seconds = 0, ms = 0] = local
    .split(/\D/)
    .map(Number)
  return new Date(new TZDate(year, month - 1, day, hours, minutes, seconds, ms, timeZone).getTime())
}
