// Where a batch stands. All of it follows from the batch's own record.
import { formatAmount } from '../../../schemas/money.js'
import type { Json } from '../../../schemas/shape.js'
import type { Money } from '../../../schemas/vocabulary.js'
import { english, type Wording } from '../../core/messages/message.js'
import type { Batch, BatchItem, Operation, Status } from '../../store/operation.js'
import { isMoneyCharge } from '../../store/payment.js'

export type BatchOperation = Operation & { batch: Batch }
export type ItemStatus = Status | 'waiting' | 'skipped' | 'not_run'

export function isBatch(operation: Operation): operation is BatchOperation {
  return operation.batch !== undefined
}

/** It has been approved, so some of its items may have run, whatever its status is now. */
export function hasStarted(operation: Operation): operation is BatchOperation {
  return isBatch(operation) && operation.attempts > 0
}

export function isWaiting({ operation, skipped }: BatchItem): boolean {
  return !operation && skipped === undefined
}

export function statusOfItem({ status, isVoid }: Operation, item: BatchItem): ItemStatus {
  if (!isWaiting(item)) return item.operation?.status ?? 'skipped'
  // The data that the store lost may have held its operation.
  if (isVoid) return 'unknown'
  return ['preview', 'pending_approval', 'running'].includes(status) ? 'waiting' : 'not_run'
}

export function reasonOfItem({ operation, skipped }: BatchItem): Wording | undefined {
  return skipped ?? operation?.failure
}

/** The ids of the operations that are accepted or unknown. */
export function itemsInDoubt({ batch }: Operation): string[] {
  return (batch?.items ?? []).flatMap(({ operation }) =>
    operation?.status === 'accepted' || operation?.status === 'unknown' ? operation.id : [],
  )
}

export function countsOf(operation: BatchOperation): Partial<Record<ItemStatus, number>> {
  const counts: Partial<Record<ItemStatus, number>> = {}
  for (const item of operation.batch.items) {
    const status = statusOfItem(operation, item)
    counts[status] = (counts[status] ?? 0) + 1
  }
  return counts
}

export function moneyOfItem({ terms: { charge } }: Pick<BatchItem, 'terms'>): Money | undefined {
  return isMoneyCharge(charge) ? { minor: charge.amount, currency: charge.currency } : undefined
}

/** One sum for each currency. Without `minorOf`, of what the items ask for. */
export function totalsOfItems(items: BatchItem[], minorOf?: (item: BatchItem) => number): Money[] {
  const totals = new Map<string, number>()
  for (const item of items) {
    const money = moneyOfItem(item)
    if (money)
      totals.set(money.currency, (totals.get(money.currency) ?? 0) + (minorOf?.(item) ?? money.minor))
  }
  return Array.from(totals, ([currency, minor]) => ({ minor, currency }))
}

export function paidBy({ batch }: BatchOperation): { amount: string; currency: string }[] {
  return totalsOfItems(batch.items, ({ operation }) => operation?.paid ?? 0).map((money) => ({
    amount: formatAmount(money),
    currency: money.currency,
  }))
}

/** A list of its preview. The rows are masked, and in the order of the batch's own list. */
export function rowsOf({ preview }: Operation, list: 'items' | 'left_out'): Json[] {
  return (preview?.[list] ?? []) as Json[]
}

/** The `result` that a model gets. */
export function resultOfBatch(operation: BatchOperation): Json {
  const { key, items } = operation.batch
  const rows = rowsOf(operation, 'items')
  return {
    paid: paidBy(operation),
    items: items.map((item, position) => {
      const reason = reasonOfItem(item)
      return {
        [key]: rows[position]?.[key],
        status: statusOfItem(operation, item),
        operation_id: item.operation?.id,
        why: reason && english(reason),
      }
    }),
  }
}

const STANDING: Partial<Record<Status, string>> = {
  running: 'The batch is running. Do not repeat it; check with operation_get in a few seconds.',
  pending_approval: 'It goes on when an approver resumes it. Do not ask for the rest again.',
  done: 'The batch has finished.',
  rejected: 'An approver stopped the batch after it had started.',
  withdrawn: 'The batch was withdrawn after it had started.',
  expired: 'The batch was paused, and nobody resumed it in time.',
}

/** For a batch that has started. The usual messages would say that nothing has changed, or that all is done. */
export function progressMessage(operation: BatchOperation): string {
  const { status, events, batch } = operation
  const counts = countsOf(operation)
  const pause = status === 'pending_approval' && events[events.findLastIndex(isRunning) + 1]?.detail
  const tally = Object.entries(counts).map(([name, count]) => `${count} ${name}`)
  return [
    pause && english(pause),
    STANDING[status],
    `Of its ${batch.items.length} items: ${tally.join(', ')}.`,
    status !== 'running' &&
      counts.done !== batch.items.length &&
      'Tell the user which are not done, and why.',
  ]
    .filter(Boolean)
    .join(' ')
}

function isRunning({ status }: { status: Status }): boolean {
  return status === 'running'
}
