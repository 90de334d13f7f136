// The lock of one admin request. The admin UI must work while our store is down. A store that is only slow may
// hold a tool's payment on the same subject, so a payment waits for it.
import { setTimeout as sleep } from 'node:timers/promises'
import type { RequestAudit } from '../../audit/request-audit.js'
import type { Call } from '../../core/call.js'
import { inTime, withSignal } from '../../core/deadline.js'
import { NotSent } from '../../core/refusal.js'
import {
  releaseLock,
  takeLock,
  type AdminLock,
  type Conflict,
  type WriteOutcome,
} from '../../operations/admin-lock.js'
import { reconcile } from '../../operations/reconcile.js'
import type { Suite } from '../suite.js'
import { say } from './messages.js'

const STORE_WAIT_MS = 1500
/** Long enough for the health check to find an outage that began with this request. */
const PAYMENT_WAIT_MS = 10_000
const RETRY_MS = 250
/** Each costs the backend a request or two. */
const MAX_ASKED = 5

export class RouteLock {
  /** The store did not answer, so the write goes ahead unchecked. */
  isSkipped = false
  #attempt?: Promise<Conflict[]>

  constructor(
    private readonly suite: Suite,
    private readonly audit: RequestAudit,
    readonly terms: AdminLock,
  ) {}

  /** Gives what stands in the way. It throws only for a payment, if the store stays slow. */
  async take(caller: Pick<Call, 'principal' | 'traceId'>): Promise<Conflict[]> {
    if (this.terms.subjects.length === 0) return []
    const conflicts = await (this.terms.byHand.pays ? this.#insist() : this.#try())
    this.isSkipped = !conflicts
    const accepted = conflicts
      ?.flatMap(({ entries }) => entries)
      .filter(({ status }) => status === 'accepted')
    if (!conflicts || !accepted?.length) return conflicts ?? []

    // The backend may have finished them, and only a request with a person's credentials can ask.
    await withSignal(this.suite.config.ms.call, undefined, async (signal) => {
      const call: Call = { ...caller, channel: 'mcp', signal }
      for (const id of new Set(accepted.slice(0, MAX_ASKED).map((entry) => entry.id))) {
        const operation = await this.suite.operations.get(id)
        if (operation) await reconcile({ ...this.suite, call, audit: this.audit }, operation)
      }
    }).catch((error: unknown) => this.audit.logFailure(error))
    return (await this.#try()) ?? conflicts
  }

  /** It never throws. What the store does not take now is saved when it is back. */
  async release(outcome: WriteOutcome): Promise<void> {
    if (this.terms.subjects.length === 0) return
    const { operations, config, unsavedReleases } = this.suite
    // An attempt that was given up may still take the lock, so the release comes after it.
    const ended = this.#attempt?.catch((): Conflict[] => [])
    const save = async (): Promise<void> => {
      const conflicts = (await ended) ?? []
      const subjects = this.terms.subjects.filter(
        ({ key }) => !conflicts.some(({ subject }) => subject === key),
      )
      await releaseLock(operations, { ...this.terms, subjects }, outcome, config.ms)
    }
    const released = save().catch((error: unknown) => {
      this.audit.logFailure(error)
      unsavedReleases.add(save)
    })
    if (!this.isSkipped) await inTime(STORE_WAIT_MS, released).catch(() => {})
  }

  /** Undefined only if the store is down. */
  async #insist(): Promise<Conflict[] | undefined> {
    const giveUpAt = performance.now() + PAYMENT_WAIT_MS
    while (performance.now() < giveUpAt) {
      const conflicts = await this.#try(giveUpAt - performance.now())
      if (conflicts || this.suite.health.isDown) return conflicts
      await sleep(RETRY_MS)
    }
    void this.release('refused')
    throw new NotSent('STORE_BUSY', say.storeTooSlow)
  }

  async #try(waitMs = STORE_WAIT_MS): Promise<Conflict[] | undefined> {
    const isFirst = !this.#attempt
    this.#attempt = takeLock(this.suite.operations, this.terms)
    try {
      return await inTime(waitMs, this.#attempt)
    } catch (error) {
      if (isFirst) this.audit.logFailure(error)
      return undefined
    }
  }
}
