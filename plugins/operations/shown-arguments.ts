// Whoever says yes to a write must see all that it was given, whatever its tool chose to preview.
import { isDeepStrictEqual } from 'node:util'
import { isRecord, mapValues, type Json, type Shape } from '../../schemas/shape.js'
import type { WriteTool } from '../catalog/tool.js'
import { secretKindOf } from '../core/naming/personal.js'
import { cleanText, withoutCardsOrTokens, type Masking } from '../core/views/free-text.js'
import { maskPii } from '../core/views/mask.js'
import { maskedSecret } from '../core/views/scrub.js'

/** Adds `other_arguments`: those that the preview has under no field of their name, or with another value. */
export function withOtherArguments(preview: Json, tool: WriteTool, args: Json, masking: Masking): Json {
  const others = Object.entries(maskedArguments(tool, args, masking, preview)).filter(
    ([name, masked]) =>
      !valuesNamed(name, preview).some((shown) => shows(shown, masked) || shows(shown, args[name])),
  )
  return others.length > 0 ? { ...preview, other_arguments: Object.fromEntries(others) } : preview
}

/**
 * The arguments that a mask hides, as they will be sent. For people only: no model may get them back.
 * A person must check a payee's account, but has no need of a password or a card.
 */
export function suppliedValues(tool: WriteTool, args: Json, masking: Masking): Json | undefined {
  const masked = maskedArguments(tool, args, masking)
  const hidden = Object.entries(args)
    .filter(([name, value]) => masked[name] !== value)
    .map(([name, value]) => [name, readable(value, name)] as const)
    .filter(([name, value]) => !shows(masked[name], value))
  return hidden.length > 0 ? Object.fromEntries(hidden) : undefined
}

function maskedArguments(tool: WriteTool, args: Json, masking: Masking, preview?: Json): Json {
  function mask(value: unknown, name: string, shape: Shape = {}): unknown {
    const secret = shape.enum ? undefined : maskedSecret(name, value)
    if (secret) return secret
    if (Array.isArray(value)) return value.map((item) => mask(item, name, shape.items))
    if (isRecord(value)) return mapValues(value, (each, key) => mask(each, key, shape.properties?.[key]))
    if (shape.enum || (typeof value !== 'string' && typeof value !== 'number')) return value
    // An id may look like a phone number. One that the preview shows anyway has nothing to hide.
    if (shape.mark?.is === 'id' && holds(preview, value)) return value
    // A route's own schema has no marks, so the preview may be the only place that calls it personal.
    const mark = shape.mark ?? piiMarkOf(name, tool.preview.shape)
    if (mark?.is === 'pii' && !masking.unmasked)
      return maskPii(mark.kind, cleanText(String(value), { unmasked: true }))
    const text = cleanText(String(value), masking)
    if (typeof value === 'number') return text === String(value) ? value : text
    return mark && mark.is !== 'untrusted' ? text : { untrusted: true, text }
  }
  return mask(args, '', tool.input) as Json
}

function holds(view: unknown, value: unknown): boolean {
  const parts = isRecord(view) ? Object.values(view) : view
  return Array.isArray(parts) ? parts.some((part) => holds(part, value)) : view === value
}

function piiMarkOf(name: string, { properties = {}, items }: Shape): Shape['mark'] {
  const own = properties[name]?.mark
  if (own?.is === 'pii') return own
  const parts = [...Object.values(properties), ...(items ? [items] : [])]
  return parts.map((part) => piiMarkOf(name, part)).find(Boolean)
}

/**
 * At the top, in the part that says what will be, or in the object that it identifies, as `coupon_id` does a `coupon`.
 * Any other part, and any list, may tell of earlier writes.
 */
function valuesNamed(name: string, view: unknown): unknown[] {
  if (!isRecord(view)) return []
  const parts = ['to', 'after', 'new', /^(.+)_(?:id|no)$/.exec(name)?.[1]]
  return Object.entries(view).flatMap(([key, value]) => {
    if (key === name) return [value]
    return parts.includes(key) ? valuesNamed(name, value) : []
  })
}

/** Whether a part of a view says all that an argument does. It may say more, such as an amount's currency. */
function shows(shown: unknown, argument: unknown): boolean {
  const [seen, given] = [withoutMark(shown), withoutMark(argument)]
  if (Array.isArray(given))
    return (
      Array.isArray(seen) && seen.length === given.length && given.every((item, at) => shows(seen[at], item))
    )
  if (isRecord(given))
    return isRecord(seen) && Object.keys(given).every((key) => shows(seen[key], given[key]))
  if (isRecord(seen) && 'currency' in seen) return withoutZeros(seen.amount) === withoutZeros(given)
  return isDeepStrictEqual(seen, given)
}

const withoutMark = (value: unknown): unknown =>
  isRecord(value) && value.untrusted === true && Object.keys(value).length === 2 ? value.text : value

const withoutZeros = (amount: unknown): string => String(amount).replace(/\.0*$|(\.\d*[1-9])0+$/, '$1')

function readable(value: unknown, name: string): unknown {
  const secret = secretKindOf(name) === 'account' ? undefined : maskedSecret(name, value)
  if (secret) return secret
  if (Array.isArray(value)) return value.map((item) => readable(item, name))
  if (isRecord(value)) return mapValues(value, readable)
  if (typeof value !== 'string' && typeof value !== 'number') return value
  const text = withoutCardsOrTokens(String(value))
  return text === String(value) ? value : text
}
