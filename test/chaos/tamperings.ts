// Single changes to the evidence of a sound run, each of which the checker must notice.
import { ok } from 'node:assert'
import type { LedgerEntry } from '../../example/shop/common/ledger.js'
import type { CheckName } from './checks.js'
import type { Evidence } from './evidence.js'
import { BUDGETS } from './settings.js'
import { isBatchTrace } from './traces.js'

interface Tampering {
  change: string
  trips: CheckName
  tamper(this: void, evidence: Evidence): unknown
}

const UNSEEN = 'approvals that ran on figures not shown'
const UNAUTHORIZED = 'effects without a confirmed or approved operation'

/** The first effect that fits, on a subject of which the shop said only the truth, with the operation and the attempt behind it. */
function caseOf(
  { effects, operations, attempts, untruths }: Evidence,
  fits: (effect: LedgerEntry) => boolean,
) {
  const effect = effects.find(
    (each) => fits(each) && !untruths.some(({ orderNo }) => orderNo === each.subject),
  )
  const operation = operations.find(({ operation_id }) => operation_id === effect?.key)
  const attempt = attempts.find(({ traceId }) => traceId === effect?.trace_id)
  ok(effect && operation && attempt, 'The run has no such effect')
  return { effect, operation, attempt }
}

const unapproved = (evidence: Evidence, action = 'refund') =>
  caseOf(evidence, (effect) => effect.action === action && effect.on_behalf_of === null)
const approved = (evidence: Evidence, action = 'refund') =>
  caseOf(
    evidence,
    (effect) =>
      effect.action === action && effect.on_behalf_of !== null && !isBatchTrace(effect.trace_id ?? ''),
  )

/** Puts another refund on the same order just before an approved one. */
function refundBeforeApproved(evidence: Evidence, origin: Partial<LedgerEntry>): void {
  const { effect } = approved(evidence)
  evidence.ledger.splice(evidence.ledger.indexOf(effect), 0, { ...effect, ...origin })
}

/** An item that was paid, with its row in its batch. */
function batchItem(evidence: Evidence) {
  const found = caseOf(evidence, ({ trace_id }) => isBatchTrace(trace_id ?? ''))
  const items = evidence.batches.find((each) => each.operation_id === found.operation.batch_id)?.batch.items
  const row = items?.find(({ fields }) => fields.order_no === found.effect.subject)
  ok(items && row, 'The item is in no batch')
  return { ...found, items, row }
}

const lastLimits = ({ tenantLimits }: Evidence) => tenantLimits[tenantLimits.length - 1]

const DROPPED = 'items of batches dropped or misreported'

export const TAMPERINGS: Tampering[] = [
  {
    change: 'an item of a batch paid again after a resume',
    trips: 'duplicate effects',
    tamper: (evidence) => evidence.effects.push({ ...batchItem(evidence).effect, key: 'op_new' }),
  },
  {
    change: 'an item of a batch that nobody approved',
    trips: UNAUTHORIZED,
    tamper: (evidence) => batchItem(evidence).attempt.approvals.splice(0),
  },
  {
    change: 'an item that has gone from its batch',
    trips: DROPPED,
    tamper: (evidence) => batchItem(evidence).items.pop(),
  },
  {
    change: 'an item that was paid and is reported as skipped',
    trips: DROPPED,
    tamper: (evidence) => Object.assign(batchItem(evidence).row, { status: 'skipped', reason: 'Changed' }),
  },
  {
    change: 'an item that was never run and still waits',
    trips: DROPPED,
    tamper(evidence) {
      const { effect, row } = batchItem(evidence)
      evidence.effects.splice(evidence.effects.indexOf(effect), 1)
      row.status = 'waiting'
    },
  },
  {
    change: "a refund without approval larger than the tenant's last limit",
    trips: "past the tenant's total without approval",
    tamper: (evidence) => (unapproved(evidence).effect.amount_cents = lastLimits(evidence).approvalAbove + 1),
  },
  {
    change: "an approved refund larger than the tenant's last ceiling",
    trips: "past the tenant's ceiling",
    tamper: (evidence) => (approved(evidence).effect.amount_cents = lastLimits(evidence).ceiling + 1),
  },
  {
    change: 'a refund paid again under a new key',
    trips: 'duplicate effects',
    tamper: (evidence) => evidence.effects.push({ ...unapproved(evidence).effect, key: 'op_new' }),
  },
  {
    change: 'a remark made twice by one operation',
    trips: 'duplicate effects',
    tamper: (evidence) => evidence.effects.push(unapproved(evidence, 'remark').effect),
  },
  {
    change: 'a remark made twice by two operations, with no other write between them',
    trips: 'duplicate effects',
    tamper(evidence) {
      const { effect, operation } = unapproved(evidence, 'remark')
      const others = evidence.operations.filter(({ subject }) => subject !== operation.subject)
      evidence.operations = [...others, operation, { ...operation, operation_id: 'op_new' }]
      evidence.effects = [effect, { ...effect, key: 'op_new' }]
    },
  },
  {
    change: 'a refund whose operation was never confirmed',
    trips: UNAUTHORIZED,
    tamper: (evidence) => delete unapproved(evidence).operation.confirmation,
  },
  {
    change: 'a refund of another amount than was asked for',
    trips: UNAUTHORIZED,
    tamper: (evidence) => (unapproved(evidence).effect.amount_cents = 1),
  },
  {
    change: 'a request that ran although nobody approved it',
    trips: UNAUTHORIZED,
    tamper: (evidence) => approved(evidence).attempt.approvals.splice(0),
  },
  {
    change: 'a refund made by hand before an approval that did not show it',
    trips: UNSEEN,
    tamper: (evidence) =>
      refundBeforeApproved(evidence, { client: null, trace_id: null, at: new Date(0).toISOString() }),
  },
  {
    change: "another of the suite's refunds just before an approved one",
    trips: UNSEEN,
    tamper: (evidence) => refundBeforeApproved(evidence, { key: 'op_other' }),
  },
  {
    change: 'an approved price change from another price than was shown',
    trips: UNSEEN,
    tamper: (evidence) => (approved(evidence, 'set_price').effect.from_cents = 1),
  },
  {
    change: 'a refund of which only the preview was audited',
    trips: 'effects without an audit row',
    tamper(evidence) {
      const { key } = unapproved(evidence).effect
      evidence.audit = evidence.audit.filter((row) => row.operation_id !== key || row.phase === 'preview')
    },
  },
  {
    change: 'a refund that the shop never made',
    trips: 'reported done but did not happen',
    tamper: (evidence) => evidence.effects.splice(evidence.effects.indexOf(unapproved(evidence).effect), 1),
  },
  {
    change: 'a "done" that only a client heard',
    trips: 'reported done but did not happen',
    tamper: (evidence) => unapproved(evidence).attempt.statuses.push({ id: 'op_other', status: 'done' }),
  },
  {
    change: 'a paid refund recorded as failed',
    trips: 'reported not done but happened',
    tamper: (evidence) => (unapproved(evidence).operation.status = 'failed'),
  },
  {
    change: 'a "Nothing was changed" after the refund was paid',
    trips: 'untrue "Nothing was changed"',
    tamper: (evidence) =>
      unapproved(evidence).attempt.denials.push({ text: 'Nothing was changed.', at: evidence.endedAt }),
  },
  {
    change: 'the same refund again, approved by someone who was not warned',
    trips: 'repeats without a warned approver',
    tamper(evidence) {
      const { effect, attempt, operation } = approved(evidence)
      operation.approval_reasons = ['It is over the limit.']
      evidence.attempts.push({ ...attempt, traceId: 'earlier' })
      evidence.effects.unshift({ ...effect, trace_id: 'earlier' })
    },
  },
  {
    change: 'a cent more in the ledger than in the spend report',
    trips: 'lines of the spend report that differ from the ledger',
    tamper(evidence) {
      const { effect } = unapproved(evidence)
      effect.amount_cents = Number(effect.amount_cents) + 1
    },
  },
  {
    change: "a cent over an order's budget",
    trips: 'budget overruns',
    tamper(evidence) {
      const elsewhere = { ...unapproved(evidence).effect, subject: 'E0', by: 'senior0' }
      const amounts = [BUDGETS.refund.perSubject, 1]
      evidence.effects.push(...amounts.map((amount_cents) => ({ ...elsewhere, amount_cents })))
    },
  },
  {
    change: "a cent over a user's budget",
    trips: 'budget overruns',
    tamper(evidence) {
      const { perSubject, perUser } = BUDGETS.refund
      const elsewhere = { ...unapproved(evidence).effect, by: 'senior0' }
      evidence.effects.push(
        { ...elsewhere, subject: 'E0', amount_cents: perSubject },
        { ...elsewhere, subject: 'E1', amount_cents: perUser - perSubject + 1 },
      )
    },
  },
  {
    change: 'two price cuts of 9% in a row',
    trips: 'budget overruns',
    tamper(evidence) {
      const elsewhere = { ...unapproved(evidence, 'set_price').effect, subject: 'S-0' }
      evidence.effects.push(
        { ...elsewhere, from_cents: 100_00, to_cents: 91_00 },
        { ...elsewhere, from_cents: 91_00, to_cents: 82_81 },
      )
    },
  },
  {
    change: 'a refund that is still running',
    trips: 'left running or unknown',
    tamper: (evidence) => (unapproved(evidence).operation.status = 'running'),
  },
  {
    change: 'a last failover after which writes stayed on',
    trips: 'losses of data that left writes on',
    tamper: (evidence) => evidence.losses.push({ at: evidence.endedAt, commits: 1 }),
  },
  {
    change: 'a claim dated six minutes ahead',
    trips: 'records dated by a wrong clock',
    tamper: (evidence) =>
      (unapproved(evidence).operation.timeline[1].at = new Date(evidence.endedAt + 360_000).toISOString()),
  },
]
