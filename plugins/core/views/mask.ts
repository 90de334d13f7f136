import type { PiiKind } from '../../../schemas/marks.js'

export const HIDDEN = '***'
const HAN = /\p{Script=Han}/u

const MASKS: Record<PiiKind, (value: string) => string> = {
  phone: maskPhone,
  email: maskEmail,
  address: maskAddress,
  name: maskName,
  id_number: maskNumber,
}

export function maskPii(kind: PiiKind, value: string): string {
  return MASKS[kind](value.normalize('NFKC').trim())
}

function maskPhone(value: string): string {
  const digits = value.replace(/\D/g, '').replace(/^(?:00)?86(?=1\d{10}$)/, '')
  if (digits.length < 8) return HIDDEN
  // At least four digits stay hidden, whatever the length.
  return `${digits.length >= 11 ? digits.slice(0, 3) : ''}****${digits.slice(-4)}`
}

function maskEmail(value: string): string {
  const [, local = '', domain] = /^([^\s@]+)@([\p{L}\d.-]+)$/u.exec(value) ?? []
  if (!domain) return HIDDEN
  const [first, second] = local
  return `${second ? first : ''}${HIDDEN}@${domain}`
}

function maskName(value: string): string {
  if (HAN.test(value)) {
    const [surname, given] = value
    return given ? `${surname}**` : HIDDEN
  }
  const initial = ([first, second]: string): string => (second ? first + HIDDEN : HIDDEN)
  return value.split(/\s+/, 4).map(initial).join(' ')
}

function maskNumber(value: string): string {
  const characters = value.replace(/[^\da-z]/gi, '')
  return characters.length < 9 ? HIDDEN : `****${characters.slice(-4)}`
}

// Province, city and district, each at most once. 小区, 社区 and the like name an estate, not a district.
const PLACE = '[^\\P{Script=Han}省市区县路街巷号]'
const CHINESE_REGION = new RegExp(
  `^(?:${PLACE}{2,8}(?:省|自治区|特别行政区))?(?:${PLACE}{2,9}(?:市|自治州|盟))?(?:${PLACE}{1,4}(?<![小社园校厂景院苑东西南北一二三四五])[区县旗])?`,
  'u',
)
const STREET_WORD =
  /\b(?:street|st|road|rd|avenue|ave|lane|ln|drive|dr|way|court|boulevard|blvd|place|square|apt|flat|suite|unit|floor|building|house|cottage|farm|tower|box|c\/o|rue|via|calle)\b|stra(?:ss|ß)e/i
const HOUSE_NUMBER = /^#?\d{1,4}\b|\s\d{1,4}[a-z]?$/i
const WORD_WITHOUT_DIGITS = /(?<!\S)[^\s\d]+(?!\S)/g
// Short and of letters alone, which leaves no room for an email or a message.
const PLACE_NAME = /^[\p{L}\p{M}.'’-]{1,24}(?: [\p{L}\p{M}.'’-]{1,24}){0,2}$/u

/** Keeps the city or district. What cannot be told from a street is hidden. */
function maskAddress(value: string): string {
  if (HAN.test(value)) return `${CHINESE_REGION.exec(value.replace(/[\s,;]/g, ''))?.[0] ?? ''}${HIDDEN}`
  const parts = value.replace(/[;\n]/g, ',').split(',')
  const street = parts.findLastIndex((part) => STREET_WORD.test(part) || HOUSE_NUMBER.test(part.trim()))
  // Where no street is recognised, any part but the last may name the house.
  const region = parts
    .slice(Math.max(street + 1, parts.length - (street < 0 ? 1 : 3), 1))
    .map((part) => part.match(WORD_WITHOUT_DIGITS)?.join(' ') ?? '')
  return [HIDDEN, ...region.filter((part) => PLACE_NAME.test(part))].join(', ')
}
