// What is said about a write that has been sent. Each sentence claims only what was observed.
import { formatMoney } from '../../schemas/money.js'
import { english, isSaid, sentences, type Message, type Wording } from '../core/messages/message.js'
import type { Operation } from '../store/operation.js'
import { differencesIn } from './differences.js'
import { awaitsPayout, mayHavePaid } from './doubt.js'
import { say } from './messages.js'

export const VOID_MESSAGE = sentences(say.voided, say.checkTheBackend)

const ACCEPTED =
  'The backend has accepted it and has not finished it. It may still fail, so do not report it as done, and do not repeat it.'
const NOT_LISTED =
  'The backend has accepted it, but its records do not prove the whole payment yet. Do not report it as done, and do not repeat it.'
const UNKNOWN =
  'It was sent, but it is not known whether it took effect. Do not preview it again, and tell the user not to repeat it by hand.'
const REFUSED_YET_CHANGED =
  'The backend answered with a refusal, but the record has changed since or cannot be read.'

/** Undefined for an operation that has no outcome. */
export function outcomeMessage(operation: Operation): Message | undefined {
  const said = SENTENCES[operation.status]?.(operation).filter(isSaid)
  return said && sentences(...said)
}

type Sentences = (Wording | false | undefined)[]

const SENTENCES: Partial<Record<Operation['status'], (operation: Operation) => Sentences>> = {
  accepted: (operation) => [awaitsPayout(operation) ? NOT_LISTED : ACCEPTED, ...evidenceOf(operation)],
  unknown: (operation) => [
    operation.observed === 'changed' && REFUSED_YET_CHANGED,
    UNKNOWN,
    ...evidenceOf(operation),
  ],
  done: (operation) => [
    doneSentence(operation),
    ...differencesIn(operation).map(say.differs),
    operation.payment?.isGuess && say.isGuess({ amounts: amountsOf(operation, operation.payment.entries) }),
    differencesIn(operation).length > 0 && say.tellTheUser,
    awaitsPayout(operation) && say.mayStillPay,
    operation.payment?.wasPromised && paidSince(operation),
  ],
  failed: (operation) => [
    operation.resolver ? handSentence(operation) : failureSentence(operation),
    operation.failure?.message,
    ...evidenceOf(operation),
  ],
}

function doneSentence(operation: Operation): Message {
  if (operation.resolver) return handSentence(operation)
  if (operation.isContradicted) return say.isDoneAfterAll
  return operation.observed === 'changed' ? say.isDoneDespiteRefusal : say.isDone
}

function paidSince(operation: Operation): Message {
  return say.paidSince({ amount: amountsOf(operation, [{ amount: operation.payment?.paid ?? 0 }]) })
}

function handSentence({ resolver = '', status }: Operation): Message {
  return say.isResolved({ user: resolver, status })
}

/** For the error with which the call that sent a failed write is answered. */
export function failureNextStep(operation: Operation): string {
  return [
    failureSentence(operation),
    ...evidenceOf(operation),
    'Tell the user why.',
    mayHavePaid(operation) && 'It counts towards limits, and trying it again needs approval.',
  ]
    .filter(isSaid)
    .map(english)
    .join(' ')
}

function failureSentence({ observed, payment }: Operation): Message {
  if (observed === 'not_run') return say.wasNeverRun
  const showsNoChange = observed === 'unchanged' && !payment?.paid && !payment?.lookAlikes?.length
  return showsNoChange ? say.wasRefusedUnchanged : say.wasRefused
}

function evidenceOf(operation: Operation): Sentences {
  const { paid, lookAlikes = [] } = operation.payment ?? {}
  return [
    paid ? say.hasPaid({ amount: amountsOf(operation, [{ amount: paid }]) }) : undefined,
    lookAlikes.length > 0 && say.hasLookAlikes({ amounts: amountsOf(operation, lookAlikes) }),
  ]
}

function amountsOf({ charge }: Operation, entries: { amount: number }[] = []): string {
  return entries
    .map(({ amount }) => formatMoney({ minor: amount, currency: charge?.currency ?? '' }))
    .join(', ')
}
