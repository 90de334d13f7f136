import type { Risk } from '../../plugins/core/risk.js'
import { sensitivityOf } from '../../plugins/core/naming/personal.js'
import { wordsOf } from '../../plugins/core/naming/words.js'
import type { Endpoint } from './endpoints.js'
import { type Field, pathOf } from './fields.js'
import * as lexicon from './lexicon.js'
import {
  isCommand,
  isParameter,
  namesAWrite,
  onlyReads,
  segmentsOf,
  type Wording,
  wordingOf,
} from './wording.js'

type Tier = Risk | 'X'

export interface Judgement {
  tier: Tier
  reason: string
}

/** What was seen, if the rule applies. */
type Evidence = string | false | undefined
type Rule = [tier: Tier, verdict: string, evidence: (endpoint: Endpoint, wording: Wording) => Evidence]

const PLACES = {
  path: 'path',
  action: 'path',
  operationId: 'operationId',
  summary: 'summary',
  opening: 'description',
  lead: 'description',
  description: 'description',
}
const NAMES = ['path', 'operationId', 'summary', 'opening'] as const
const HEADLINES = [...NAMES, 'lead'] as const

function says(pattern: RegExp, places: readonly (keyof Wording)[] = HEADLINES): Rule[2] {
  return (_endpoint, wording) => {
    const place = places.find((each) => pattern.test(wording[each]))
    return place && `"${pattern.exec(wording[place])?.[0]}" in its ${PLACES[place]}`
  }
}

function takes(isTelling: (field: Field, endpoint: Endpoint) => unknown): Rule[2] {
  return (endpoint) => {
    const field = endpoint.inputs.find((each) => isTelling(each, endpoint))
    return field && `it takes "${pathOf(field)}"`
  }
}

/** A key deep inside a related record does not count, or half of a payment API would. A password always does. */
function returnsCredential({ outputs }: Endpoint, { path }: Wording): Evidence {
  const isOwn = (parent: string): boolean => lexicon.ENVELOPE.test(parent) || path.includes(singular(parent))
  const field = outputs.find(({ name, parents, format, type, isWriteOnly }) => {
    if (type === 'boolean' || isWriteOnly) return false
    if (sensitivityOf(name) !== 'secret') return format === 'password'
    const words = wordsOf(name)
    return (
      lexicon.PASSWORD.test(words) ||
      (lexicon.CREDENTIAL_FIELD.test(words) && parents.map(wordsOf).every(isOwn))
    )
  })
  return field && `it returns "${pathOf(field)}"`
}

const READ_RULES: Rule[] = [
  ['X', 'Exports in bulk', says(lexicon.EXPORT, ['path', 'summary'])],
  ['X', 'Reveals secrets', says(lexicon.REVEALS_SECRET, ['action', 'summary'])],
  ['X', 'Reveals secrets', says(lexicon.PRIVATE_KEY, ['lead'])],
  ['X', 'Reveals secrets', returnsCredential],
  [
    'R0',
    'Only reads, though it is a POST',
    ({ method }) => method === 'POST' && 'it is named as a read, and nothing names a change',
  ],
]

/** The strictest come first, and the first that applies holds. */
const WRITE_RULES: Rule[] = [
  ['X', 'Deletes', ({ method }) => method === 'DELETE' && 'its method is DELETE'],
  ['X', 'Deletes', says(lexicon.DELETING, NAMES)],
  ['X', 'Works in bulk', says(lexicon.BULK, NAMES)],
  ['X', 'Works in bulk', ({ takesList }) => takesList && 'its body is a list'],
  ['X', 'Works in bulk', ({ path }) => /\{\w*ids\}/i.test(path) && 'its path takes several ids'],
  ['X', 'Works in bulk', takes(listsSubjects)],
  ['X', 'Handles credentials', says(lexicon.CREDENTIALS, ['path', 'summary'])],
  ['R3', 'Moves money or sets a price', says(lexicon.MONEY)],
  ['R3', 'Moves money or sets a price', takes(({ name }) => lexicon.MONEY_FIELD.test(wordsOf(name)))],
  ['R3', 'May move money', says(lexicon.MOVES_MONEY, ['description'])],
  ['R3', 'May delete', says(lexicon.DELETING, ['description'])],
  ['R3', 'May work in bulk', says(lexicon.BULK, ['lead'])],
  ['R3', 'Can be told to delete or to move money', takes(switchesToDanger)],
  ['R3', 'Is hard to undo', says(lexicon.IRREVERSIBLE, [...HEADLINES, 'description'])],
  ['R3', 'Changes who may do what', says(lexicon.ACCESS)],
  [
    'R3',
    'Changes who may do what',
    takes(({ name, parents }) => parents.length === 0 && lexicon.ACCESS.test(wordsOf(name))),
  ],
  ['R3', 'Handles a secret', takes(({ name }) => sensitivityOf(name) === 'secret')],
  ['R3', 'Handles a secret', returnsCredential],
  [
    'R3',
    'Unsure, so strict',
    ({ isPartlyUnknown }) => isPartlyUnknown && 'a reference in its input was not followed',
  ],
  [
    'R3',
    'Unsure, so strict',
    (endpoint, wording) => hidesInput(endpoint, wording) && 'the document does not say what it takes',
  ],
  [
    'R2',
    'Adds a note that may reach a customer',
    (endpoint, wording) => isAnnotation(endpoint, wording) && reachesOutside(endpoint, wording),
  ],
  [
    'R1',
    'Adds a note or a mark',
    (endpoint, wording) => isAnnotation(endpoint, wording) && 'small, and easy to take back',
  ],
  [
    'R2',
    'Changes business state',
    (endpoint, wording) => isPlainWrite(endpoint, wording) && 'no sign of money, deleting or bulk work',
  ],
]

export function judge(endpoint: Endpoint): Judgement {
  const wording = wordingOf(endpoint)
  const isRead = onlyReads(endpoint, wording)
  const surprise = !isRead && endpoint.method === 'GET' ? ', though it is a GET' : ''
  for (const [tier, verdict, evidenceIn] of isRead ? READ_RULES : WRITE_RULES) {
    const evidence = evidenceIn(endpoint, wording)
    if (evidence) return { tier, reason: `${verdict}${surprise}: ${evidence}.` }
  }
  if (isRead)
    return { tier: 'R0', reason: `Only reads: it is a ${endpoint.method}, and nothing names a change.` }
  return { tier: 'R3', reason: 'Unsure, so strict: nothing says what it does.' }
}

/** A list of the things to act on, as against a list that one thing has, such as a new product's category_ids. */
function listsSubjects({ name, parents, isList, isRequired }: Field, { path, inputs }: Endpoint): boolean {
  const words = wordsOf(name)
  if (parents.length > 0) return false
  if (/^(?:ids|id list)$/.test(words)) return true
  if (!isList) return false
  const [, noun = words, asIds] = /^(.*?)( (?:id|no|sn|number|code)(?:s| list))?$/.exec(words) ?? []
  const isInPath = segmentsOf(path).some((segment) => singular(wordsOf(segment)) === singular(noun))
  const isAboutOne = segmentsOf(path).some(isParameter)
  if (asIds) return isInPath || isRequired || inputs.length <= 3
  return !isAboutOne && (isInPath || inputs.filter((field) => field.parents.length === 0).length === 1)
}

export function singular(noun: string): string {
  return noun.replace(/ies$/, 'y').replace(/(?<=ss|x|ch)es$|(?<![su])s$/, '')
}

/** As in `{action: "refund"}` or `{delete: true}`. */
function switchesToDanger({ name, parents, values }: Field): boolean {
  const words = wordsOf(name)
  if (parents.length > 0) return false
  if (lexicon.DELETING.test(words) || /^(?:is )?deleted$/.test(words)) return true
  const choices = /\b(?:action|op|operation|command|status|state|type)$/.test(words)
    ? values.map(wordsOf)
    : []
  return choices.some(
    (value) => value === 'deleted' || lexicon.DELETING.test(value) || lexicon.MOVES_MONEY.test(value),
  )
}

/** It could take a price as well as a title. */
function hidesInput(endpoint: Endpoint, wording: Wording): boolean {
  const { method, inputs, hasUnknownBody } = endpoint
  const replaces = (method === 'PUT' || method === 'PATCH') && !isCommand(endpoint, wording)
  return hasUnknownBody || (replaces && inputs.length === 0)
}

function reachesOutside(endpoint: Endpoint, wording: Wording): Evidence {
  const { REACHES_OUTSIDE } = lexicon
  const inField = takes(({ name, description }) => REACHES_OUTSIDE.test(wordsOf(`${name} ${description}`)))
  return inField(endpoint, wording) ?? says(REACHES_OUTSIDE, ['summary', 'description'])(endpoint, wording)
}

function isAnnotation({ method, inputs }: Endpoint, { action, summary }: Wording): boolean {
  const isNamedSo = lexicon.ANNOTATION.test(action) || lexicon.CHINESE_ANNOTATION.test(summary)
  const doesMore = inputs.some(({ name }) => /\b(?:status|state)\b/.test(wordsOf(name)))
  return method === 'POST' && isNamedSo && inputs.length <= 5 && !doesMore
}

function isPlainWrite({ method, answersCreated }: Endpoint, wording: Wording): boolean {
  const isOneOfAPair = lexicon.OPPOSITES.flat().includes(wording.action)
  return method === 'PUT' || method === 'PATCH' || answersCreated || isOneOfAPair || namesAWrite(wording)
}
