// A short list in one record, whose items each stop counting at a time of their own.
import type { Transaction } from './transaction.js'

/** Lets a replica whose clock is a little behind still find the items that count for it. */
export const CLOCK_MARGIN_MS = 60_000

interface Expiring {
  until?: number
}

export async function unexpired<Item extends Expiring>(
  tx: Transaction,
  key: string,
  now: number,
): Promise<Item[]> {
  return ((await tx.get<Item[]>(key)) ?? []).filter(({ until = Infinity }) => until > now)
}

export function putExpiring<Item extends Expiring>(
  tx: Transaction,
  key: string,
  items: Item[],
  now: number,
): void {
  const last = items.reduce((latest, { until = Infinity }) => Math.max(latest, until), now)
  if (items.length === 0) tx.remove(key)
  else tx.put(key, items, last === Infinity ? undefined : last - now + CLOCK_MARGIN_MS)
}
