// The emergency stop. It makes the same change as the governance API, without the BFF.
import { stopAfterLoss } from '../../plugins/controls/after-loss.js'
import { Overrides } from '../../plugins/controls/overrides.js'
import { Refusal } from '../../plugins/core/refusal.js'
import { safeText } from '../../plugins/core/views/free-text.js'
import type { OperationStore, Revision } from '../../plugins/store/operation-store.js'
import { StoreUnavailable } from '../../plugins/store/store.js'
import { EXIT, Failure, reasonOf } from '../shell/failure.js'
import { withStore, type Address } from '../store/connect.js'

export interface Stopped {
  writes_enabled: false
  level: 'global' | 'tenant'
  version: number
  warning?: string
}

interface Terms {
  by: string
  note: string
  basedOn?: number
}

export async function stopWrites(
  where: Address,
  tenant: string | undefined,
  { by, note, basedOn, afterRestore }: Terms & { afterRestore?: boolean },
): Promise<Stopped> {
  try {
    return await withStore(where, async (store) => {
      const { operations } = store.at(await store.at(Date.now()).time())
      const warning = `This ${store.title} held no controls under "${store.namespace}". If the host has been writing, check the URL, and --key-prefix, --schema or --table-prefix.`
      // Revising reads nothing of the host's configuration but the clock.
      const overrides = new Overrides(operations, { clock: Date.now, production: true, baseline: {} })
      // In production, writes cannot have been on without this record.
      const [known] = await overrides.history('global', 1)
      const terms = { by: `${safeText(by)} (straight in ${store.title})`, note: safeText(note, 500), basedOn }
      const { version } = afterRestore
        ? await recordLoss(operations, terms)
        : await overrides.revise(tenant ? { tenant } : 'global', terms, (controls) => ({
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

/** What a replica does when it notices the loss itself. */
function recordLoss(operations: OperationStore, { by, note }: Terms): Promise<Revision> {
  return operations.transaction(async (tx) => {
    const stop = { ...stopAfterLoss(tx.now, await tx.controls('global')), by, note }
    tx.saveControls('global', stop)
    return stop
  })
}
