// The person on call, who follows the runbook: enables writes after a loss, and resolves from the shop's own ledger.
import { setTimeout as sleep } from 'node:timers/promises'
import type { LedgerEntry } from '../../example/shop/common/ledger.js'
import { formatAmount } from '../../schemas/money.js'
import type { Attempt, Context } from './attempt.js'
import { groupBy, type OperationView, traceOf, untruthsByTrace } from './evidence.js'
import { FREEZE_MS, LATE_MS } from './nemesis.js'
import type { Setup } from './setups.js'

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
  setup: Setup,
  attempts: Attempt[],
): Promise<void> {
  while (!isOver()) {
    // A round fails if its replica is killed. The next one makes up for it.
    await resolveFromLedger(context, setup, attempts).catch(() => {})
    await sleep(ROUND_MS)
  }
}

/**
 * A write that is in the ledger is done, with the amount that is there. One that is not has failed, but only once it can
 * no longer arrive. Nobody touches what the suite can find out by itself, as that could hide a failure to do so.
 */
export async function resolveFromLedger(
  { api, replicas, incidents }: Context,
  { hasManualWork }: Setup,
  attempts: Attempt[],
): Promise<void> {
  const replica = replicas.find(({ isServing }) => isServing) ?? replicas[0]
  const unknown = await api.operations(replica, { status: 'unknown' })
  const failed = await api.operations(replica, { status: 'failed' })
  const accepted = await api.operations(replica, { status: 'accepted' })
  const readAt = Date.now()
  const applied = groupBy(await api.ledger(), ({ trace_id }) => trace_id)
  const byTrace = new Map<string | undefined, Attempt>(attempts.map((attempt) => [attempt.traceId, attempt]))
  const untruths = untruthsByTrace(incidents)

  // The shop keeps no key on a refund, so nothing proves whose payment it is after a refusal.
  const wasRefused = (traceId: string): boolean =>
    Boolean(untruths.get(traceId)?.refusesAfter ?? untruths.get(traceId)?.paysNothing)
  function needsPerson({ status, look_alikes }: OperationView, { traceId }: Attempt): boolean {
    if (status === 'unknown') return hasManualWork === true || wasRefused(traceId)
    // Nor does the amount prove it, if the shop paid another one and someone refunded by hand at the same moment.
    if (status === 'accepted') return look_alikes.length > 1 && untruths.get(traceId)?.paysOther === true
    return (untruths.get(traceId)?.listedAt ?? Infinity) < readAt && wasRefused(traceId)
  }

  /** A remark that was called again after another write has several operations in one trace. */
  async function doneBefore(operation: OperationView): Promise<number> {
    const { tool, subject, operation_id: id } = operation
    if (tool !== 'order_add_remark') return 0
    const done = await api.operations(replica, { subject, status: 'done' })
    return done.filter((each) => each.operation_id !== id && traceOf(each) === traceOf(operation)).length
  }

  await Promise.all(
    [...unknown, ...failed, ...accepted].map(async (operation) => {
      const { operation_id: id, timeline } = operation
      const attempt = byTrace.get(traceOf(operation))
      const claim = timeline.findLast(({ status }) => status === 'running')
      // An item of a batch that was never sent is tried again as another operation, in the same trace.
      if (operation.batch_id && operation.observed === 'not_run') return
      if (!attempt || !claim || !needsPerson(operation, attempt)) return
      const entry = applied.get(attempt.traceId)?.[await doneBefore(operation)]
      if (entry) await attempt.resolve(id, 'done', amountOf(entry))
      else if (readAt > Date.parse(claim.at) + LAST_ARRIVAL_MS) await attempt.resolve(id, 'failed')
    }),
  )
}

function amountOf({ amount_cents: minor, currency }: LedgerEntry): string | undefined {
  return minor && currency ? formatAmount({ minor, currency }) : undefined
}
