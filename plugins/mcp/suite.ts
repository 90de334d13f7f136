import type { FastifyBaseLogger, FastifyInstance } from 'fastify'
import { AuditLog } from '../audit/audit-log.js'
import { watchRoutes, type FindRoute } from '../backend/host-routes/route-table.js'
import { Catalog } from '../catalog/catalog.js'
import { Overrides } from '../controls/overrides.js'
import { agentRole } from '../core/agents.js'
import type { Config } from '../core/config/config.js'
import { Extensions } from '../core/extensions.js'
import { InFlight } from '../core/graceful-shutdown.js'
import { Signer } from '../core/signer.js'
import type { Services } from '../gate/request.js'
import { OperationRepository } from '../operations/repository.js'
import { UnsavedReleases } from '../operations/unsaved-releases.js'
import { StatusChanges } from '../operations/status-changes.js'
import { StoreClock } from '../store/clock.js'
import { LossDetector } from '../store/loss-detector.js'
import type { Store } from '../store/store.js'
import { hostStore } from './host-store.js'
import { reportLoss, StoreHealth } from './store-health.js'

/** The parts that one registration of the core plugin shares. */
export interface Suite extends Services {
  log: FastifyBaseLogger
  store: Store
  auditLog: AuditLog
  health: StoreHealth
  findRoute: FindRoute
  /** Domains that wait for the host's routes. They join the catalogue when the host is ready. */
  lateDomains: (() => void)[]
}

export function createSuite(host: FastifyInstance, options: Config): Suite {
  const storeClock = new StoreClock()
  const extensions = new Extensions(options)
  const config: Config = {
    ...options,
    clock: options.clock === Date.now ? storeClock.now : options.clock,
    get consoleUrl() {
      return extensions.console?.url
    },
  }
  const store = hostStore(host, config)
  const signer = new Signer([config.secret].flat())
  const losses = new LossDetector(store.operations, config.clock)
  const overrides = new Overrides(store.operations, config, losses)
  const auditLog = new AuditLog(store.audit, signer, config, host.log)
  const catalog = new Catalog()
  for (const clientId of Object.keys(config.agents ?? {})) catalog.agentRoles.add(agentRole(clientId))
  overrides.onLoss = () => reportLoss(auditLog, host.log)
  return {
    config,
    health: new StoreHealth({ store, clock: storeClock, overrides, auditLog }),
    log: host.log,
    catalog,
    store,
    signer,
    overrides,
    operations: new OperationRepository(
      store.operations,
      config,
      losses,
      () => overrides.lastLoss(),
      new StatusChanges(host.log),
    ),
    auditLog,
    inFlight: new InFlight(),
    unsavedReleases: new UnsavedReleases(),
    findRoute: watchRoutes(host, config.url),
    lateDomains: [],
    extensions,
  }
}
