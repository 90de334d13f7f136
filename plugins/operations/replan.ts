import { Refusal } from '../call/refusal.js'
import type { WriteTool } from '../catalog/tool.js'
import { draft, type Draft } from './draft.js'
import { subjectLedger } from './ledger.js'
import type { Operation } from './record.js'
import type { Step } from './step.js'
import type { Turn } from './turn.js'

const MAX_ROUNDS = 3

/**
 * Plans an operation again, then runs `work` in a transaction. If another write on the subject ended in between,
 * the plan may rest on old figures and the backend may have no version to notice that, so it starts again.
 * `fresh` throws if planning did.
 */
export async function withFreshPlan<T extends object>(
  turn: Turn,
  tool: WriteTool,
  { id, args, subject }: Operation,
  work: (operation: Operation, step: Step, fresh: () => Draft) => Promise<T>,
): Promise<T> {
  const endedWrites = async (step: Step): Promise<string[]> =>
    (await step.entries(subjectLedger(subject)))
      .filter((entry) => entry.id !== id && ['done', 'accepted', 'failed'].includes(entry.status))
      .map((entry) => `${entry.id} ${entry.status}`)

  for (let round = 0; round < MAX_ROUNDS; round++) {
    const before = await turn.book.step(endedWrites)
    const [planned] = await Promise.allSettled([draft(turn, tool, args)])
    const fresh = (): Draft => {
      if (planned.status === 'rejected') throw planned.reason
      return planned.value
    }
    const outcome = await turn.book.change(id, async (operation, step) =>
      (await endedWrites(step)).every((write) => before.includes(write))
        ? work(operation, step, fresh)
        : undefined,
    )
    if (outcome) return outcome
  }
  throw Refusal.rejected('SUBJECT_LOCKED', 'Other writes keep changing it.', 'Try again in a moment.')
}
