import {
  candidatesIn,
  isPartOfCode,
  numberOfAtLeast,
  textBefore,
  type Candidate,
  type Span,
} from './digit-groups.js'

/** Diners Club (14 digits), American Express (15) and the other networks (16 or 19). */
const CARD = /^(?:3[0689]\d{12}|3[47]\d{13}|(?:2[2-7]|[3-6]\d)\d{14}(?:\d{3})?)$/
export const MAY_HOLD_CARD = numberOfAtLeast(14)
const CARD_LABEL = /(?:card|visa|amex|cc)$/i

/** `text` comes from `searchable`. */
export function findCards(text: string): Span[] {
  const spans: Span[] = []
  for (const candidate of candidatesIn(text)) {
    if (!isCard(text, candidate)) continue
    // Where two readings overlap, either may be the card, so both are hidden.
    const previous = spans.at(-1)
    if (previous && candidate.start < previous.end) previous.end = Math.max(previous.end, candidate.end)
    else spans.push({ start: candidate.start, end: candidate.end })
  }
  return spans
}

function isCard(text: string, candidate: Candidate): boolean {
  const { digits, groups, standsAlone } = candidate
  if (!CARD.test(digits)) return false
  if (!standsAlone && groups.slice(0, -1).some((group) => group.length < 4 || group.length > 8)) return false
  if (isPartOfCode(text, candidate) && !CARD_LABEL.test(textBefore(text, candidate))) return false
  // A number that fails the check digit is a parcel, unless it is a card with its security code attached.
  return passesLuhn(digits) || (groups.length === 1 && passesLuhn(digits.slice(0, 16)))
}

function passesLuhn(digits: string): boolean {
  const weighted = Array.from(digits, Number)
    .reverse()
    .map((digit, position) => (position % 2 === 0 ? digit : ((digit * 2) % 10) + Math.floor(digit / 5)))
  return weighted.reduce((sum, digit) => sum + digit, 0) % 10 === 0
}
