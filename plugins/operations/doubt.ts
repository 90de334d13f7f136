// What is still uncertain about a write that has been sent.
import type { Operation } from '../store/operation.js'
import { paymentOf } from '../store/payment.js'
import { amountOf, promisedIn } from './payouts.js'

/** It failed, and a handler may have run it all the same. */
function isDoubtedFailure({ status, observed }: Operation): boolean {
  return status === 'failed' && observed !== 'not_run'
}

/** It did not succeed, and may have moved money all the same. Whoever says that it failed may be wrong. */
export function mayHavePaid(operation: Operation): boolean {
  const canPay = operation.movesMoney ?? paymentOf(operation) !== undefined
  return canPay && (isDoubtedFailure(operation) || operation.isVoid === true)
}

/** How much of the expected payment the backend does not list. It is 0 if the tool cannot tell, or a person has. */
export function unlistedAmount({ payment, resolver }: Pick<Operation, 'payment' | 'resolver'>): number {
  return payment?.entries && !resolver ? Math.max(0, payment.expected - amountOf(payment.entries)) : 0
}

export function awaitsPayout(operation: Pick<Operation, 'payment' | 'resolver'>): boolean {
  return unlistedAmount(operation) > 0
}

/** What was taken for its payment is more than it asked for. That may be someone else's, with its own listed later. */
function seemsOverpaid({ payment, resolver }: Operation): boolean {
  return !resolver && payment?.entries !== undefined && amountOf(payment.entries) > payment.expected
}

/** More can still be learnt about it from the backend. */
export function isInDoubt(operation: Operation): boolean {
  const { status } = operation
  if (status === 'done')
    return awaitsPayout(operation) || seemsOverpaid(operation) || promisedIn(operation.payment) > 0
  return status === 'unknown' || status === 'accepted' || isDoubtedFailure(operation)
}
