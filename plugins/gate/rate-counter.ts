import type {} from '@fastify/rate-limit'
import type { FastifyInstance, FastifyRequest } from 'fastify'
import { LRUCache } from 'lru-cache'
import { inTime } from '../core/deadline.js'
import type { Store } from '../store/store.js'

export interface Tally {
  count: number
  /** Until the count starts again. */
  waitMs: number
}

const WINDOW_MS = 60_000
const WAIT_MS = 500
// Limits change at run time, so the host's limiter only counts and is given one that nobody reaches.
const UNREACHABLE = 1e9

/** Counts per minute in the host's rate limiter, in buckets of our own; on this replica while Redis is down. */
export function rateCounter(
  host: FastifyInstance,
  store: Pick<Store, 'isUp'>,
  keyPrefix: string,
): (request: FastifyRequest, bucket: string) => Promise<Tally> {
  const buckets = new WeakMap<FastifyRequest, string>()
  const limiter = host.createRateLimit({
    max: UNREACHABLE,
    timeWindow: WINDOW_MS,
    keyGenerator: (request) => `${keyPrefix}${buckets.get(request)}`,
    allowList: [],
    skipOnError: false,
  })
  const local = new LRUCache<string, { count: number }>({ max: 50_000, ttl: WINDOW_MS })

  function countLocally(bucket: string): Tally {
    const tally = local.get(bucket) ?? { count: 0 }
    if (tally.count++ === 0) local.set(bucket, tally)
    return { count: tally.count, waitMs: local.getRemainingTTL(bucket) }
  }

  return async (request, bucket) => {
    buckets.set(request, bucket)
    const counted = store.isUp() && (await inTime(WAIT_MS, limiter(request)).catch(() => false))
    if (typeof counted === 'boolean' || counted.isAllowed) return countLocally(bucket)
    return { count: UNREACHABLE - counted.remaining, waitMs: Number(counted.ttl) }
  }
}
