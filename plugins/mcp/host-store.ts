import type { FastifyInstance } from 'fastify'
import { useDefaultSqlite, type Config } from '../core/config/config.js'
import { isSqlStore, type SqlStoreName } from '../core/config/stores.js'
import { InvalidOption } from '../core/validate.js'
import { memoryKeyValue } from '../store/key-value/memory.js'
import { warnOfEviction } from '../store/key-value/redis-eviction.js'
import { redisKeyValue } from '../store/key-value/redis.js'
import { keyValueStore } from '../store/key-value/store.js'
import type { Store } from '../store/store.js'
import { findRedis } from './redis.js'

/** The store is opened when the host is ready, so its Redis or its pool may be registered in any order. */
export function hostStore(host: FastifyInstance, config: Config): Store {
  let opened: Store | undefined
  let close: (() => Promise<void>) | undefined

  async function openSql(name: SqlStoreName): Promise<Store> {
    const { openSqlStore } = await import('./sql-store.js')
    const sql = await openSqlStore(host, name, config)
    close = sql.close
    return sql.store
  }

  async function openMain(): Promise<Store> {
    const { store, clock, keyPrefix, redis: options } = config
    if (isSqlStore(store)) return openSql(store)
    if (store === 'memory') return keyValueStore(memoryKeyValue(clock), clock)
    const redis = findRedis(host, options?.namespace)
    if (redis) {
      await warnOfEviction(redis, host.log)
      return keyValueStore(redisKeyValue(redis, keyPrefix, options?.replicas), clock)
    }
    // Replicas would each get a file of their own, and share no lock or budget.
    if (store || config.production || config.auditStore) {
      throw new InvalidOption(
        'there is no fastify.redis. Register @fastify/redis, or set "store" to postgres or mysql, or to sqlite if the host runs on one machine',
      )
    }
    useDefaultSqlite(config)
    return openSql('sqlite')
  }

  host.addHook('onReady', async () => {
    const main = await openMain()
    const { store, auditStore } = config
    const audit = auditStore && auditStore !== store ? await openSql(auditStore) : undefined
    opened = audit ? { ...main, audit: audit.audit, isUp: () => main.isUp() && audit.isUp() } : main
  })
  host.addHook('onClose', async () => close?.())

  return deferred(() => {
    if (!opened) throw new Error('The store is not open until the host is ready')
    return opened
  })
}

function deferred(store: () => Store): Store {
  const part = <Name extends 'operations' | 'audit' | 'records'>(name: Name): Store[Name] =>
    new Proxy({} as Store[Name], {
      get: (own, method) => Reflect.get(method in own ? own : store()[name], method),
    })
  return {
    operations: part('operations'),
    audit: part('audit'),
    records: part('records'),
    time: () => store().time(),
    isUp: () => store().isUp(),
    slowAt: () => store().slowAt?.(),
    removeExpired: async () => store().removeExpired?.(),
  }
}
