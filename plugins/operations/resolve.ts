import { Refusal } from '../core/refusal.js'
import type { Operation } from '../store/operation.js'
import { eventOf, noteOperation, type OperationContext, type Outcome } from './context.js'
import { reconcile } from './reconcile.js'
import { advance, isInDoubt } from './state-machine.js'

/** A person settles an unknown or accepted write, unless the backend now knows more than they were shown. */
export async function resolve(
  context: OperationContext,
  shown: Operation,
  outcome: 'done' | 'failed',
  note: string,
): Promise<Outcome> {
  noteOperation(context.audit, await reconcile(context, shown))
  return context.operations.change(shown.id, async (operation, tx) => {
    const { status } = operation
    if (operation.resolver && status === outcome) return { operation, replayed: true }
    const hasAnswer = status === 'done' || status === 'accepted' || status === 'failed'
    if (hasAnswer && isInDoubt(shown) && status !== shown.status) return { operation }
    if (status !== 'unknown' && status !== 'accepted') {
      throw Refusal.rejected(
        'NOT_UNKNOWN',
        `Only an unknown or accepted write can be resolved, and this one is ${status}.`,
      )
    }
    const event = eventOf(context, outcome, { detail: 'Settled by hand.', note })
    return {
      operation: await tx.save(advance(operation, event, { resolver: context.call.principal.userId })),
    }
  })
}
