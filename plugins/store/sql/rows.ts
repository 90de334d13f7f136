// The rows of operations, ledger entries and controls.
import { shownKey } from '../../core/call.js'
import { encode } from '../format.js'
import { levelName, type LedgerEntry, type Level, type Revision } from '../operation-store.js'
import type { Operation } from '../operation.js'
import { paymentOf, type Charge } from '../payment.js'
import type { Values } from './query-builder.js'
import type { Tables } from './tables.js'
import { keyText, optionalKey, storableJson, storableText, subjectIdOf, timestamp } from './values.js'

export function operationRow(operation: Operation): Tables['operations'] {
  return {
    id: operation.id,
    tenant: keyText(operation.tenant),
    user_id: keyText(operation.userId),
    client_id: keyText(operation.clientId),
    tool: keyText(operation.tool),
    risk: operation.risk,
    subject: keyText(shownKey(operation.subject)),
    subject_id: subjectIdOf(operation.subject),
    status: operation.status,
    created_at: timestamp(operation.createdAt),
    status_since: timestamp(operation.since),
    confirmation: operation.confirmation ?? null,
    approver: optionalKey(operation.approver),
    resolver: optionalKey(operation.resolver),
    attempts: operation.attempts,
    charge: amountOf(operation.charge),
    amount: paidBy(operation),
    currency: optionalKey(operation.charge?.currency),
    error_code: optionalKey(operation.failure?.code),
    preview: storableJson(operation.preview),
    result: storableJson(operation.result),
    document: encode(operation),
  }
}

/** The money that is known to have left. A finished write whose tool cannot tell has paid what was planned. */
function paidBy(operation: Operation): number | null {
  const payment = paymentOf(operation)
  return payment?.paid ?? (operation.status === 'done' ? payment?.expected : undefined) ?? null
}

function amountOf(charge: Charge | undefined): number | null {
  return charge && 'amount' in charge ? charge.amount : null
}

export function entryColumns(entry: LedgerEntry): Values<'ledger_entries'> {
  return {
    status: entry.status,
    amount: amountOf(entry.charge),
    currency: optionalKey(entry.charge?.currency),
    expires_at: timestamp(entry.until ?? Infinity),
    document: encode(entry),
  }
}

export function revisionRow(level: Level, revision: Revision): Tables['controls'] {
  return {
    level: keyText(levelName(level)),
    version: revision.version,
    changed_by: keyText(revision.by),
    changed_at: timestamp(revision.at),
    note: revision.note === undefined ? null : storableText(revision.note),
    controls: storableJson(revision.controls),
    document: encode(revision),
  }
}
