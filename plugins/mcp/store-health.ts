import type { FastifyBaseLogger } from 'fastify'
import type { AuditLog } from '../audit/audit-log.js'
import { RequestAudit } from '../audit/request-audit.js'
import { LOSS_NOTE } from '../controls/after-loss.js'
import type { Overrides } from '../controls/overrides.js'
import { randomHex } from '../core/trace.js'
import type { StoreClock } from '../store/clock.js'
import type { Store } from '../store/store.js'

const PROBE_TTL_MS = 60_000
/** A fork, a reconnect or a pause is over sooner. */
const OUTAGE_MS = 5000
const YEAR_MS = 365 * 86_400_000
/** Release 0.2 kept the tenants that had writes off under this name. */
const TENANTS = 'write-stops'

/** What a regular check has found out about the store. Calls alone would show an outage only now and then. */
export class StoreHealth {
  hasLostData = false
  #failingSince?: number

  constructor(
    private readonly parts: { store: Store; clock: StoreClock; overrides: Overrides; auditLog: AuditLog },
  ) {}

  get isUp(): boolean {
    return this.#failingSince === undefined && !this.parts.auditLog.isFailing && this.parts.store.isUp()
  }

  /** It has failed every check for a while, and not by answering late. A slow store is neither up nor down. */
  get isDown(): boolean {
    const since = Math.max(this.#failingSince ?? Infinity, this.parts.store.slowAt?.() ?? 0)
    return performance.now() - since >= OUTAGE_MS
  }

  /** Until then the machine's own time is in use, which must not expire or remove anything. */
  get knowsTime(): boolean {
    return this.parts.clock.isSynced
  }

  async check(): Promise<void> {
    const { store, clock, overrides } = this.parts
    try {
      await clock.sync(store)
      this.hasLostData = await overrides.refresh(await this.#tenantsWithOverrides())
      // A full store still answers reads.
      await store.records.put('health', true, { ttlMs: PROBE_TTL_MS })
      this.#failingSince = undefined
    } catch (error) {
      this.#failingSince ??= performance.now()
      throw error
    }
  }

  /** Replicas tell each other of these, so that during an outage a tenant's switches hold on all of them. */
  async #tenantsWithOverrides(): Promise<string[]> {
    const { store, overrides } = this.parts
    const listed = new Set((await store.records.list<string>(TENANTS)).map(({ value }) => value))
    for (const tenant of overrides.knownTenants.filter((known) => !listed.has(known)))
      await store.records.put(`${TENANTS}/${encodeURIComponent(tenant)}`, tenant, {
        ttlMs: YEAR_MS,
        group: TENANTS,
      })
    return [...new Set([...listed, ...overrides.knownTenants])]
  }
}

export function reportLoss(auditLog: AuditLog, log: FastifyBaseLogger): void {
  log.error(
    'ops-mcp: the store has gone back or been emptied. Budgets, locks and decisions may be lost, so writes are off until a platform role enables them',
  )
  const audit = new RequestAudit(auditLog, log, randomHex(), {
    phase: 'control',
    summary: LOSS_NOTE,
    subject: 'controls/global',
  })
  audit.changedState = true
  audit.end()
}
