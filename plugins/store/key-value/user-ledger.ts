// A user's ledger costs the same however much it holds. Its `done` entries never change, so they move out to
// pages, and one entry for each currency stands for them all. Only the oldest page is read, to see what has expired.
import { totalOf, type LedgerEntry } from '../operation-store.js'
import { CLOCK_MARGIN_MS, unexpired } from './expiring-list.js'
import type { Transaction } from './transaction.js'

const PAGE_SIZE = 8

/** Each amount is a running sum, so that an expired page is not needed to know what is left. */
interface Page {
  items: { until: number; sumBefore: number }[]
}

interface Total extends LedgerEntry {
  pages: { first: number; next: number; sum: number }
}

const isTotal = (entry: LedgerEntry): entry is Total => 'pages' in entry
const pageKey = (key: string, currency: string | undefined, page: number): string =>
  `page:${key}/${currency ?? ''}/${page}`

export async function readUserLedger(tx: Transaction, key: string, now: number): Promise<LedgerEntry[]> {
  const entries = await unexpired<LedgerEntry>(tx, key, now)
  return Promise.all(
    entries.map(async (entry) => (isTotal(entry) ? withoutExpired(tx, key, entry, now) : entry)),
  )
}

async function withoutExpired(tx: Transaction, key: string, total: Total, now: number): Promise<Total> {
  const { currency } = total.charge ?? {}
  const { next, sum } = total.pages
  for (let first = total.pages.first; first < next; first++) {
    const oldest = (await tx.get<Page>(pageKey(key, currency, first)))?.items.find(({ until }) => until > now)
    if (oldest)
      return { ...total, charge: { currency, amount: sum - oldest.sumBefore }, pages: { first, next, sum } }
  }
  return { ...total, charge: { currency, amount: 0 }, pages: { first: next, next, sum } }
}

/** Gives the entries to keep in the ledger's own record. */
export function movePageOut(
  tx: Transaction,
  key: string,
  entries: LedgerEntry[],
  currency: string | undefined,
  now: number,
): LedgerEntry[] {
  const inCurrency = entries.filter((entry) => entry.charge?.currency === currency)
  const done = inCurrency.filter((entry) => entry.status === 'done' && !isTotal(entry))
  const newest = done.at(-1)
  if (!newest || done.length < PAGE_SIZE) return entries

  const total = inCurrency.find(isTotal)
  const { first = 0, next = 0, sum: sumBefore = 0 } = total?.pages ?? {}
  const items = done.map(({ until = now }, position) => ({
    until,
    sumBefore: sumBefore + totalOf(done.slice(0, position)),
  }))
  const until = Math.max(total?.until ?? 0, ...items.map((item) => item.until))
  tx.put(pageKey(key, currency, next), { items } satisfies Page, until - now + CLOCK_MARGIN_MS)

  const charge = { currency, amount: totalOf(total ? [total, ...done] : done) }
  const pages = { first, next: next + 1, sum: sumBefore + totalOf(done) }
  const { tool, since } = newest
  const merged: Total = {
    id: `total ${tool} ${currency}`,
    tool,
    status: 'done',
    since,
    isApproved: false,
    charge,
    until,
    pages,
  }
  return [...entries.filter((entry) => entry !== total && !done.includes(entry)), merged]
}
