import type { Json } from '../../../schemas/shape.js'
import type { Translator } from '../../core/messages/translator.js'
import {
  countsOf,
  hasStarted,
  isBatch,
  paidBy,
  reasonOfItem,
  rowsOf,
  statusOfItem,
  type ItemStatus,
} from '../../operations/batch/progress.js'
import type { Operation } from '../../store/operation.js'
import type { Amount } from './spend.js'

interface BatchItemView {
  /** Its row of the preview: what names it, its amount and its figures. */
  fields: Json
  /** Why it would have needed approval on its own. */
  notes: string[]
  status: ItemStatus
  operation_id?: string
  /** Why it was skipped, or failed. */
  reason?: string
}

export interface BatchView {
  /** The write that each item is. */
  tool: string
  /** Some of its items may have run, whatever its status is now. */
  has_started: boolean
  /** It has started, and goes on when it is approved again. */
  is_paused: boolean
  total: Amount[]
  /** The money that is known to have left. */
  paid: Amount[]
  counts: Partial<Record<ItemStatus, number>>
  items: BatchItemView[]
  left_out: { fields: Json; reason: string }[]
}

export function batchViewOf(operation: Operation, { text, view }: Translator): BatchView | undefined {
  if (!isBatch(operation)) return undefined
  const { tool, items, leftOut } = operation.batch
  const rows = rowsOf(operation, 'items')
  return {
    tool,
    has_started: hasStarted(operation),
    is_paused: hasStarted(operation) && operation.status === 'pending_approval',
    total: (operation.preview?.total ?? []) as Amount[],
    paid: paidBy(operation),
    counts: countsOf(operation),
    items: items.map((item, position) => {
      const { warnings: _inEnglish, ...fields } = rows[position] ?? {}
      const reason = reasonOfItem(item)
      return {
        fields: view(fields),
        notes: item.notes.map(text),
        status: statusOfItem(operation, item),
        operation_id: item.operation?.id,
        reason: reason && text(reason),
      }
    }),
    left_out: rowsOf(operation, 'left_out').map(({ why: _inEnglish, ...fields }, position) => ({
      fields,
      reason: text(leftOut[position] ?? ''),
    })),
  }
}
