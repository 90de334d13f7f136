// How two rules differ: in words for a preview, and as the arguments that lead back.
import Type, { type Static } from 'typebox'
import { Amount, changesBetween, formatAmount } from '../../index.js'
import type { RuleView } from './views.js'
import { Rule } from './schemas.js'

/** The parts of a rule as arguments. What is left out stays as it is. */
export const RuleArguments = Type.Partial(
  Type.Object({
    ...Type.Omit(Rule, ['max_discount_cents']).properties,
    max_discount: Amount({ description: 'Per order, in the campaign\'s currency, such as "30.00".' }),
  }),
)
type RuleArguments = Static<typeof RuleArguments>

export const FIELDS = ['discount_percent', 'max_discount', 'min_items', 'stacks_with_coupons'] as const

export function ruleChanges(from: RuleView, to: RuleView): ReturnType<typeof changesBetween> {
  return changesBetween(from, Object.fromEntries(FIELDS.map((field) => [field, to[field]])))
}

/** Only what changed, so that undoing leaves a later change to another field alone. */
export function argumentsBack(from: RuleView, to: RuleView): RuleArguments {
  const max_discount = formatAmount(from.max_discount)
  const changed = ruleChanges(from, to).map(({ field }) => field)
  const earlier = Object.entries({ ...from, max_discount })
  return Object.fromEntries(earlier.filter(([field]) => changed.includes(field)))
}
