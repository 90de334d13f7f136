import { setTimeout as sleep } from 'node:timers/promises'
import type { WritingTool } from '../catalog/tool.js'
import type { Operation } from '../store/operation.js'
import type { OperationContext, Outcome } from './context.js'
import { reconcile } from './reconcile.js'
import type { OperationRepository } from './repository.js'
import { resend } from './resend.js'

/** About a second in all: most writes end within it, and the caller is spared a poll. */
const PAUSES_MS = [10, 20, 40, 80, 150, 300, 400]

/** Answers a repeated confirm or approval from the record. An unknown outcome is reconciled, then resent if that is safe. */
export async function replay(
  context: OperationContext,
  tool: WritingTool,
  stored: Operation,
): Promise<Outcome> {
  context.audit.note({ phase: 'replay' })
  if (stored.status === 'running')
    return { operation: await waitForOutcome(context.operations, stored), replayed: true }
  return { ...(await resend(context, tool, await reconcile(context, stored))), replayed: true }
}

async function waitForOutcome(operations: OperationRepository, stored: Operation): Promise<Operation> {
  let operation = stored
  for (const pause of PAUSES_MS) {
    if (operation.status !== 'running') break
    await sleep(pause)
    operation = (await operations.get(operation.id)) ?? operation
  }
  return operation
}
