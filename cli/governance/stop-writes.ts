// The emergency stop. It makes the same change as the governance API, without the BFF.
import { Overrides } from '../../plugins/controls/overrides.js'
import { Refusal } from '../../plugins/core/refusal.js'
import { safeText } from '../../plugins/core/views/free-text.js'
import { redisKeyValue } from '../../plugins/store/key-value/redis.js'
import { keyValueStore } from '../../plugins/store/key-value/store.js'
import { postgresStore } from '../../plugins/store/postgres/store.js'
import { StoreUnavailable, type Store } from '../../plugins/store/store.js'
import { EXIT, Failure, reasonOf } from '../shell/failure.js'
import { withPostgres, withRedis } from '../store/connect.js'

export interface Stopped {
  writes_enabled: false
  level: 'global' | 'tenant'
  version: number
  warning?: string
}

export interface StoreOptions {
  redis?: string
  keyPrefix: string
  postgres?: string
  schema: string
}

export async function stopWrites(
  where: StoreOptions,
  tenant: string | undefined,
  { by, note, basedOn }: { by: string; note: string; basedOn?: number },
): Promise<Stopped> {
  const [name, warning] =
    where.postgres === undefined
      ? [
          'Redis',
          `This Redis held no controls under "${where.keyPrefix}". If the host has been writing, check the URL, its database number and --key-prefix.`,
        ]
      : [
          'PostgreSQL',
          `The schema ${where.schema} held no controls. If the host has been writing, check the URL and --schema.`,
        ]
  try {
    return await withStore(where, async ({ operations }) => {
      // Revising reads nothing of the host's configuration but the clock.
      const overrides = new Overrides(operations, { clock: Date.now, production: true, baseline: {} })
      // In production, writes cannot have been on without this record.
      const [known] = await overrides.history('global', 1)
      const terms = { by: `${safeText(by)} (straight in ${name})`, note: safeText(note, 500), basedOn }
      const { version } = await overrides.revise(tenant ? { tenant } : 'global', terms, (controls) => ({
        ...controls,
        writes_enabled: false,
      }))
      return {
        writes_enabled: false,
        level: tenant ? 'tenant' : 'global',
        version,
        ...(!known && { warning }),
      }
    })
  } catch (error) {
    if (error instanceof Failure && error.exitCode === EXIT.usage) throw error
    const isRefused = error instanceof Refusal && !(error instanceof StoreUnavailable)
    throw new Failure(isRefused ? 'failed' : 'unreachable', `Writes may still be on. ${reasonOf(error)}`)
  }
}

function withStore<T>(
  { redis = '', keyPrefix, postgres, schema }: StoreOptions,
  work: (store: Store) => Promise<T>,
): Promise<T> {
  return postgres === undefined
    ? withRedis({ url: redis }, (client) => work(keyValueStore(redisKeyValue(client, keyPrefix), Date.now)))
    : withPostgres({ url: postgres, schema }, (database) => work(postgresStore(database, Date.now)))
}
