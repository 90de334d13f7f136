import type { Money } from './vocabulary.js'

// ISO 4217. `Intl` is no substitute: it gives display digits, which differ and change between Node releases.
const CURRENCIES_BY_PLACES = {
  0: 'BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF',
  3: 'BHD IQD JOD KWD LYD OMR TND',
  4: 'CLF UYW',
}
const PLACES = new Map(
  Object.entries(CURRENCIES_BY_PLACES).flatMap(([places, codes]) =>
    codes.split(' ').map((code) => [code, Number(places)]),
  ),
)

/** Backends and policies write a code in either letter case. */
export function currencyCode(written: string): string {
  return written.toUpperCase()
}

export function decimalPlaces(currency: string): number {
  return PLACES.get(currencyCode(currency)) ?? 2
}

/** The same amount in the currency's ISO 4217 minor unit, in which budgets are kept. A fraction is rounded up. */
export function inIsoUnits({ minor, currency, places }: Money): Money {
  const shift = decimalPlaces(currency) - (places ?? decimalPlaces(currency))
  const converted = shift >= 0 ? minor * 10 ** shift : Math.ceil(minor / 10 ** -shift)
  return { minor: converted, currency: currencyCode(currency) }
}

/** With the currency's usual decimal places, and more only if the backend holds a fraction of its minor unit. */
export function formatAmount({ minor, currency, places = decimalPlaces(currency) }: Money): string {
  const digits = String(Math.abs(minor)).padStart(places + 1, '0')
  const point = digits.length - places
  const fraction = digits.slice(point).replace(/0+$/, '').padEnd(decimalPlaces(currency), '0')
  const unsigned = digits.slice(0, point) + (fraction && `.${fraction}`)
  return minor < 0 ? `-${unsigned}` : unsigned
}

/** For messages: "199.00 USD". */
export function formatMoney(money: Money): string {
  return `${formatAmount(money)} ${currencyCode(money.currency)}`
}

/** Minor units, or undefined when `text` is not an amount that the currency can hold. */
export function parseAmount(
  text: string,
  currency: string,
  places = decimalPlaces(currency),
): number | undefined {
  // "4000.00" yen is plain enough, but "4.000" dollars may mean four thousand.
  const [, whole, fraction = ''] = /^(\d+)(?:\.00?|\.(\d+))?$/.exec(text) ?? []
  if (whole === undefined || fraction.length > Math.min(places, decimalPlaces(currency))) return undefined
  const minor = Number(whole + fraction.padEnd(places, '0'))
  return Number.isSafeInteger(minor) ? minor : undefined
}
