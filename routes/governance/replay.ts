// Replays a period under other controls, and sums up what would have gone another way.
import type { Static } from 'typebox'
import { Controls } from '../../plugins/controls/controls.js'
import type { ControlSet } from '../../plugins/core/config/controls.js'
import { summaryOf, type OperationSummary } from '../../plugins/gate/governance/operation-view.js'
import { moneyOf, type Amount } from '../../plugins/gate/governance/spend.js'
import { simulate, type Simulated } from '../../plugins/operations/policy/simulate.js'
import type { Operation } from '../../plugins/store/operation.js'
import { formatAmount } from '../../schemas/money.js'
import { pagesIn, periodOf, periodView, type Period, type PeriodView } from './period.js'
import type { RouteContext } from './route.js'

interface SimulatedGroup {
  count: number
  amounts: Amount[]
  /** Those among them that a person rejected. */
  rejected: { count: number; amounts: Amount[] }
  items: (OperationSummary & { reasons: string[] })[]
}

export interface Replay extends PeriodView {
  replayed: number
  without_facts: number
  newly_unapproved: SimulatedGroup
  newly_approved: SimulatedGroup
  newly_refused: SimulatedGroup
}

const MAX_LISTED = 100

export async function replay(
  context: RouteContext,
  asked: Static<typeof Period>,
  tools: string[],
  layers: ControlSet[],
): Promise<Replay> {
  const { catalog, config, translator } = context
  const period = periodOf(context, asked)
  const windowMs = config.ms.budget_window
  const groups = { unapproved: new Group(), approved: new Group(), refused: new Group() }
  // Budgets are rolling, so what ran shortly before the period counts against it.
  const pages = pagesIn(context, { ...period, from: period.from - windowMs }, 'oldest first')
  const { replayed, withoutFacts } = await simulate(pages, {
    catalog,
    controls: new Controls(layers, 'ready', config),
    tools,
    windowMs,
    from: period.from,
    onChange: (change, simulated) => groups[change].add(simulated),
  })
  return {
    ...periodView(context, period),
    replayed,
    without_facts: withoutFacts,
    newly_unapproved: groups.unapproved.view(translator),
    newly_approved: groups.approved.view(translator),
    newly_refused: groups.refused.view(translator),
  }
}

class Group {
  readonly #all = new Tally()
  readonly #rejected = new Tally()
  readonly #latest: Simulated[] = []

  add(simulated: Simulated): void {
    const { operation } = simulated
    this.#all.add(operation)
    if (operation.status === 'rejected') this.#rejected.add(operation)
    if (this.#latest.unshift(simulated) > MAX_LISTED) this.#latest.pop()
  }

  view(translator: RouteContext['translator']): SimulatedGroup {
    const items = this.#latest.map(({ operation, reasons }) => ({
      ...summaryOf(operation),
      reasons: reasons.map(translator(operation.tool).text),
    }))
    return { ...this.#all.view, rejected: this.#rejected.view, items }
  }
}

class Tally {
  #count = 0
  readonly #sums = new Map<string, number>()

  add(operation: Operation): void {
    this.#count++
    const money = moneyOf(operation)
    if (money) this.#sums.set(money.currency, (this.#sums.get(money.currency) ?? 0) + money.minor)
  }

  get view(): SimulatedGroup['rejected'] {
    const amounts = Array.from(this.#sums, ([currency, minor]) => ({
      amount: formatAmount({ minor, currency }),
      currency,
    }))
    return { count: this.#count, amounts }
  }
}
