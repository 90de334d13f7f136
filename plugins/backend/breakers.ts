import { circuitBreaker, ConsecutiveBreaker, handleWhen, type CircuitBreakerPolicy } from 'cockatiel'
import type { Call } from '../core/call.js'
import { NoClearAnswer, Unreachable } from './failures.js'

/** Time-outs and 5xx. A 4xx is a healthy backend saying no. */
export const outages = handleWhen((error) => error instanceof NoClearAnswer || error instanceof Unreachable)

const CHANNELS = ['mcp', 'rest'] as const

/** Backends are made without the core plugin, so this is how its metrics find them. */
const inUse = new Set<Breakers>()

/** One for each channel, so that an agent's slow queries cannot shut the admin UI out. */
export class Breakers {
  readonly of: Record<Call['channel'], CircuitBreakerPolicy>
  /** A breaker stays open until a call tries it, so on a quiet replica its state alone would mislead. */
  readonly refusesUntil = { mcp: 0, rest: 0 }

  constructor(
    readonly backend: string,
    { failures = 5, restMs = 5000 } = {},
  ) {
    const breaker = (): CircuitBreakerPolicy =>
      circuitBreaker(outages, { halfOpenAfter: restMs, breaker: new ConsecutiveBreaker(failures) })
    this.of = { mcp: breaker(), rest: breaker() }
    for (const channel of CHANNELS)
      this.of[channel].onBreak(() => (this.refusesUntil[channel] = performance.now() + restMs))
    inUse.add(this)
  }

  retire(): void {
    inUse.delete(this)
  }
}

export function breakerStates(): { backend: string; channel: string; isOpen: boolean }[] {
  return [...inUse].flatMap(({ backend, refusesUntil }) =>
    CHANNELS.map((channel) => ({ backend, channel, isOpen: performance.now() < refusesUntil[channel] })),
  )
}
