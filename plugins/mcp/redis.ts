import type { FastifyRedis } from '@fastify/redis'
import type { FastifyInstance } from 'fastify'
import type { Config } from '../core/config/config.js'
import { InvalidOption } from '../core/validate.js'
import type { KeyValueStore } from '../store/key-value/key-value.js'
import { memoryKeyValue } from '../store/key-value/memory.js'
import { redisKeyValue } from '../store/key-value/redis.js'

/** The host's Redis, or memory. It is chosen on first use, so @fastify/redis may be registered after the suite. */
export function hostKeyValue(host: FastifyInstance, config: Config): KeyValueStore {
  let chosen: KeyValueStore | undefined
  const store = (): KeyValueStore => (chosen ??= choose(host, config))
  host.addHook('onReady', async () => void store())
  return {
    time: () => store().time(),
    isUp: () => store().isUp(),
    space: (name) => ({
      read: (keys) => store().space(name).read(keys),
      commit: (change) => store().space(name).commit(change),
      range: (index, range) => store().space(name).range(index, range),
      count: (index, range) => store().space(name).count(index, range),
      has: (index, members) => store().space(name).has(index, members),
    }),
  }
}

function choose(
  host: FastifyInstance,
  { store, production, redis: options, keyPrefix, clock }: Config,
): KeyValueStore {
  if (store === 'memory') return memoryKeyValue(clock)
  const redis = findRedis(host, options?.namespace)
  if (redis) return redisKeyValue(redis, keyPrefix, options?.replicas)
  if (store || production) {
    throw new InvalidOption(
      'there is no fastify.redis. Register @fastify/redis, or set "store" to postgres, or to memory, which serves one process and forgets budgets and locks at a restart',
    )
  }
  host.log.warn(
    'ops-mcp: NO REDIS FOUND. Operations, budgets and the audit are kept in MEMORY: a restart forgets them, and replicas do not share them. Register @fastify/redis, or set "store"',
  )
  return memoryKeyValue(clock)
}

export function findRedis(
  { redis }: FastifyInstance,
  namespace: string | undefined,
): FastifyRedis | undefined {
  const isClient = (value: unknown): value is FastifyRedis =>
    typeof (value as Partial<FastifyRedis> | undefined)?.mget === 'function'
  if (!namespace && (!redis || isClient(redis))) return redis
  const names = Object.keys(redis ?? {}).filter((name) => isClient(redis[name]))
  const name = namespace ?? (names.length === 1 ? names[0] : undefined)
  if (name && names.includes(name)) return redis[name] as FastifyRedis
  throw new InvalidOption(
    `set "redis.namespace" to one of the namespaces of @fastify/redis (${names.join(', ') || 'there is none'})`,
  )
}
