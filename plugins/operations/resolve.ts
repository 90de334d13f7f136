import { decimalPlaces, parseAmount } from '../../schemas/money.js'
import { say as core } from '../core/messages/core.js'
import { Refusal } from '../core/refusal.js'
import type { Operation, Status } from '../store/operation.js'
import { paymentOf, type BookEntry, type Payment } from '../store/payment.js'
import { say as batches } from './batch/messages.js'
import { eventOf, isOwn, noteOperation, type OperationContext, type Outcome } from './context.js'
import { say } from './messages.js'
import { amountOf, hasState } from './payouts.js'
import { reconcile } from './reconcile.js'
import { withReview } from './review.js'
import { advance } from './state-machine.js'

export interface Resolution {
  outcome: 'done' | 'failed'
  note: string
  /** The money that really left, such as "40.00". Defaults to what is known of it, and else to the outcome. */
  amount?: string
  /** The status that the person saw. If it has changed since, their answer is not used. */
  seenStatus?: Status
}

/** Each one doubles the sums that are tried. */
const MAX_CANDIDATES = 10
const OUTCOMES: Status[] = ['unknown', 'accepted', 'done', 'failed']

/** A person settles or corrects an outcome, unless the backend now knows more than they were shown. */
export async function resolve(
  context: OperationContext,
  shown: Operation,
  { outcome, note, amount, seenStatus = shown.status }: Resolution,
): Promise<Outcome> {
  if (shown.batch) throw Refusal.rejected('NOT_UNKNOWN', batches.takesNoResolution)
  const paid = amount === undefined ? undefined : minorUnits(amount, shown)
  noteOperation(context.audit, await reconcile(context, shown))
  return context.operations.change(shown.id, async (operation, tx) => {
    const { status } = operation
    if (!OUTCOMES.includes(status)) throw Refusal.rejected('NOT_UNKNOWN', say.notResolvable({ status }))
    const isSame = status === outcome && (paid === undefined || paid === operation.payment?.paid)
    if (isSame && operation.resolver) return { operation, replayed: true }
    if (isSame || (status !== seenStatus && status !== 'unknown')) return { operation }

    const { userId } = context.call.principal
    const isCorrection = status === 'done' || status === 'failed'
    const detail = isCorrection ? say.correctedByHand : say.settledByHand
    const event = eventOf(context, outcome, { detail, note })
    const changes: Partial<Operation> = {
      resolver: userId,
      payment: paymentAfter(operation, outcome, paid),
      // They tell of the outcome that this one replaces.
      result: undefined,
      differences: undefined,
      failure: undefined,
      observed: undefined,
      isContradicted: undefined,
      // Nobody else has looked at it.
      ...(isOwn(context.call.principal, operation) &&
        withReview(operation, { verdict: 'flagged', by: userId, at: event.at, note })),
    }
    return { operation: await tx.save(advance(operation, event, changes)) }
  })
}

function paymentAfter(operation: Operation, outcome: Status, given: number | undefined): Payment | undefined {
  const payment = paymentOf(operation)
  if (!payment) return undefined
  const { expected, entries = [], lookAlikes = [] } = payment
  const isDone = outcome === 'done'
  // Done means that what was pending has been paid too. What was promised is still owed.
  const moved = entries.filter(({ state }) => state === 'settled' || state === 'pending')
  const known =
    operation.status === 'done' ? undefined : (isDone ? amountOf(moved) : payment.paid) || undefined
  const amount = given ?? known ?? (isDone ? expected : 0)
  // So that no other write takes the same payout for its own.
  const isOwnPayout = (entry: BookEntry): boolean =>
    entry.amount === amount || (isDone && entry.state === 'promised' && entry.amount === expected)
  const sure = payment.isGuess && amountOf(entries) !== amount ? [] : entries
  const candidates = [...entries, ...lookAlikes].slice(-MAX_CANDIDATES)
  const single = candidates.find(isOwnPayout)
  const own = sure.length > 0 ? sure : single ? [single] : (addingUpTo(amount, candidates) ?? [])
  const promised = amountOf(own.filter(hasState('promised')))
  const paid = given ?? known ?? Math.max(0, amount - promised)
  // A promise that the person has seen paid is owed no longer.
  const isKept = paid >= amountOf(moved) + promised
  const settled = own.map((each): BookEntry =>
    isKept && each.state === 'promised' ? { ...each, state: 'settled' } : each,
  )
  return { ...payment, paid, entries: payment.entries && settled, lookAlikes: undefined, isGuess: undefined }
}

/** Some of a few entries whose amounts give this sum. */
function addingUpTo(sum: number, [first, ...rest]: BookEntry[]): BookEntry[] | undefined {
  if (sum === 0) return []
  if (!first || sum < 0) return undefined
  const others = addingUpTo(sum - first.amount, rest)
  return others ? [first, ...others] : addingUpTo(sum, rest)
}

function minorUnits(amount: string, operation: Operation): number {
  const { currency = '' } = operation.charge ?? {}
  if (!paymentOf(operation)) throw Refusal.invalidArgument('INVALID_AMOUNT', say.takesNoAmount)
  const minor = parseAmount(amount, currency)
  if (minor !== undefined) return minor
  const places = decimalPlaces(currency)
  throw Refusal.invalidArgument('INVALID_AMOUNT', core.tooManyDecimals({ currency, places }))
}
