// Reads a limit as people type it: "1,000", "$20", "20,50" or full-width digits.
import { decimalPlaces, parseAmount } from '../../../../schemas/money.js'
import { t } from '../lib/i18n.js'

export type Unit = { currency: string } | 'count' | 'percent' | 'number'

const MAX_PERCENT = 1000
const LOCAL_WORDS: Record<string, string[]> = {
  CNY: ['元', 'RMB'],
  JPY: ['円', '日元'],
  USD: ['美元', 'US$'],
}

export function isCurrency(code: string): boolean {
  return /^[A-Z]{3}$/.test(code)
}

/** The plain digits, or undefined if the text is not a number of this unit. "¥50" is no amount of USD. */
export function readNumber(typed: string, unit: Unit): string | undefined {
  const written = typed.normalize('NFKC').replace('。', '.').trim().toUpperCase()
  const [, before = '', digits = '', after = ''] = /^(\D*)(\d(?:[\d., ]*\d)?)(\D*)$/.exec(written) ?? []
  const signs = ['', ...signsOf(unit)]
  if (![before, after].every((sign) => signs.includes(sign.trim()))) return undefined
  const plain = withoutGroups(digits)
  if (typeof unit === 'object') {
    // In a currency with three decimals, "1,500" may be one and a half.
    const isAmbiguous = /^\d+,\d{3}$/.test(digits) && decimalPlaces(unit.currency) === 3
    return isAmbiguous || parseAmount(plain, unit.currency) === undefined ? undefined : plain
  }
  const fits = (unit === 'count' ? /^\d{1,15}$/ : /^\d{1,12}(?:\.\d{1,6})?$/).test(plain)
  return fits && (unit !== 'percent' || Number(plain) <= MAX_PERCENT) ? plain : undefined
}

/** As the API takes it: an amount is a string. The field has checked the text. */
export function limitFrom(typed: string, unit: Unit): string | number {
  const plain = readNumber(typed, unit) ?? typed
  return typeof unit === 'object' ? plain : Number(plain)
}

export function whatToType(unit: Unit): string {
  if (unit === 'count') return t('Type a whole number, such as 50.')
  if (unit === 'number') return t('Type a number, such as 24.')
  if (unit === 'percent') return t('Type a percentage from 0 to {most}.', { most: MAX_PERCENT })
  const example = (50).toFixed(decimalPlaces(unit.currency))
  return t('Type an amount of {currency}, such as {example}.', { currency: unit.currency, example })
}

function withoutGroups(digits: string): string {
  if (/^[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?$/.test(digits)) return digits.replace(/[, ]/g, '')
  return /^\d+,\d\d?$/.test(digits) ? digits.replace(',', '.') : digits
}

function signsOf(unit: Unit): string[] {
  if (typeof unit !== 'object') return unit === 'percent' ? ['%'] : []
  const { currency } = unit
  if (!isCurrency(currency)) return []
  const symbols = (['symbol', 'narrowSymbol'] as const).flatMap((currencyDisplay) =>
    new Intl.NumberFormat('en', { style: 'currency', currency, currencyDisplay })
      .formatToParts(0)
      .flatMap(({ type, value }) => (type === 'currency' ? value.normalize('NFKC').toUpperCase() : [])),
  )
  return [currency, ...symbols, ...(LOCAL_WORDS[currency] ?? [])]
}
