import type { Operation } from '../store/operation.js'
import { assertPending } from './pending-request.js'
import { eventOf, type OperationContext, type Outcome } from './context.js'
import { advance } from './state-machine.js'

export function reject(context: OperationContext, { id }: Operation, note?: string): Promise<Outcome> {
  return context.operations.change(id, async (operation, tx) => {
    if (operation.status === 'rejected') return { operation, replayed: true }
    assertPending(operation)
    return { operation: await tx.save(advance(operation, eventOf(context, 'rejected', { note }))) }
  })
}
