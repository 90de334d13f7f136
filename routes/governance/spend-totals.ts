// The figures of the spend report, added up one operation at a time.
import {
  happenedAt,
  KINDS,
  KINDS_BESIDE_TOTAL,
  KINDS_THAT_LEFT,
  moneyOf,
  spentBy,
  type Amount,
  type Kind,
} from '../../plugins/gate/governance/spend.js'
import { needsApprover } from '../../plugins/operations/policy/consent.js'
import { requestedAt } from '../../plugins/operations/policy/simulate.js'
import type { Operation } from '../../plugins/store/operation.js'
import { formatAmount } from '../../schemas/money.js'

export interface SpendLine extends Amount {
  name: string
  count: number
  unapproved_amount: string
  unapproved_percent: number
}

type Approvals = Record<'requested' | 'approved' | 'rejected' | 'expired' | 'waiting', number> & {
  median_wait_seconds?: number
  longest_wait_seconds?: number
}

type Table = `by_${'currency' | 'kind' | 'user' | 'client' | 'tool' | 'day' | 'outcome'}` | 'not_in_total'

export type SpendFigures = Record<Table, SpendLine[]> & { approvals: Approvals }

export class SpendTotals {
  readonly #by = {
    currency: new Lines(),
    kind: new Lines(),
    user: new Lines(),
    client: new Lines(),
    tool: new Lines(),
    day: new Lines(),
    outcome: new Lines(),
  }
  readonly #requests = { requested: 0, approved: 0, rejected: 0, expired: 0, waiting: 0 }
  readonly #waits: number[] = []

  constructor(private readonly dayOf: Intl.DateTimeFormat) {}

  add(operation: Operation, kinds: Record<Kind, number>): void {
    if (needsApprover(operation) && !operation.batchId) this.#addRequest(operation)
    const money = moneyOf(operation)
    if (!money) return
    const { currency } = money
    const isUnapproved = operation.attempts > 0 && !operation.approver
    const count = (lines: Lines, name: string, minor: number): void =>
      lines.add(name, currency, minor, isUnapproved)

    count(this.#by.outcome, operation.status, money.minor)
    for (const kind of KINDS) if (kinds[kind] > 0) count(this.#by.kind, kind, kinds[kind])
    const spent = spentBy(operation)
    if (spent <= 0) return
    count(this.#by.currency, currency, spent)
    count(this.#by.user, operation.userId, spent)
    count(this.#by.client, operation.clientId, spent)
    count(this.#by.tool, operation.tool, spent)
    count(this.#by.day, this.dayOf.format(happenedAt(operation)), spent)
  }

  #addRequest(request: Operation): void {
    const { status, approver } = request
    this.#requests.requested++
    if (approver) this.#requests.approved++
    if (status === 'rejected' || status === 'expired') this.#requests[status]++
    if (status === 'pending_approval') this.#requests.waiting++
    const waited = secondsWaited(request)
    if (waited !== undefined) this.#waits.push(waited)
  }

  get figures(): SpendFigures {
    const ofKinds = (kinds: readonly Kind[]): SpendLine[] =>
      kinds.flatMap((kind) => this.#by.kind.all.filter(({ name }) => name === kind))
    const waits = Float64Array.from(this.#waits).sort()
    return {
      by_currency: this.#by.currency.all,
      by_kind: ofKinds(KINDS_THAT_LEFT),
      not_in_total: ofKinds(KINDS_BESIDE_TOTAL),
      by_user: this.#by.user.all,
      by_client: this.#by.client.all,
      by_tool: this.#by.tool.all,
      by_day: this.#by.day.all.sort((a, b) => a.name.localeCompare(b.name)),
      by_outcome: this.#by.outcome.all,
      approvals: {
        ...this.#requests,
        median_wait_seconds: medianOf(waits),
        longest_wait_seconds: waits.at(-1),
      },
    }
  }
}

type Sums = Record<'count' | 'total' | 'unapproved', number>

/** One line for each currency and name. */
class Lines {
  readonly #sums = new Map<string, Map<string, Sums>>()

  add(name: string, currency: string, minor: number, isUnapproved: boolean): void {
    const byName = this.#sums.get(currency) ?? new Map<string, Sums>()
    const { count = 0, total = 0, unapproved = 0 } = byName.get(name) ?? {}
    const sums = {
      count: count + 1,
      total: total + minor,
      unapproved: unapproved + (isUnapproved ? minor : 0),
    }
    this.#sums.set(currency, byName.set(name, sums))
  }

  /** The largest of each currency first. */
  get all(): SpendLine[] {
    return [...this.#sums].flatMap(([currency, byName]) =>
      [...byName]
        .sort(([, a], [, b]) => b.total - a.total)
        .map(([name, { count, total, unapproved }]) => ({
          name,
          count,
          currency,
          amount: formatAmount({ minor: total, currency }),
          unapproved_amount: formatAmount({ minor: unapproved, currency }),
          unapproved_percent: total > 0 ? Math.round((unapproved * 100) / total) : 0,
        })),
    )
  }
}

function medianOf(sorted: Float64Array): number | undefined {
  const [low, high = 0] = [Math.floor, Math.ceil].map((round) => sorted[round((sorted.length - 1) / 2)])
  return low === undefined ? undefined : Math.round((low + high) / 2)
}

/** Until it was approved or rejected. */
export function secondsWaited(request: Operation): number | undefined {
  const { events, approver, status } = request
  if (!approver && status !== 'rejected') return undefined
  const decision = events[events.findLastIndex((event) => event.status === 'pending_approval') + 1]
  return decision && Math.round((decision.at - requestedAt(request)) / 1000)
}
