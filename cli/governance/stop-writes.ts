// The emergency stop. It makes the same change as the governance API, without the BFF.
import type { FastifyRedis } from '@fastify/redis'
import { Overrides } from '../../plugins/controls/overrides.js'
import { Refusal } from '../../plugins/core/refusal.js'
import { safeText } from '../../plugins/core/views/free-text.js'
import { redisKeyValue } from '../../plugins/store/key-value/redis.js'
import { keyValueStore } from '../../plugins/store/key-value/store.js'
import { StoreUnavailable } from '../../plugins/store/store.js'
import { Failure, reasonOf } from '../shell/failure.js'

export interface Stopped {
  writes_enabled: false
  level: 'global' | 'tenant'
  version: number
  warning?: string
}

const TIMEOUT_MS = 5000

export async function stopWrites(
  redisUrl: string,
  keyPrefix: string,
  tenant: string | undefined,
  { by, note, basedOn }: { by: string; note: string; basedOn?: number },
): Promise<Stopped> {
  const redis = await connect(redisUrl)
  try {
    // Revising reads nothing of the host's configuration but the clock.
    const overrides = new Overrides(keyValueStore(redisKeyValue(redis, keyPrefix), Date.now).operations, {
      clock: Date.now,
      production: true,
      baseline: {},
    })
    // In production, writes cannot have been on without this record.
    const [known] = await overrides.history('global', 1)
    const terms = { by: `${safeText(by)} (straight in Redis)`, note: safeText(note, 500), basedOn }
    const { version } = await overrides.revise(tenant ? { tenant } : 'global', terms, (controls) => ({
      ...controls,
      writes_enabled: false,
    }))
    const warning = `This Redis held no controls under "${keyPrefix}". If the host has been writing, check the URL, its database number and --key-prefix.`
    return { writes_enabled: false, level: tenant ? 'tenant' : 'global', version, ...(!known && { warning }) }
  } catch (error) {
    const isRefused = error instanceof Refusal && !(error instanceof StoreUnavailable)
    throw new Failure(isRefused ? 'failed' : 'unreachable', `Writes may still be on. ${reasonOf(error)}`)
  } finally {
    redis.disconnect()
  }
}

/** The URL may hold a password, so no message quotes it. */
async function connect(url: string): Promise<FastifyRedis> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
    throw new Failure('usage', '--redis takes a URL such as redis://redis.internal:6379/0.')
  }
  const { Redis } = await import('ioredis').catch(() => {
    throw new Failure('usage', '--redis needs the ioredis package. Run: npm install ioredis')
  })
  const redis = new Redis(url, {
    lazyConnect: true,
    retryStrategy: null,
    connectTimeout: TIMEOUT_MS,
    commandTimeout: TIMEOUT_MS,
  })
  // A database that cannot be selected is only an event, after which the client would use database 0.
  let problem: unknown
  redis.on('error', (error) => (problem ??= error))
  await redis.connect().catch((error: unknown) => (problem ??= error))
  if (!problem) return redis as FastifyRedis
  redis.disconnect()
  throw new Failure('unreachable', `Writes may still be on. Cannot use that Redis: ${reasonOf(problem)}`)
}
