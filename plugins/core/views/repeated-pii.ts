// No pattern finds a name or a street. But where a result holds them in Pii fields, its texts can be searched for them.
import type { PiiKind } from '../../../schemas/marks.js'
import { isRecord, type Shape } from '../../../schemas/shape.js'
import { HIDDEN, maskPii } from './mask.js'
import { isPlainAscii, visibleText } from './visible-text.js'

export interface PiiValue {
  kind: PiiKind
  value: string
}

/** For each Pii field of a shape, outside its lists, the function that reads it from a value. */
export function piiReaders({ mark, properties = {} }: Shape): ((value: unknown) => PiiValue[])[] {
  if (mark?.is === 'pii') return [(value) => (typeof value === 'string' ? [{ kind: mark.kind, value }] : [])]
  return Object.entries(properties).flatMap(([key, field]) =>
    piiReaders(field).map((read) => (value: unknown) => (isRecord(value) ? read(value[key]) : [])),
  )
}

/** What to look for in a text. */
interface Term {
  text: string
  kind: PiiKind
  /** "Will" may be a name, and "will" is not. */
  matchCase?: boolean
}

const MAX_VALUE_LENGTH = 200
const UNSPACED_SCRIPT = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/u
const ASCII_WORD = /[A-Z\d]+/g
const WORD_CHARACTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d*]/u

// All the texts of one result share the known values.
const termsFor = new WeakMap<PiiValue, Term[]>()

/** Phones are left to the search for numbers, which knows their spellings. */
export function maskRepeatedPii(text: string, known: readonly PiiValue[]): string {
  if (known.length === 0) return text
  // These two checks save most texts the patterns. Lower case would not do: Greek has two small sigmas.
  const upperCase = text.toUpperCase()
  const words = new Set(upperCase.match(ASCII_WORD))
  const mayBeRepeated = ({ value }: PiiValue): boolean => {
    const searched = value.slice(0, MAX_VALUE_LENGTH).toUpperCase()
    return !isPlainAscii(value) || Boolean(searched.match(ASCII_WORD)?.some((word) => words.has(word)))
  }
  const hasWordsOf = (term: Term): boolean =>
    term.text
      .toUpperCase()
      .split(/\s/)
      .every((word) => upperCase.includes(word))
  return known
    .filter(mayBeRepeated)
    .flatMap(longTermsOf)
    .filter(hasWordsOf)
    .sort((a, b) => b.text.length - a.text.length)
    .reduce(maskTerm, text)
}

function longTermsOf(pii: PiiValue): Term[] {
  const terms =
    termsFor.get(pii) ??
    termsOf(pii.kind, visibleText(pii.value.slice(0, MAX_VALUE_LENGTH)).trim()).filter(
      (term) => term.text.length >= (UNSPACED_SCRIPT.test(term.text) ? 2 : 3),
    )
  termsFor.set(pii, terms)
  return terms
}

function termsOf(kind: PiiKind, value: string): Term[] {
  switch (kind) {
    case 'name': {
      const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase()
      const parts = value.split(/[\s,]+/, 6).map(capitalised)
      return [{ kind, text: value }, ...parts.map((text) => ({ kind, text, matchCase: true }))]
    }
    case 'address':
      return streetsIn(value).map((text) => ({ kind, text }))
    case 'phone':
      return []
    default:
      return [{ kind, text: value }]
  }
}

/** The parts of an address that its mask hides, with the shorter forms that people write. */
function streetsIn(address: string): string[] {
  const shown = maskPii('address', address)
  if (UNSPACED_SCRIPT.test(address)) {
    const street = address.replace(/[\s,]/g, '').slice(shown.length - HIDDEN.length)
    const forms = [/^.+?[号號]/u, /^.{2,}?(?:大道|路|街|巷)/u].map((form) => form.exec(street)?.[0] ?? '')
    return [street, ...forms]
  }
  const lines = address.split(/[,\n]/, 8).map((line) => line.trim())
  return lines
    .filter((line) => !shown.includes(line.replace(/ ?\S*\d\S*/g, '').trim()))
    .flatMap((line) => [line, /^\d\S* (\S+ .+)/.exec(line)?.[1] ?? '', /^\d\S* \S{3,}/.exec(line)?.[0] ?? ''])
}

function maskTerm(text: string, { kind, text: term, matchCase }: Term): string {
  const mask = kind === 'address' ? HIDDEN : maskPii(kind, term)
  const pattern = term.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s{1,3}')
  const joins = (one = '', other = ''): boolean => WORD_CHARACTER.test(one) && WORD_CHARACTER.test(other)
  return text.replace(new RegExp(pattern, matchCase ? 'g' : 'gi'), (found, index: number) =>
    joins(text[index - 1], found[0]) || joins(found.at(-1), text[index + found.length]) ? found : mask,
  )
}
