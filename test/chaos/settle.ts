// What people would do once everything is up again.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Attempt, Context } from './attempt.js'
import { check } from './checks.js'
import { type Evidence, gatherEvidence, type OperationView, traceOf } from './evidence.js'
import { LATE_MS } from './nemesis.js'
import { LAST_ARRIVAL_MS, resolveFromLedger } from './on-call.js'
import type { Replica } from './replica.js'
import type { Setup } from './setups.js'

/** Together they last longer than a lease, which is how long a lost write or audit row waits. */
const MAX_IDLE_ROUNDS = 4
const ROUND_MS = 2000

/**
 * Reconciles and confirms again until nothing is open or nothing improves.
 * Resolving by hand could hide a failure of those, so it is done only in a setup that needs it.
 */
export async function settle(
  context: Context,
  { hasManualWork }: Setup,
  readers: Replica[],
  attempts: Attempt[],
): Promise<Evidence> {
  const byTrace = new Map<string | undefined, Attempt>(attempts.map((each) => [each.traceId, each]))
  // A request that was held back may yet land.
  await sleep(hasManualWork ? LAST_ARRIVAL_MS : LATE_MS)

  let [fewestOpen, idleRounds] = [Infinity, 0]
  for (;;) {
    const evidence = await gatherEvidence(context, readers, attempts)
    const found = check(evidence)
    const open = found['left running or unknown'].length + found['effects without an audit row'].length
    idleRounds = open < fewestOpen ? 0 : idleRounds + 1
    fewestOpen = Math.min(open, fewestOpen)
    if (open === 0 || idleRounds === MAX_IDLE_ROUNDS) return evidence

    for (const operation of evidence.operations) {
      const attempt = byTrace.get(traceOf(operation))
      if (attempt && operation.status === 'unknown') await reconcileOrResend(operation, attempt)
    }
    if (hasManualWork) await resolveFromLedger(context, attempts)
    await sleep(ROUND_MS)
  }
}

async function reconcileOrResend(
  { operation_id: id, approver }: OperationView,
  attempt: Attempt,
): Promise<void> {
  const { status } = await attempt.reconcile(id)
  if (status === 'unknown') await (approver ? attempt.approve(id) : attempt.confirm())
}
