import { isDeepStrictEqual } from 'node:util'
import { CONFIRMATIONS } from '../../plugins/core/config/controls.js'
import { RISKS } from '../../plugins/core/risk.js'
import type { Contract, FieldTerms, Terms } from './contract.js'

/** Breaking hurts clients; weakened lets more through. Only a compatible change passes. */
export type Effect = 'breaking' | 'weakened' | 'compatible'

export interface Change {
  effect: Effect
  place: string
  message: string
}

/** For each term, what it means that it has changed. */
type Judges<Set> = { [Term in keyof Set]-?: (before: Set[Term], after: Set[Term]) => Effect }

const weakenedIf = (holds: boolean): Effect => (holds ? 'weakened' : 'compatible')
const breakingIf = (holds: boolean): Effect => (holds ? 'breaking' : 'compatible')

function gains<Item>(before: Item[], after: Item[]): boolean {
  return after.some((item) => !before.includes(item))
}

const holders = (before: string[] = [], after: string[] = []): Effect => weakenedIf(gains(before, after))
/** Without such a list, everyone is let in. */
const allowList = (before?: string[], after?: string[]): Effect =>
  weakenedIf(before !== undefined && (!after || gains(before, after)))

const TERMS: Judges<Omit<Terms, 'fields'>> = {
  risk(before, after) {
    if (RISKS.indexOf(after) < RISKS.indexOf(before)) return 'weakened'
    // Past R0 it writes, and past R1 a call only previews.
    return breakingIf(before !== 'R2')
  },
  uri: () => 'breaking',
  scope: () => 'weakened',
  roles: allowList,
  clients: allowList,
  tenants: allowList,
  approvers: holders,
  unmask_roles: holders,
  budget: (before) => weakenedIf(before !== undefined),
  binds: (before) => weakenedIf(before === 'version'),
  confirmation: (before = 'token', after = 'token') =>
    weakenedIf(CONFIRMATIONS.indexOf(after) < CONFIRMATIONS.indexOf(before)),
}

const floor = (before = -Infinity, after = -Infinity): Effect => breakingIf(after > before)
const ceiling = (before = Infinity, after = Infinity): Effect => breakingIf(after < before)
const PROTECTIVE = /^(?:pii:|untrusted|outgoing|cursor|actions)/

function fieldJudges(isInput: boolean): Judges<FieldTerms> {
  // These marks change how an output is written, or which arguments are let in.
  const isNoticed = (mark = ''): boolean =>
    (isInput ? /^(?:outgoing|money)$/ : /^(?:untrusted|outgoing|money)$/).test(mark)
  return {
    type: () => 'breaking',
    required: (_before, after = false) => breakingIf(after === isInput),
    mark: (before = '', after) =>
      PROTECTIVE.test(before) && after !== 'outgoing'
        ? 'weakened'
        : breakingIf(isNoticed(before) !== isNoticed(after)),
    enum: (before, after) =>
      before && after ? breakingIf(gains(after, before)) : breakingIf(isInput === !before),
    default: (before) => breakingIf(before !== undefined),
    format: (_before, after) => breakingIf(after !== undefined),
    pattern: (_before, after) => breakingIf(after !== undefined),
    minimum: floor,
    exclusiveMinimum: floor,
    minLength: floor,
    minItems: floor,
    maximum: ceiling,
    exclusiveMaximum: ceiling,
    maxLength: ceiling,
    maxItems: ceiling,
  }
}

export function compare({ offers: before }: Contract, { offers: after }: Contract): Change[] {
  return paired(before, after).flatMap(([name, old, now]): Change[] => {
    if (!now) return [{ effect: 'breaking', place: name, message: 'removed' }]
    if (!old) return [{ effect: 'compatible', place: name, message: `added, at ${now.risk}` }]
    return [
      ...changedTerms<Omit<Terms, 'fields'>>(name, TERMS, old, now),
      ...changedFields(name, old.fields, now.fields),
    ]
  })
}

function changedFields(name: string, before: Terms['fields'], after: Terms['fields']): Change[] {
  return paired(before, after).flatMap(([path, old, now]): Change[] => {
    const [place, isInput] = [`${name} ${path}`, path.startsWith('input.')]
    if (old && now) return changedTerms(place, fieldJudges(isInput), old, now)
    // What came or went with its parent is told once, of the parent.
    const parent = path.replace(/(?:\[\]|\.[^.]*)$/, '')
    if (parent in before !== parent in after) return []
    if (!now) return [{ effect: 'breaking', place, message: 'removed' }]
    const isDemanded = isInput && now.required === true && now.default === undefined
    return [{ effect: breakingIf(isDemanded), place, message: isDemanded ? 'added, and required' : 'added' }]
  })
}

function changedTerms<Set>(place: string, judges: Judges<Set>, before: Set, after: Set): Change[] {
  const told = (value: unknown): string => JSON.stringify(value) ?? 'not set'
  return (Object.keys(judges) as (keyof Set & string)[])
    .filter((term) => !isDeepStrictEqual(before[term], after[term]))
    .map((term) => ({
      effect: judges[term](before[term], after[term]),
      place,
      message: `${term} was ${told(before[term])}, and is ${told(after[term])}`,
    }))
}

function paired<Item>(before: Record<string, Item>, after: Record<string, Item>): [string, Item?, Item?][] {
  return Object.keys({ ...before, ...after }).map((key) => [key, before[key], after[key]])
}
