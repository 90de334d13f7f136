// What a backend client learns about a write. It travels beside the call, so no domain has to pass it on.
import type { Call, Subject, WriteTerms } from './call.js'
import type { Refusal } from './refusal.js'

export interface Delivery {
  /** A request may have reached the backend, so a later error does not prove that nothing changed. */
  mayHaveApplied?: true
  /** The backend has taken the write and has not finished it. */
  isAccepted?: true
  /** The write was looked up by its key, at a backend that keeps keys for this long. */
  keySeconds?: number
  /** The write's SQL transaction was rolled back, for this reason, whatever a route then answers. */
  rolledBack?: Refusal
}

const deliveries = new WeakMap<WriteTerms, Delivery>()

export function deliveryOf({ write = {} }: Pick<Call, 'write'>): Delivery {
  const delivery = deliveries.get(write) ?? {}
  deliveries.set(write, delivery)
  return delivery
}

/** Call it in `commit` or `reconcile` when the backend has taken the write and has not finished it. */
export function markAccepted(call: Call): void {
  Object.assign(deliveryOf(call), { mayHaveApplied: true, isAccepted: true })
}

/** What a backend knows about a write. Give undefined for "not found", because the request may still arrive. */
export type Finding<Reply> = { done: Reply } | { failed: string } | undefined

/** A write whose outcome is in question. */
export interface SentWrite<Intent = unknown> {
  subject: Subject
  intent: Intent
}
