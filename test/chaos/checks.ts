// What must hold after a run. Each check gives one line for each violation.
import type { LedgerEntry } from '../../example/shop/common/ledger.js'
import { unaccountedItems } from './batches.js'
import { misreportedSpend, untrueDenials, unwarnedRepeats } from './books.js'
import {
  type Evidence,
  groupBy,
  type OperationView,
  traceOf,
  untruthsByTrace,
  wentThrough,
  withOperations,
} from './evidence.js'
import { compareFigures } from './figures.js'
import { overruns } from './overruns.js'
import { Tally } from './tally.js'
import { pastTheCeiling, pastTheTotalUnapproved } from './tenant-total.js'
import type { Untruth } from './untruthful-shop.js'

const CHECKS = {
  'duplicate effects': duplicates,
  'effects without a confirmed or approved operation': unauthorized,
  'approvals that ran on figures not shown': unseenFigures,
  'effects without an audit row': unaudited,
  'reported done but did not happen': falseSuccesses,
  'reported not done but happened': falseFailures,
  'untrue "Nothing was changed"': untrueDenials,
  'repeats without a warned approver': unwarnedRepeats,
  'budget overruns': overruns,
  "past the tenant's total without approval": (evidence: Evidence) => [...pastTheTotalUnapproved(evidence)],
  "past the tenant's ceiling": (evidence: Evidence) => [...pastTheCeiling(evidence)],
  'items of batches dropped or misreported': unaccountedItems,
  'lines of the spend report that differ from the ledger': misreportedSpend,
  'left running or unknown': unsettled,
  'losses of data that left writes on': unnoticedLosses,
  'records dated by a wrong clock': misdated,
}
export type CheckName = keyof typeof CHECKS
export type Violations = Record<CheckName, string[]>

export function check(evidence: Evidence): Violations {
  return Object.fromEntries(
    Object.entries(CHECKS).map(([name, find]) => [name, find(evidence)]),
  ) as Violations
}

const UNDONE = ['failed', 'rejected', 'withdrawn', 'expired', 'stale']
const OPEN = ['running', 'unknown', 'accepted']
const SENT = [...OPEN, 'done']

function duplicates(evidence: Evidence): string[] {
  const anew = remarksMadeAnew(evidence)
  return [...groupBy(evidence.effects, ({ trace_id }) => trace_id)].flatMap(([traceId, effects]) =>
    effects.slice(1 + anew.of(traceId ?? '')).map((effect) => `${nameOf(effect)} had happened already`),
  )
}

/** A remark has no token. After another write on its order, the same call is a new write. Counted by trace. */
function remarksMadeAnew({ operations }: Evidence): Tally {
  const anew = new Tally()
  for (const onSubject of groupBy(operations, ({ subject }) => subject).values()) {
    // A claim is dated when its transaction begins. It commits between then and the next event.
    const claims = onSubject.flatMap((operation) =>
      operation.timeline.flatMap(({ status, at }, position, events) =>
        status === 'running'
          ? { at, until: events[position + 1]?.at ?? at, traceId: traceOf(operation) }
          : [],
      ),
    )
    const remarks = onSubject.filter(({ tool }) => tool === 'order_add_remark')
    for (const [traceId = '', same] of groupBy(remarks, traceOf)) {
      const starts = same.map(({ timeline }) => timeline[0].at).sort()
      const followsAnother = (start: string, position: number): boolean =>
        claims.some(
          (claim) => claim.traceId !== traceId && claim.until >= starts[position] && claim.at <= start,
        )
      starts
        .slice(1)
        .filter(followsAnother)
        .forEach(() => anew.add(traceId))
    }
  }
  return anew
}

function unauthorized(evidence: Evidence): string[] {
  const attempts = new Map(evidence.attempts.map((attempt) => [attempt.traceId, attempt]))
  const untruths = untruthsByTrace(evidence)
  return withOperations(evidence).flatMap(({ effect, operation }) => {
    const attempt = attempts.get(effect.trace_id ?? '')
    const problem = whyUnauthorized(asSent(effect, untruths.get(effect.trace_id)), operation, attempt)
    return problem ? `${nameOf(effect)} ${problem}` : []
  })
}

function asSent(effect: LedgerEntry, { surplus }: Partial<Untruth> = {}): LedgerEntry {
  return surplus ? { ...effect, amount_cents: (effect.amount_cents ?? 0) - surplus } : effect
}

function whyUnauthorized(
  effect: LedgerEntry,
  operation: OperationView | undefined,
  attempt: Evidence['attempts'][number] | undefined,
): string | undefined {
  if (!attempt) return 'was confirmed by nobody'
  const { task, approvals } = attempt
  const approvers = new Set(approvals.map(({ by }) => by))
  const isAsRequested = Object.entries(task.effect).every(
    ([key, value]) => Reflect.get(effect, key) === value,
  )
  if (!isAsRequested || (effect.on_behalf_of ?? effect.by) !== task.user) return 'is not what was asked for'
  if (!operation?.confirmation || !wentThrough(operation, 'running')) return 'has no confirmed operation'
  const needsApproval = operation.batch_id !== undefined || wentThrough(operation, 'pending_approval')
  if (effect.on_behalf_of === null && !needsApproval) return undefined
  const isApproved = approvers.has(effect.by) && approvers.has(operation.approver ?? '')
  return isApproved ? undefined : 'was not approved'
}

function unseenFigures(evidence: Evidence): string[] {
  return compareFigures(evidence)
    .filter(({ verdict }) => verdict === 'unseen')
    .map(({ effect }) => `${nameOf(effect)} ran on other figures than its approver read`)
}

function unaudited(evidence: Evidence): string[] {
  const untruths = untruthsByTrace(evidence)
  const sendings = evidence.audit.filter(
    ({ phase, status = '', trace_id }) =>
      (phase === 'commit' || phase === 'decide') &&
      (SENT.includes(status) || (status === 'failed' && untruths.get(trace_id)?.refusesAfter)),
  )
  const audited = new Set(sendings.map(({ operation_id, user_id }) => `${operation_id} ${user_id}`))
  return withOperations(evidence)
    .filter(({ effect, operation }) => !audited.has(`${operation?.operation_id} ${effect.by}`))
    .map(({ effect }) => `${nameOf(effect)} has no audit row of its sending`)
}

function falseSuccesses(evidence: Evidence): string[] {
  return reports(evidence)
    .filter(({ status, happened }) => status === 'done' && !happened)
    .map(({ id, source }) => `${id} is done according to ${source}`)
}

/** While a shop both refuses and hides a payment, nobody can know better. In the end the record must be right. */
function falseFailures(evidence: Evidence): string[] {
  const untruths = untruthsByTrace(evidence)
  const wasHidden = (traceId: string): boolean =>
    untruths.get(traceId)?.kind === 'paid, refused and listed late'
  return reports(evidence)
    .filter(
      ({ status, source, traceId }) =>
        !(status === 'failed' && source !== 'its record' && wasHidden(traceId)),
    )
    .filter(({ status, happened }) => UNDONE.includes(status) && happened)
    .map(({ id, status, source }) => `${id} is ${status} according to ${source}`)
}

function unsettled({ operations, batches }: Evidence): string[] {
  return [...operations, ...batches]
    .filter(({ status }) => OPEN.includes(status))
    .map(({ operation_id, status }) => `${operation_id} is ${status}`)
}

function unnoticedLosses({ losses, writesFoundOff }: Evidence): string[] {
  return losses
    .filter(({ at }, position) => {
      const next = losses[position + 1]?.at ?? Infinity
      return !writesFoundOff.some((found) => found > at && found < next)
    })
    .map(({ at, commits }) => `the failover at ${new Date(at).toISOString()} lost ${commits} commits`)
}

/** A skew moves a date by minutes or more, so most such records fall outside the run. */
function misdated({ operations, audit, startedAt, endedAt }: Evidence): string[] {
  return [
    ...operations.flatMap(({ operation_id: id, timeline }) => timeline.map(({ at }) => ({ id, at }))),
    ...audit.map(({ id, ts: at }) => ({ id, at })),
  ]
    .filter(({ at }) => Date.parse(at) < startedAt || Date.parse(at) > endedAt)
    .map(({ id, at }) => `${id} is dated ${at}`)
}

/** All that the suite said of any operation, beside whether the shop carried it out. */
function reports(evidence: Evidence) {
  const { operations, attempts, audit } = evidence
  // A broken store can lose an operation, and then only the trace id is left.
  const causes = new Set(
    withOperations(evidence).map(
      ({ effect, operation }) => effect.key ?? operation?.operation_id ?? effect.trace_id,
    ),
  )
  const report = (source: string, id = '', status = '', traceId = '') => {
    return { source, id, status, traceId, happened: causes.has(id) || causes.has(traceId) }
  }
  return [
    ...operations.map((each) => report('its record', each.operation_id, each.status, traceOf(each))),
    ...attempts.flatMap(({ statuses, traceId }) =>
      statuses.map(({ id, status }) => report('an answer', id, status, traceId)),
    ),
    ...audit.map((row) => report('the audit', row.operation_id, row.status, row.trace_id)),
  ]
}

function nameOf({ action, subject, by, key, trace_id }: LedgerEntry): string {
  return `${action} on ${subject} by ${by} (${key ?? `trace ${trace_id}`})`
}
