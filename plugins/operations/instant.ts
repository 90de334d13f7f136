import { assertOwnTenant, subjectKey, userKey } from '../call/call.js'
import { digest } from '../call/signer.js'
import type { InstantTool } from '../catalog/tool.js'
import { safeText } from '../views/free-text.js'
import type { Json } from '../views/view.js'
import { claim, execute } from './execute.js'
import { replay } from './replay.js'
import { blankOperation, type Outcome, type Turn } from './turn.js'

/** An R1 write has no token, so for a short while the call itself stands in for one. */
export async function writeAtOnce(turn: Turn, tool: InstantTool, args: Json): Promise<Outcome> {
  const { principal } = turn.call
  // Until the backend has accepted it, the id is only what a model typed, which may be a phone number.
  const named = tool.spec.subject(structuredClone(args))
  assertOwnTenant(turn.call, named.tenant)
  const subject = subjectKey({ ...named, id: safeText(named.id) }, principal)
  const sameCalls = `calls:${digest(JSON.stringify([userKey(principal), tool.name, args]))}`

  const { operation, replayed } = await turn.book.step(async (step): Promise<Outcome> => {
    const [[sameCall], controls] = await Promise.all([
      step.entries<{ id: string; until: number }>(sameCalls),
      step.controls(principal.tenant),
    ])
    const earlier = sameCall && (await step.operation(sameCall.id))
    if (earlier && earlier.status !== 'failed') return { operation: earlier, replayed: true }

    controls.assertAllows(tool, principal)
    await step.countWrite(principal, controls.limit('writes_per_minute'))
    const blank = blankOperation(turn, tool, { args, intent: args, subject })
    step.setEntries(sameCalls, [{ id: blank.id, until: step.now + turn.config.ms.duplicate_call }])
    return { operation: await claim(turn, step, tool, { ...blank, confirmation: 'none' }) }
  })
  return replayed ? replay(turn, tool, operation) : { operation: await execute(turn, tool, operation) }
}
