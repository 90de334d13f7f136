// The person on call, who follows the runbook: enables writes after a loss, and resolves from the shop's own ledger.
import { setTimeout as sleep } from 'node:timers/promises'
import type { LedgerEntry } from '../../example/shop/common/ledger.js'
import type { Attempt, Context } from './attempt.js'
import { type OperationView, traceOf } from './evidence.js'
import { FREEZE_MS, LATE_MS } from './nemesis.js'

/** How long after its claim a request can still arrive: its sender is frozen, then the network delays it. */
export const LAST_ARRIVAL_MS = FREEZE_MS + LATE_MS + 3000
const ROUND_MS = 2000
const WATCH_MS = 500

/** Nothing but a loss of data switches writes off during a run. Every replica is asked, as a store may be split. */
export async function enableWritesUntil(
  isOver: () => boolean,
  { api, replicas, incidents }: Context,
): Promise<void> {
  for (let round = 0; !isOver(); round++) {
    await sleep(WATCH_MS)
    const replica = replicas[round % replicas.length]
    if (!replica.isServing || (await api.writesEnabled(replica)) !== false) continue
    incidents.writesFoundOff.push(Date.now())
    await api.writesEnabled(replica, { writes_enabled: true })
  }
}

export async function resolveUntil(
  isOver: () => boolean,
  context: Context,
  attempts: Attempt[],
): Promise<void> {
  while (!isOver()) {
    // A round fails if its replica is killed. The next one makes up for it.
    await resolveFromLedger(context, attempts).catch(() => {})
    await sleep(ROUND_MS)
  }
}

/** A write that is in the ledger is done. One that is not has failed, but only once it can no longer arrive. */
export async function resolveFromLedger({ api, replicas }: Context, attempts: Attempt[]): Promise<void> {
  const replica = replicas.find(({ isServing }) => isServing) ?? replicas[0]
  const unknown = await api.governed<OperationView>(replica, '/operations', { status: 'unknown' })
  const readAt = Date.now()
  const applied = new Set((await api.fromShop<LedgerEntry>('/ledger')).map(({ trace_id }) => trace_id))

  await Promise.all(
    unknown.map(async (operation) => {
      const { operation_id: id, timeline } = operation
      const attempt = attempts.find(({ traceId }) => traceId === traceOf(operation))
      const claim = timeline.findLast(({ status }) => status === 'running')
      if (!attempt || !claim) return
      if (applied.has(attempt.traceId)) await attempt.resolve(id, 'done')
      else if (readAt > Date.parse(claim.at) + LAST_ARRIVAL_MS) await attempt.resolve(id, 'failed')
    }),
  )
}
