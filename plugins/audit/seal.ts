// A row's keyed hash. It is made over sorted keys, so a row still verifies after a store or a log has reordered them.
import { stringify } from 'safe-stable-stringify'
import type { AuditRow } from '../core/audit-row.js'
import type { Signer } from '../core/signer.js'

export function seal(signer: Signer, row: Omit<AuditRow, 'hash'>): AuditRow {
  return Object.assign(row, { hash: signer.sign('audit', stringify(row)) })
}

/** Version 0.1 hashed a row with its keys in the order in which it stored them. */
export function isSealed(signer: Signer, { hash, ...row }: AuditRow): boolean {
  const matches = (text: string): boolean => signer.verify('audit', text, String(hash))
  return matches(stringify(row)) || matches(JSON.stringify(row))
}
