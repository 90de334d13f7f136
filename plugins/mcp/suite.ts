import type { FastifyBaseLogger, FastifyInstance } from 'fastify'
import { AuditLog } from '../audit/audit-log.js'
import { Catalog } from '../catalog/catalog.js'
import { Overrides } from '../controls/overrides.js'
import type { Config } from '../core/config/config.js'
import { Signer } from '../core/signer.js'
import { InvalidOption } from '../core/validate.js'
import type { Services } from '../gate/request.js'
import { OperationRepository } from '../operations/repository.js'
import type { KeyValueStore } from '../store/key-value/key-value.js'
import { memoryKeyValue } from '../store/key-value/memory.js'
import { redisKeyValue } from '../store/key-value/redis.js'
import { keyValueStore } from '../store/key-value/store.js'
import type { Store } from '../store/store.js'
import { InFlight } from './graceful-shutdown.js'
import { hostPostgresStore } from './postgres.js'

/** The parts that one registration of the core plugin shares. */
export interface Suite extends Services {
  log: FastifyBaseLogger
  store: Store
  auditLog: AuditLog
  inFlight: InFlight
}

export function createSuite(host: FastifyInstance, config: Config): Suite {
  const store = chooseStore(host, config)
  const signer = new Signer([config.secret].flat())
  return {
    config,
    log: host.log,
    catalog: new Catalog(),
    store,
    signer,
    overrides: new Overrides(store.operations, config),
    operations: new OperationRepository(store.operations, config),
    auditLog: new AuditLog(store.audit, signer, config, host.log),
    inFlight: new InFlight(),
  }
}

function chooseStore(host: FastifyInstance, config: Config): Store {
  if (config.store === 'postgres') return hostPostgresStore(host, config)
  const store = keyValueStore(chooseKeyValue(host, config), config.clock)
  if (config.auditStore !== 'postgres') return store
  const postgres = hostPostgresStore(host, config)
  return { ...store, audit: postgres.audit, isUp: () => store.isUp() && postgres.isUp() }
}

function chooseKeyValue(
  host: FastifyInstance,
  { store, production, keyPrefix, clock }: Config,
): KeyValueStore {
  if (store === 'memory') return memoryKeyValue(clock)
  if (typeof host.redis?.mget === 'function') return redisKeyValue(host.redis, keyPrefix)
  if (store === undefined && !production) return memoryKeyValue(clock)
  throw new InvalidOption(
    'there is no fastify.redis. Register @fastify/redis first, or set "store" to postgres, or to memory, which serves one process and forgets budgets and locks at a restart',
  )
}
