import { isDeepStrictEqual } from 'node:util'
import { CONFIRMATIONS } from '../../plugins/core/config/controls.js'
import { RISKS } from '../../plugins/core/risk.js'
import { type Contract, type FieldTerms, GUARANTEES, type Terms } from './contract.js'

/**
 * `breaking` hurts clients, `weakened` loosens a control, and `claimed` relies on more from a backend.
 * Only a compatible change passes.
 */
type Effect = 'breaking' | 'weakened' | 'claimed' | 'compatible'

export interface Change {
  effect: Effect
  place: string
  message: string
}

/** For each term, what it means that it has changed. */
type Classifiers<Set> = { [Term in keyof Set]-?: (before: Set[Term], after: Set[Term]) => Effect }

const weakenedIf = (holds: boolean): Effect => (holds ? 'weakened' : 'compatible')
const breakingIf = (holds: boolean): Effect => (holds ? 'breaking' : 'compatible')

function gains<Item>(before: Item[], after: Item[]): boolean {
  return after.some((item) => !before.includes(item))
}

const holders = (before: string[] = [], after: string[] = []): Effect => weakenedIf(gains(before, after))
/** No list means that everyone is allowed. */
const allowList = (before?: string[], after?: string[]): Effect =>
  weakenedIf(before !== undefined && (!after || gains(before, after)))

const TERMS: Classifiers<Omit<Terms, 'fields'>> = {
  risk(before, after) {
    if (RISKS.indexOf(after) < RISKS.indexOf(before)) return 'weakened'
    // Above R0 a call writes, and above R1 a call only previews. Both break a client.
    return breakingIf(before !== 'R2')
  },
  uri: () => 'breaking',
  scope: () => 'weakened',
  roles: allowList,
  clients: allowList,
  tenants: allowList,
  approvers: holders,
  unmask_roles: holders,
  unattended_clients: holders,
  budget: (before) => weakenedIf(before !== undefined),
  binds: (before) => weakenedIf(before === 'version'),
  confirmation: (before = 'token', after = 'token') =>
    weakenedIf(CONFIRMATIONS.indexOf(after) < CONFIRMATIONS.indexOf(before)),
  guarantee(before, after) {
    // An older contract records none, and an upgrade alone must not fail the check.
    if (!before || !after) return 'compatible'
    return GUARANTEES.indexOf(after) < GUARANTEES.indexOf(before) ? 'weakened' : 'claimed'
  },
  idempotency_key_seconds: (before = Infinity, after = 0) => (after > before ? 'claimed' : 'compatible'),
}

const floor = (before = -Infinity, after = -Infinity): Effect => breakingIf(after > before)
const ceiling = (before = Infinity, after = Infinity): Effect => breakingIf(after < before)
const PROTECTIVE = /^(?:pii:|untrusted|outgoing|cursor|actions)/

function fieldClassifiers(isInput: boolean): Classifiers<FieldTerms> {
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
    if (old && now) return changedTerms(place, fieldClassifiers(isInput), old, now)
    // A field that was added or removed with its parent is reported once, at the parent.
    const parent = path.replace(/(?:\[\]|\.[^.]*)$/, '')
    if (parent in before !== parent in after) return []
    if (!now) return [{ effect: 'breaking', place, message: 'removed' }]
    const isRequired = isInput && now.required === true && now.default === undefined
    return [{ effect: breakingIf(isRequired), place, message: isRequired ? 'added, and required' : 'added' }]
  })
}

function changedTerms<Set>(place: string, classifiers: Classifiers<Set>, before: Set, after: Set): Change[] {
  const format = (value: unknown): string => JSON.stringify(value) ?? 'not set'
  return (Object.keys(classifiers) as (keyof Set & string)[])
    .filter((term) => !isDeepStrictEqual(before[term], after[term]))
    .map((term) => ({
      effect: classifiers[term](before[term], after[term]),
      place,
      message: `${term} was ${format(before[term])}, and is ${format(after[term])}`,
    }))
}

function paired<Item>(before: Record<string, Item>, after: Record<string, Item>): [string, Item?, Item?][] {
  return Object.keys({ ...before, ...after }).map((key) => [key, before[key], after[key]])
}
