// What the backend lists as given back on a write's subjects, whoever gave it. It is part of each subject's total.
import { isAmongTenants, isSameSubject, parseSubjectKey, type Subject } from '../core/call.js'
import { until } from '../core/deadline.js'
import type { Payout } from '../core/delivery.js'
import type { Message } from '../core/messages/message.js'
import { totalOf, type LedgerEntry } from '../store/operation-store.js'
import type { Operation } from '../store/operation.js'
import type { ListedPayout } from '../store/payment.js'
import type { OperationContext } from './context.js'
import { identified } from './payouts.js'
import { say } from './policy/messages.js'
import { isMadeOn } from './subjects.js'

type Context = Pick<OperationContext, 'call' | 'catalog' | 'config'>

interface Listing {
  listed: Operation['listed']
  /** A subject whose payouts cannot be read may be past its limit, so the write needs approval. */
  doubts: Message[]
}

/**
 * `own` are the payouts of the write's own subject, by its key. Those of `others` are read from their domains.
 * Where that fails, as for an approver who may not read orders, what was seen `earlier` stands.
 */
export async function listPayouts(
  context: Context,
  [ownKey, own]: [string, Payout[] | undefined],
  others: Map<string, Subject>,
  earlier: Operation['listed'] = {},
): Promise<Listing> {
  const since = context.config.clock() - context.config.ms.budget_window
  const doubts: Message[] = []
  const read = async ([key, subject]: [string, Subject]): Promise<[string, ListedPayout[]]> => {
    try {
      return [key, madeSince(since, await payoutsOn(context, subject))]
    } catch {
      doubts.push(say.payoutsUnknown({ subject: say.subject(parseSubjectKey(key)) }))
      return [key, Object.entries(earlier).find(([each]) => isSameSubject(each, key))?.[1] ?? []]
    }
  }
  const ofOthers = await until(context.call.signal, () => Promise.all(Array.from(others, read)))
  const recent = [[ownKey, madeSince(since, own)] as const, ...ofOthers].filter(([, list]) => list.length > 0)
  return { listed: recent.length > 0 ? Object.fromEntries(recent) : undefined, doubts }
}

async function payoutsOn({ call, catalog }: Context, { type, id }: Subject): Promise<Payout[] | undefined> {
  const source = catalog.payoutSources.get(type)
  return source && isAmongTenants(call.principal, source.domain.tenants) ? source.list(call, id) : undefined
}

/** One without a date may be recent, so it counts. */
function madeSince(since: number, payouts: Payout[] = []): ListedPayout[] {
  return identified(payouts)
    .filter(({ amount, state, at = Infinity }) => amount > 0 && state !== 'failed' && at > since)
    .map(({ id, amount, currency, key }) => ({ id, amount, currency, key }))
}

/** The listed payouts, less those that the subject's ledger counts already. */
export function madeElsewhere(
  subject: string,
  listed: ListedPayout[],
  ledger: LedgerEntry[],
): ListedPayout[] {
  const rest = listed.map((payout) => ({ ...payout }))
  const unmatched: number[] = []
  for (const entry of ledger.filter((each) => isMadeOn(subject, each))) {
    let missing = entry.payout ?? totalOf([entry])
    for (const payout of rest) {
      const own =
        payout.key === entry.id ? payout.amount : Math.min(payout.amount, entry.payouts?.[payout.id] ?? 0)
      payout.amount -= own
      missing -= own
    }
    if (entry.charge?.currency && (entry.status === 'done' || entry.status === 'accepted'))
      unmatched.push(missing)
  }
  // A write whose tool reads no payouts, or whose payout has been given another id, is known by its amount.
  for (const amount of unmatched) {
    const twin = rest.find((payout) => !payout.key && payout.amount === amount)
    if (twin) twin.amount = 0
  }
  return rest.filter(({ amount }) => amount > 0)
}
