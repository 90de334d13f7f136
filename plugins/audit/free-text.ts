// No pattern finds a name, or every street. So a call's free text is searched for those of the records that it loaded.
import { isRecord, mapValues, type Json, type Shape } from '../../schemas/shape.js'
import { sensitivityOf } from '../core/naming/personal.js'
import { HIDDEN } from '../core/views/mask.js'
import { maskRepeatedPii, type PiiValue } from '../core/views/repeated-pii.js'
import { REDACTED } from '../core/views/scrub.js'

const MAX_FIELDS = 5000
const MAX_VALUES = 200
/** The usual forms of a house's address, for one that no record holds. */
const STREET =
  /\b\d{1,5}[A-Za-z]? (?:\p{Lu}[\p{L}'.-]{1,20} ){1,3}(?:St(?:reet)?|Road|Rd|Ave(?:nue)?|Lane|Ln|Dr(?:ive)?|Way|Court|Blvd|Boulevard|Place|Close|Terrace)\b|\p{Script=Han}{2,4}(?:大道|路|街|巷|弄)\d{1,5}[号號]/gu
const OF_A_CUSTOMER = /user|customer|buyer|member|order|ticket|account|refund|recipient/i
const NOT_KEPT = '[not kept]'
/** One word that is not spelt like a name: an id, a date, an amount or a mask. */
const CODE = /^(?![A-Z][a-z]+$)[!-~]*$/

/** For a row that has no record to check its texts against. */
export function withoutFreeText(args: Json, input: Shape = {}): Json {
  return mapFreeText(args, input, (text, isMarked) => (isCode(text, isMarked) ? text : NOT_KEPT)) as Json
}

/** `known` is asked only if there is a text. */
export function withMaskedFreeText(args: Json, known: () => PiiValue[]): Json {
  return mapFreeText(args, undefined, (text) => masked(text, known())) as Json
}

/** A name is found only if a record holds it. So free text is not kept if it may be about someone who is not named. */
export function argumentsToKeep(
  args: Json,
  input: Shape,
  { records, known }: { records: unknown[]; known: () => PiiValue[] },
): Json {
  let isCheckable: boolean | undefined
  const namesSomeone = (): boolean => personalValuesIn(records).some(({ kind }) => kind === 'name')
  const keep = (text: string, isMarked: boolean): string =>
    isCode(text, isMarked) || (isCheckable ??= isAboutNobody(args, records) || namesSomeone())
      ? masked(text, known())
      : NOT_KEPT
  const kept = mapFreeText(withoutUnknownValues(args, input), input, keep) as Json
  // No operation holds this reason, and it is why the row is kept.
  const { unmask_reason } = args
  const hasUnmasked = isUntrusted(unmask_reason) && records.length > 0
  return hasUnmasked ? { ...kept, ...withMaskedFreeText({ unmask_reason }, known) } : kept
}

/** As a product or a campaign is. The reason for changing a price belongs in the audit. */
function isAboutNobody(args: Json, records: unknown[]): boolean {
  const keys = records.filter(isRecord).flatMap((record) => Object.keys(record))
  return records.length > 0 && ![...Object.keys(args), ...keys].some((key) => OF_A_CUSTOMER.test(key))
}

function masked(text: string, known: PiiValue[]): string {
  return maskRepeatedPii(text, known).replace(STREET, HIDDEN)
}

function isCode(text: string, isMarked: boolean): boolean {
  return !isMarked && CODE.test(text)
}

/** Nothing says what an argument holds that the tool does not take. */
function withoutUnknownValues(value: unknown, { items, properties }: Shape): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutUnknownValues(item, items ?? {}))
  if (!isRecord(value) || isUntrusted(value)) return value
  return mapValues(value, (each, key) => {
    const field = properties && Object.hasOwn(properties, key) ? properties[key] : undefined
    if (field) return withoutUnknownValues(each, field)
    return typeof each === 'boolean' || each === null || each === REDACTED ? each : NOT_KEPT
  })
}

/** With a shape, a string is free text too, unless it is an id, a mask or one of the values listed. */
function mapFreeText(
  value: unknown,
  shape: Shape | undefined,
  change: (text: string, isMarked: boolean) => string,
): unknown {
  if (Array.isArray(value)) return value.map((item) => mapFreeText(item, shape?.items ?? shape, change))
  if (isUntrusted(value)) return { ...value, text: change(value.text, true) }
  if (isRecord(value))
    return mapValues(value, (each, key) =>
      mapFreeText(each, shape && (shape.properties?.[key] ?? {}), change),
    )
  if (typeof value !== 'string' || !shape || value === NOT_KEPT || shape.enum?.includes(value)) return value
  return shape.mark?.is === 'id' || shape.mark?.is === 'pii' ? value : change(value, false)
}

function isUntrusted(value: unknown): value is { text: string } {
  return isRecord(value) && value.untrusted === true && typeof value.text === 'string'
}

/** What a backend gives has no schema here, so the names of its fields decide. The outer fields come first. */
export function personalValuesIn(records: unknown[], personalIds?: ReadonlySet<string>): PiiValue[] {
  const found: PiiValue[] = []
  const queue = records.map((record) => ({ record, parent: '' }))
  let fields = queue.length
  for (const { record, parent } of queue) {
    if (typeof record !== 'object' || record === null || ArrayBuffer.isView(record)) continue
    for (const key of Object.keys(record)) {
      if (fields++ >= MAX_FIELDS || found.length >= MAX_VALUES) return found
      const value = (record as Json)[key]
      if (typeof value === 'object')
        queue.push({ record: value, parent: Array.isArray(record) ? parent : key })
      if (typeof value !== 'string') continue
      const kind = personalIds?.has(key) ? 'name' : kindOf(key, parent, record)
      if (kind) found.push({ kind, value })
    }
  }
  return found
}

function kindOf(key: string, parent: string, record: object): 'name' | 'address' | undefined {
  if (key === 'name' && Object.keys(record).some((other) => sensitivityOf(other))) return 'name'
  const kind = sensitivityOf(parent && /^\d+$|line_?\d$/i.test(key) ? parent : key, parent)
  return kind === 'name' || kind === 'address' ? kind : undefined
}
