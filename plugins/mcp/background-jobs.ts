import { setMaxListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { pruneAudit } from '../audit/retention.js'
import { scrubError } from '../core/views/scrub.js'
import { Alerts } from './notices/alerts.js'
import { targetsOf } from './notices/targets.js'
import { releaseUnsentClaims } from '../operations/jobs/release-claims.js'
import { sweep } from '../operations/jobs/sweeper.js'
import { StoreUnavailable } from '../store/store.js'
import type { Suite } from './suite.js'

const HEALTH_CHECK_MS = 1000
const SWEEPS_PER_CHECKPOINT = 30
const DAY_MS = 86_400_000

export interface BackgroundJobs {
  /** Stores what this process alone knows: its last audit rows and admin writes, and the claims that it never sent. */
  flush(): Promise<void>
  stop(): Promise<void>
}

/** Starts the work that no call asks for. */
export async function startBackgroundJobs(suite: Suite): Promise<BackgroundJobs> {
  const { auditLog, config, health, operations, log, signer, store } = suite
  const stopping = new AbortController()
  const { signal } = stopping
  // Every delivery of a batch listens to it.
  setMaxListeners(0, signal)

  async function attempt(job: () => Promise<void>): Promise<void> {
    try {
      await job()
    } catch (error) {
      // Calls report an outage themselves, and the next round tries again.
      if (!(error instanceof StoreUnavailable))
        log.error({ error: scrubError(error) }, 'ops-mcp: a background job failed')
    }
  }

  async function repeat(everyMs: number, job: () => Promise<void>): Promise<void> {
    while (await sleep(everyMs, true, { signal, ref: false }).catch(() => false)) await attempt(job)
  }

  const targets = targetsOf(suite)
  // A delivery would otherwise load it, and hold the event loop while the host is serving.
  if (targets.ofOperations.size > 0) await import('undici')
  const sweepOperations = (): Promise<void> => sweep({ ...suite, signal, targets: targets.ofOperations })

  await attempt(() => health.check())
  const loops = [
    repeat(HEALTH_CHECK_MS, () => health.check()),
    repeat(HEALTH_CHECK_MS, () => suite.unsavedReleases.save()),
    repeat(config.ms.sweep, () => releaseUnsentClaims(operations)),
    repeat(config.ms.sweep, async () => (health.knowsTime ? sweepOperations() : undefined)),
    // Rows that waited out an outage would otherwise wait for the next call.
    repeat(config.ms.sweep, () => auditLog.flush()),
    repeat(Math.min(config.ms.sweep * SWEEPS_PER_CHECKPOINT, DAY_MS), async () => {
      auditLog.recordRefusalCounts()
      auditLog.checkpoint()
      if (!health.knowsTime) return
      await pruneAudit(store.audit, signer, config)
      await store.removeExpired?.()
    }),
  ]
  if (targets.ofAlerts.size > 0) {
    const alerts = new Alerts(suite)
    const delivery = { config, log, signal, targets: targets.ofAlerts }
    auditLog.observers.push((row) => alerts.observe(row))
    loops.push(repeat(config.ms.sweep, async () => (health.knowsTime ? alerts.sweep(delivery) : undefined)))
  }

  async function flush(): Promise<void> {
    auditLog.recordRefusalCounts()
    await attempt(() => releaseUnsentClaims(operations))
    await attempt(() => suite.unsavedReleases.save())
    await attempt(() => auditLog.flush())
    auditLog.checkpoint()
  }

  return {
    flush,
    async stop() {
      stopping.abort()
      await Promise.all(loops)
      await flush()
    },
  }
}
