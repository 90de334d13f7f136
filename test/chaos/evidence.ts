// The records of one run: what people did and were told, what the suite stored, and the shop's ledger.
import type { LedgerEntry } from '../../example/shop/common/ledger.js'
import type { AuditRow } from '../../index.js'
import type { SpendLine } from './api.js'
import type { Attempt, Context } from './attempt.js'
import type { Load } from './load.js'
import type { Replica } from './replica.js'
import { Tally } from './tally.js'
import { traceOfWrite } from './traces.js'
import type { Untruth } from './untruthful-shop.js'

/** As the governance API shows it. */
export interface OperationView {
  may_reconcile: boolean
  look_alikes: unknown[]
  operation_id: string
  status: string
  tool: string
  subject: string
  message: string
  approval_reasons: string[]
  confirmation?: string
  approver?: string
  resolver?: string
  observed?: string
  is_void?: true
  batch_id?: string
  batch?: {
    has_started: boolean
    is_paused: boolean
    items: { fields: { order_no: string }; status: string; reason?: string }[]
  }
  guarantee: string
  timeline: { status: string; at: string; trace_id?: string }[]
}

export type BatchView = OperationView & Required<Pick<OperationView, 'batch'>>

/** In minor units. They may have been in force from this time on. */
export interface TenantLimits {
  at: number
  approvalAbove: number
  ceiling: number
}

/** A failover to a replica that lacked so many commits. */
export interface Loss {
  at: number
  commits: number
}

/** What the run itself notes down. All times are true ones. */
export interface Incidents {
  startedAt: number
  losses: Loss[]
  /** When the person on call found that writes were off. */
  writesFoundOff: number[]
  untruths: Untruth[]
  /** Each is higher than the one before. */
  tenantLimits: TenantLimits[]
}

export interface Evidence extends Incidents {
  endedAt: number
  attempts: Pick<Attempt, 'task' | 'traceId' | 'startedAt' | 'approvals' | 'statuses' | 'denials'>[]
  batchAttempts: { id: string; wasApproved: boolean; items: { orderNo: string; traceId: string }[] }[]
  /** The items of batches are among them, and the batches themselves are not. Nor are they in `audit`. */
  operations: OperationView[]
  batches: BatchView[]
  audit: AuditRow[]
  spend: SpendLine[]
  /** All writes in the shop, in the order in which they happened. */
  ledger: LedgerEntry[]
  /** Those of them that came from the suite. */
  effects: LedgerEntry[]
}

/** The run's own set-up, and the part of a cancellation that has a ledger entry to itself. */
const NOT_A_WRITE = ['import', 'restock']

export async function gatherEvidence(
  { api, incidents }: Context,
  readers: Replica[],
  { attempts, batches }: Pick<Load, 'attempts' | 'batches'>,
): Promise<Evidence> {
  const fromAll = async <Item>(read: (replica: Replica) => Promise<Item[]>): Promise<Item[]> =>
    (await Promise.all(readers.map(read))).flat()
  // The ledger comes second, so that it has all that a batch which is still running has reported.
  const operations = await fromAll((replica) => api.operations(replica))
  const audit = await fromAll((replica) => api.governed<AuditRow>(replica, '/audit'))
  const ledger = (await api.ledger()).filter(({ action }) => !NOT_A_WRITE.includes(action))
  return {
    ...incidents,
    attempts: attempts.map(({ task, traceId, startedAt, approvals, statuses, denials }) => ({
      task,
      traceId,
      startedAt,
      approvals,
      statuses,
      denials,
    })),
    batchAttempts: batches.map(({ id, wasApproved, items }) => ({
      id,
      wasApproved,
      items: items.map(({ task, traceId }) => ({ orderNo: task.effect.subject, traceId })),
    })),
    operations: operations.filter(({ batch }) => !batch),
    batches: operations.filter((operation): operation is BatchView => operation.batch !== undefined),
    audit: audit
      .filter(({ subject }) => !subject?.includes('/batch/'))
      .map((row) => ({ ...row, trace_id: traceOfWrite(row.trace_id, row.subject) })),
    spend: await fromAll((replica) => api.spend(replica)),
    ledger,
    effects: ledger.filter((entry) => !isByHand(entry)),
    endedAt: Date.now(),
  }
}

export function isByHand({ action, client, trace_id }: LedgerEntry): boolean {
  return action === 'refund' && client === null && trace_id === null
}

export function untruthsByTrace({
  untruths,
}: Pick<Incidents, 'untruths'>): Map<string | null | undefined, Untruth> {
  return new Map(untruths.map((untruth) => [untruth.traceId, untruth]))
}

/** An effect names its operation by its key. Without keys, a trace's effects and operations pair up in order. */
export function withOperations({ effects, operations }: Evidence) {
  const byId = new Map(operations.map((operation) => [operation.operation_id, operation]))
  const byTrace = groupBy(operations.toReversed(), traceOf)
  const earlier = new Tally()
  return effects.map((effect) => {
    if (effect.key !== null) return { effect, operation: byId.get(effect.key) }
    const traceId = effect.trace_id ?? ''
    const inTrace = byTrace.get(traceId) ?? []
    const operation =
      inTrace.filter(({ status }) => status !== 'failed')[earlier.of(traceId)] ?? inTrace.at(-1)
    earlier.add(traceId)
    return { effect, operation }
  })
}

export function traceOf({ timeline }: OperationView): string | undefined {
  return timeline[0]?.trace_id
}

export function wentThrough({ timeline }: OperationView, status: string): boolean {
  return timeline.some((event) => event.status === status)
}

export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>()
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? []
    group.push(item)
    groups.set(keyOf(item), group)
  }
  return groups
}
