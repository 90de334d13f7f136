// How a domain's backend says what can be done after an unknown outcome.
import type { Static, TSchema } from 'typebox'
import type { Call } from '../core/call.js'
import type { Finding, SentWrite } from '../core/delivery.js'
import type { Backend } from './client.js'

/** Part of a domain's backend interface. With neither member, a write is sent once and a person checks it. */
export interface Recoverable<Reply> {
  /** What became of the write with this key. */
  outcome?(call: Call, key: string, write: SentWrite): Promise<Finding<Reply>>
  /** The backend applies a key at most once for this long. */
  idempotencyKeySeconds?: number
}

type Outcome<Reply> = (call: Call, key: string, write: SentWrite) => Promise<Finding<Reply>>

// The window belongs to the method, so an adapter that replaces the method does not inherit the resend.
const keySecondsOf = new WeakMap<object, number | undefined>()

/** An `outcome` method for a service that honours keys and answers `GET /<collection>/<key>`. */
export function lookUpAt<Reply extends TSchema>(
  service: Backend,
  collection: string,
  reply: Reply,
): (call: Call, key: string) => Promise<Finding<Static<Reply>>> {
  const outcome = (call: Call, key: string): Promise<Finding<Static<Reply>>> =>
    service.lookUp(call, { path: [collection, key], reply })
  keySecondsOf.set(outcome, service.idempotencyKeySeconds)
  return outcome
}

/** What to spread into a write tool. `method` names the backend's look-up, if that is not `outcome`. */
export function recoveryOf<
  Of extends { idempotencyKeySeconds?: number } & { [Name in Method]?: Outcome<unknown> },
  Method extends string = 'outcome',
>(backend: Of, method = 'outcome' as Method): { reconcile?: Of[Method]; idempotencyKeySeconds?: number } {
  const outcome: Outcome<unknown> | undefined = backend[method]
  const reconcile: Outcome<unknown> = async (...question) => backend[method]?.(...question)
  return {
    reconcile: outcome && (reconcile as Of[Method]),
    idempotencyKeySeconds: backend.idempotencyKeySeconds ?? (outcome && keySecondsOf.get(outcome)),
  }
}
