import { Refusal } from '../call/refusal.js'
import type { WriteTool } from '../catalog/tool.js'
import type { Json } from '../views/view.js'
import { assess, type Consent } from './assess.js'
import { hasSameIntent, type Draft } from './draft.js'
import { claim, execute } from './execute.js'
import { haveFiguresMoved } from './figures.js'
import { withFreshPlan } from './replan.js'
import { advance, type Operation } from './record.js'
import { replay } from './replay.js'
import type { Step } from './step.js'
import { operationOf, PREVIEW_AGAIN } from './token.js'
import { eventOf, noted, type Outcome, type Turn } from './turn.js'
import { withdraw } from './withdraw.js'

interface Confirming {
  tool: WriteTool
  args: Json
  token: string
  consent: Consent
}

/** Runs a previewed write or sends it for approval, once, however often it is confirmed. */
export async function confirm(turn: Turn, { tool, args, token, consent }: Confirming): Promise<Outcome> {
  const previewed = await operationOf(turn, tool, args, token)
  if (previewed.confirmation) return replay(turn, tool, previewed)
  assertOpen(previewed)
  if (consent === 'declined') return withdraw(turn, previewed.id, 'The person declined when asked.')
  if (consent === 'withheld') {
    const nextStep = 'Ask the user whether they want it. Confirm again only if they do.'
    throw Refusal.rejected('NOT_CONFIRMED', 'The person did not confirm it. Nothing was changed.', nextStep)
  }
  const { principal } = turn.call
  ;(await turn.overrides.current(principal.tenant)).assertAllows(tool, principal)

  const outcome = await withFreshPlan(
    turn,
    tool,
    previewed,
    async (operation, step, fresh): Promise<Outcome> => {
      // If a rival confirm has just changed the subject, planning fails, and the right answer is a replay.
      if (operation.confirmation) return { operation, replayed: true }
      assertOpen(operation)
      return useToken(turn, step, operation, { tool, draft: fresh(), consent })
    },
  )

  const { operation } = outcome
  if (outcome.replayed) return replay(turn, tool, operation)
  if (operation.status === 'stale') assertOpen(noted(turn, operation))
  return operation.status === 'running' ? { operation: await execute(turn, tool, operation) } : outcome
}

async function useToken(
  turn: Turn,
  step: Step,
  operation: Operation,
  { tool, draft: fresh, consent }: { tool: WriteTool; draft: Draft; consent: Consent },
): Promise<Outcome> {
  const { principal } = turn.call
  const controls = await step.controls(principal.tenant)
  controls.assertAllows(tool, principal)

  const hasChanged = fresh.lacksVersion
    ? haveFiguresMoved(operation, tool, fresh.terms.preview)
    : fresh.terms.subjectVersion !== operation.subjectVersion
  if ((hasChanged && tool.spec.binds !== 'intent') || !hasSameIntent(operation, fresh)) {
    const event = eventOf(turn, 'stale', { detail: 'The subject changed after the preview.' })
    return { operation: await step.save(advance(operation, event)) }
  }

  const assessment = await assess(turn, step, { tool, draft: fresh, controls, consent })
  if ('twin' in assessment) return { operation: assessment.twin, isTwin: true }
  const confirmed: Operation = {
    ...operation,
    ...fresh.terms,
    preview: operation.preview,
    repeats: assessment.repeats,
    rejections: assessment.rejections,
    // The user was told that someone would look at it, so that holds even if there is room again by now.
    approvalReasons:
      assessment.approvalReasons.length > 0 ? assessment.approvalReasons : operation.approvalReasons,
    confirmation: consent === 'given' ? 'elicited' : 'token',
  }
  if (confirmed.approvalReasons.length > 0) {
    const event = eventOf(turn, 'pending_approval', { detail: confirmed.approvalReasons.join(' ') })
    return {
      operation: await step.save(
        advance(confirmed, event, { expiresAt: event.at + turn.config.ms.approval }),
      ),
    }
  }

  if (consent === 'obtainable' && controls.confirmation(tool.name) !== 'token')
    return { operation, needsConsent: true }
  await step.countWrite(principal, controls.limit('writes_per_minute'))
  return { operation: await claim(turn, step, tool, confirmed) }
}

function assertOpen({ status }: Operation): void {
  if (status === 'preview') return
  const [code, problem] =
    status === 'stale'
      ? ['PREVIEW_STALE', 'The subject has changed since the preview']
      : status === 'expired'
        ? ['PREVIEW_EXPIRED', 'The preview has expired']
        : ['PREVIEW_WITHDRAWN', 'The preview was withdrawn']
  throw Refusal.rejected(code, `${problem}. Nothing was changed.`, PREVIEW_AGAIN)
}
