// What a field's name suggests that it holds. The audit, `inventory` and `check` use this.
import { LRUCache } from 'lru-cache'
import type { PiiKind } from '../../../schemas/marks.js'
import { anyOf, wordsOf } from './words.js'

/** A secret has no mask: it is never returned. */
export type Sensitivity = PiiKind | 'secret' | 'birth_date'

const PERSON = anyOf(`buyer customer receiver recipient consignee contact member owner holder cardholder
  accountholder payer payee person individual employee guest patient applicant sender shipping billing`)

const NAMES_PERSON = new RegExp(`\\b(?:user|account|${PERSON})$`)

/** Whether a type of subject, such as `customer`, is a person. */
export function namesPerson(type: string): boolean {
  return NAMES_PERSON.test(wordsOf(type))
}

/** Only the last word counts: `buyer_phone` is personal, but `phone_verified` and `address_id` are not. */
function endingIn(english: string, chinese: string): RegExp {
  return new RegExp(`\\b${anyOf(english)}(?:e?s)?(?: ?\\d)?$|${anyOf(chinese)}$`)
}

type SecretKind = 'credential' | 'card' | 'account'

const SECRETS: [SecretKind, RegExp][] = [
  [
    'credential',
    endingIn(
      `password passwd pwd password_hash passcode passphrase secret (?:secret|api|private)_?key
      (?:access|refresh|auth|session|api)_token cv[cv] (?:security|card_verification)_code card_pin`,
      '密码 密钥 安全码',
    ),
  ],
  ['card', endingIn('(?:bank_?card|card|cc)_(?:no|num|number) bank_?card', '银行卡号?')],
  ['account', endingIn('iban (?:account|acct|routing)_(?:no|num|number) sort_code', '银行账号')],
]

const KINDS: [Sensitivity, RegExp][] = [
  ...SECRETS.map(([, pattern]): [Sensitivity, RegExp] => ['secret', pattern]),
  ['email', endingIn('e_?mail e_?mail_addr(?:ess)?', '邮箱 邮箱地址 电子邮件')],
  [
    'phone',
    endingIn(
      '(?:tele|cell)?phone(?:_?(?:no|num|number))? (?:mobile|tel)(?:_(?:no|number))? msisdn',
      '手机号?码? 电话(?:号码)?',
    ),
  ],
  [
    'id_number',
    endingIn(
      '(?:id_?card|passport|identity|national_id|ssn|tax_id|social_security|drivers?_licen[cs]e)(?:_(?:no|num|number))? id_(?:no|number)',
      '身份证号?码? 护照号?码? 证件号码?',
    ),
  ],
  ['address', endingIn('addr address address_line street address_detail', '地址 住址')],
  [
    'name',
    endingIn(
      `(?:first|last|middle|full|real|true|given|family|maiden|nick|sur)_?name ${PERSON}_?name receiver recipient consignee
      (?:account|card)_?holder`,
      '姓名 收[货件]人 联系人 昵称',
    ),
  ],
  ['birth_date', endingIn('birthday birth_?date date_of_birth dob', '生日 出生日期')],
]

const NOT_THE_VALUE =
  /^(?:is|has|can|no|send|use|require|show|verify|masked) |\b(?:mac|web|server|contract) addr/

const OF_A_PERSON = new RegExp(`\\b(?:${PERSON}|user|address)(?:e?s)?$`)

export function secretKindOf(name: string): SecretKind | undefined {
  if (sensitivityOf(name) !== 'secret') return undefined
  return SECRETS.find(([, pattern]) => pattern.test(wordsOf(name)))?.[0]
}

/** Every call asks about the same few names. A caller can make up more, so both their number and length are bounded. */
const readNames = new LRUCache<string, { words: string; kind?: Sensitivity }>({ max: 2000 })
const MAX_REMEMBERED_LENGTH = 64

/** `parent` tells a buyer's `name` from a product's. */
export function sensitivityOf(name: string, parent = ''): Sensitivity | undefined {
  const { words, kind } = readNames.get(name) ?? readName(name)
  if (words === 'name') return OF_A_PERSON.test(wordsOf(parent)) ? 'name' : undefined
  return kind
}

function readName(name: string): { words: string; kind?: Sensitivity } {
  const words = wordsOf(name)
  const kind = NOT_THE_VALUE.test(words) ? undefined : KINDS.find(([, pattern]) => pattern.test(words))?.[0]
  if (name.length <= MAX_REMEMBERED_LENGTH) readNames.set(name, { words, kind })
  return { words, kind }
}
