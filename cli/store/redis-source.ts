import type { FastifyRedis } from '@fastify/redis'
import type { Cluster } from 'ioredis'
import { readRecords } from '../../plugins/store/key-value/key-value.js'
import { redisKeyValue } from '../../plugins/store/key-value/redis.js'
import { keyValueStore } from '../../plugins/store/key-value/store.js'
import type { Store } from '../../plugins/store/store.js'

/** With this clock nothing has expired, so a copy does not depend on the time of the machine that makes it. */
export const NOTHING_EXPIRED = (): number => 0

/** A store on Redis, with the means to list what its interfaces can only look up. */
export interface RedisSource {
  store: Store
  /** What follows `kind:` in each key of that kind. */
  names(space: string, kind: string): Promise<string[]>
  read<T>(space: string, key: string): Promise<T | undefined>
}

export function redisSource(redis: FastifyRedis, keyPrefix: string): RedisSource {
  const keyValue = redisKeyValue(redis, keyPrefix)
  return {
    store: keyValueStore(keyValue, NOTHING_EXPIRED),
    async names(space, kind) {
      const start = `${keyPrefix}{${space}}:${kind}:`
      const match = `${start.replace(/[\\*?[\]]/g, '\\$&')}*`
      // SCAN can give a key twice.
      const names = new Set<string>()
      for (const server of redis.isCluster ? (redis as unknown as Cluster).nodes('master') : [redis]) {
        for await (const keys of server.scanStream({ match, count: 1000 }))
          for (const key of keys as string[]) names.add(key.slice(start.length))
      }
      return [...names]
    },
    read: async <T>(space: string, key: string) => (await readRecords<T>(keyValue.space(space), [key]))[0],
  }
}
