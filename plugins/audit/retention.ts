import { RETENTION_CLASSES, type RetentionClass } from '../core/audit-row.js'
import type { Config } from '../core/config/config.js'
import type { Signer } from '../core/signer.js'
import type { AuditStore } from '../store/audit-store.js'
import { signMarker } from './markers.js'

const DEFAULT_RETENTION: Record<RetentionClass, { rows: number; days: number }> = {
  writes: { rows: 200_000, days: 90 },
  unmasked: { rows: 50_000, days: 90 },
  reads: { rows: 200_000, days: 7 },
}

const DAY_MS = 86_400_000

/** Removes the oldest rows of each class until it is within its count and its age. */
export async function pruneAudit(
  store: AuditStore,
  signer: Signer,
  limits: Config['auditRetention'],
): Promise<void> {
  for (const retention of RETENTION_CLASSES) {
    const { rows = DEFAULT_RETENTION[retention].rows, days = DEFAULT_RETENTION[retention].days } =
      limits?.[retention] ?? {}
    await store.prune(retention, { rows, ms: days * DAY_MS }, (id) =>
      signMarker(signer, `${retention} floor`, { id, hash: '' }),
    )
  }
}
