// What the global controls become when the store has lost data.
import { NAME_LISTS, type ControlSet } from '../core/config/controls.js'
import type { Revision } from '../store/operation-store.js'
import { say } from './messages.js'

export const LOSS_NOTE = say.dataLost.text

/** Budgets and locks may be gone, so writes go off. `lost` is a revision that the store lacks, and it comes back. */
export function stopAfterLoss(now: number, stored: Revision | undefined, lost?: Revision): Revision {
  const controls: ControlSet = { ...(lost ?? stored)?.controls, writes_enabled: false }
  // What a person has switched off since the loss stays off.
  if (lost && changedAt(stored) > changedAt(lost)) {
    for (const list of NAME_LISTS) {
      const since = stored?.controls[list]
      if (since) controls[list] = [...new Set([...(controls[list] ?? []), ...since])]
    }
  }
  return {
    version: Math.max(stored?.version ?? 0, lost?.version ?? 0) + 1,
    controls,
    by: 'ops-mcp',
    note: LOSS_NOTE,
    at: now,
    isAfterLoss: true,
    lostAt: now,
    keptUntil: Math.max(changedAt(stored), changedAt(lost)),
  }
}

/** Versions alone cannot tell, as another replica's stop may have taken the lost revision's number. */
export function lacks(stored: Revision | undefined, known: Revision): boolean {
  const { version = 0, keptUntil = Infinity, lostAt = 0 } = stored ?? {}
  return known.version > version || (changedAt(known) > keptUntil && changedAt(known) < lostAt)
}

/** When a person last changed them. */
function changedAt(revision: Revision | undefined): number {
  if (!revision) return 0
  return revision.at === revision.lostAt ? (revision.keptUntil ?? revision.at) : revision.at
}
