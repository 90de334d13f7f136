// What must hold after a run. Each check gives one line for each violation.
import type { LedgerEntry } from '../../example/shop/common/ledger.js'
import { type Evidence, groupBy, type OperationView, traceOf, wentThrough } from './evidence.js'
import { compareFigures } from './figures.js'
import { overruns } from './overruns.js'

export const CHECKS = {
  'duplicate effects': duplicates,
  'effects without a confirmed or approved operation': unauthorized,
  'approvals that ran on figures not shown': unseenFigures,
  'effects without an audit row': unaudited,
  'reported done but did not happen': falseSuccesses,
  'reported not done but happened': falseFailures,
  'budget overruns': overruns,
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
const SENT = ['running', 'unknown', 'done']

function duplicates({ effects }: Evidence): string[] {
  return [...groupBy(effects, ({ trace_id }) => trace_id).values()].flatMap(([, ...repeats]) =>
    repeats.map((effect) => `${nameOf(effect)} had happened already`),
  )
}

function unauthorized(evidence: Evidence): string[] {
  const attempts = new Map(evidence.attempts.map((attempt) => [attempt.traceId, attempt]))
  return withOperations(evidence).flatMap(({ effect, operation }) => {
    const problem = whyUnauthorized(effect, operation, attempts.get(effect.trace_id ?? ''))
    return problem ? `${nameOf(effect)} ${problem}` : []
  })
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
  if (effect.on_behalf_of === null && !wentThrough(operation, 'pending_approval')) return undefined
  const isApproved = approvers.has(effect.by) && approvers.has(operation.approver ?? '')
  return isApproved ? undefined : 'was not approved'
}

function unseenFigures(evidence: Evidence): string[] {
  return compareFigures(evidence)
    .filter(({ verdict }) => verdict === 'unseen')
    .map(({ effect }) => `${nameOf(effect)} ran on other figures than its approver read`)
}

function unaudited(evidence: Evidence): string[] {
  const sendings = evidence.audit.filter(
    ({ phase, status = '' }) => (phase === 'commit' || phase === 'decide') && SENT.includes(status),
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

function falseFailures(evidence: Evidence): string[] {
  return reports(evidence)
    .filter(({ status, happened }) => UNDONE.includes(status) && happened)
    .map(({ id, status, source }) => `${id} is ${status} according to ${source}`)
}

function unsettled({ operations }: Evidence): string[] {
  return operations
    .filter(({ status }) => status === 'running' || status === 'unknown')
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
    return { source, id, status, happened: causes.has(id) || causes.has(traceId) }
  }
  return [
    ...operations.map((each) => report('its record', each.operation_id, each.status, traceOf(each))),
    ...attempts.flatMap(({ statuses, traceId }) =>
      statuses.map(({ id, status }) => report('an answer', id, status, traceId)),
    ),
    ...audit.map((row) => report('the audit', row.operation_id, row.status, row.trace_id)),
  ]
}

/** An effect names its operation by its idempotency key. Without one, it is the newest operation in its trace. */
function withOperations({ effects, operations }: Evidence) {
  const byId = new Map(operations.map((operation) => [operation.operation_id, operation]))
  const byTrace = new Map(operations.toReversed().map((operation) => [traceOf(operation), operation]))
  return effects.map((effect) => ({
    effect,
    operation: effect.key === null ? byTrace.get(effect.trace_id ?? '') : byId.get(effect.key),
  }))
}

function nameOf({ action, subject, by, key, trace_id }: LedgerEntry): string {
  return `${action} on ${subject} by ${by} (${key ?? `trace ${trace_id}`})`
}
