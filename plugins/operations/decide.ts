// What a second person does. The caller has checked that they may: see `whyNotDecider`.
import { hasRole, type Principal } from '../call/call.js'
import { asRefusal, Refusal } from '../call/refusal.js'
import type { Tool, WriteTool } from '../catalog/tool.js'
import { comparable, unlockedPostings } from './assess.js'
import { hasSameIntent, type Draft } from './draft.js'
import { claim, execute } from './execute.js'
import type { Json } from '../views/view.js'
import { fingerprintOf, haveFiguresMoved } from './figures.js'
import { withFreshPlan } from './replan.js'
import { assertHardRules } from './hard-rules.js'
import { subjectLedger } from './ledger.js'
import { reconcile } from './reconcile.js'
import { advance, isInDoubt, type Operation } from './record.js'
import { replay } from './replay.js'
import type { Step } from './step.js'
import { eventOf, noted, type Outcome, type Turn } from './turn.js'

/** Undefined if this person may decide it. Where a tool names no approvers, the operators stand in. */
export function whyNotDecider(
  principal: Principal,
  operation: Operation,
  tool: Tool | undefined,
  operators: readonly string[],
): Refusal | undefined {
  if (operation.tenant !== principal.tenant) return Refusal.notFound()
  if (operation.userId === principal.userId) {
    return new Refusal('forbidden', 'OWN_REQUEST', 'It takes another person than the one who asked.')
  }
  const spec = tool?.kind === 'write' && tool.spec.approvers?.length ? tool.spec : undefined
  const isEntitled = spec
    ? hasRole(principal, spec.approvers) &&
      hasRole(principal, spec.roles) &&
      principal.scopes.includes(spec.scope)
    : hasRole(principal, operators)
  if (isEntitled) return undefined
  return new Refusal(
    'forbidden',
    'NOT_AN_APPROVER',
    'It takes an approver who may make this write themselves.',
  )
}

/** Plans the request again and, if it still means and shows the same, runs it as the approver. */
export async function approve(
  turn: Turn,
  request: Operation,
  { note, seen }: { note?: string; seen?: string },
): Promise<Outcome> {
  const tool = turn.catalog.tools.get(request.tool)
  if (tool?.kind !== 'write') throw Refusal.rejected('NOT_APPROVABLE', `${request.tool} takes no approvals.`)
  if (request.approver) return replay(turn, tool, request)
  assertPending(request)

  const { principal } = turn.call
  const { operation, replayed } = await withFreshPlan(
    turn,
    tool,
    request,
    async (current, step, fresh): Promise<Outcome> => {
      if (current.approver) return { operation: current, replayed: true }
      assertPending(current)
      ;(await step.controls(current.tenant)).assertAllows(tool, principal, current)
      await unlockedPostings(step, current.subject)
      try {
        await assertStillMeant(step, current, { tool, fresh: fresh() })
      } catch (error) {
        if (!makesStale(error)) throw error
        const detail = asRefusal(error).message
        return { operation: await step.save(advance(current, eventOf(turn, 'stale', { detail, note }))) }
      }
      const { preview, ...terms } = fresh().terms
      const hasMoved = haveFiguresMoved(current, tool, preview)
      if (seen === undefined ? hasMoved : seen !== fingerprintOf(preview)) throw requestChanged(preview)
      const approved = {
        ...current,
        ...terms,
        approvedPreview: hasMoved ? preview : undefined,
        approver: principal.userId,
        confirmation: 'approved' as const,
      }
      return { operation: await claim(turn, step, tool, approved, note) }
    },
  )
  if (replayed) return replay(turn, tool, operation)
  if (operation.status === 'running') return { operation: await execute(turn, tool, operation) }
  const { events } = noted(turn, operation)
  throw Refusal.rejected(
    'REQUEST_STALE',
    `The request is stale and was closed. ${events.at(-1)?.detail ?? ''}`,
  )
}

function requestChanged(preview: Json): Refusal {
  const refusal = Refusal.rejected(
    'REQUEST_CHANGED',
    'The figures have changed since they were shown. Nothing was sent, and the request is still pending.',
    'Check the new figures. To approve them, approve again with their "seen".',
  )
  return Object.assign(refusal, { details: { preview, seen: fingerprintOf(preview) } })
}

/** Refuses if the request would now do something else, or break a hard rule. Its own reservation is left out. */
export async function assertStillMeant(
  step: Step,
  request: Operation,
  { tool, fresh }: { tool: WriteTool; fresh: Draft },
): Promise<void> {
  if (!hasSameIntent(request, fresh))
    throw Refusal.rejected('INTENT_CHANGED', 'It would no longer do what was asked for.')
  if (!fresh.spend) return
  const controls = await step.controls(request.tenant)
  const others = (await step.entries(subjectLedger(request.subject))).filter(({ id }) => id !== request.id)
  assertHardRules(fresh.spend, controls.policies(tool.name), comparable(others, tool, fresh.terms.charge))
}

/** An outage, or an approver who cannot see the subject, says nothing about the request. */
export function makesStale(error: unknown): boolean {
  const { kind } = asRefusal(error)
  return kind === 'rejected' || kind === 'invalid_argument'
}

export function reject(turn: Turn, { id }: Operation, note?: string): Promise<Outcome> {
  return turn.book.change(id, async (operation, step) => {
    if (operation.status === 'rejected') return { operation, replayed: true }
    assertPending(operation)
    return { operation: await step.save(advance(operation, eventOf(turn, 'rejected', { note }))) }
  })
}

/** A person's word settles an unknown outcome, unless the backend has one. */
export async function resolve(
  turn: Turn,
  seen: Operation,
  outcome: 'done' | 'failed',
  note: string,
): Promise<Outcome> {
  noted(turn, await reconcile(turn, seen))
  return turn.book.change(seen.id, async (operation, step) => {
    const { status } = operation
    if (operation.resolver && status === outcome) return { operation, replayed: true }
    if (isInDoubt(seen) && status !== seen.status && (status === 'done' || status === 'failed'))
      return { operation }
    if (status !== 'unknown' && status !== 'accepted') {
      throw Refusal.rejected(
        'NOT_UNKNOWN',
        `Only an unknown or accepted write can be resolved, and this one is ${status}.`,
      )
    }
    const event = eventOf(turn, outcome, { detail: 'Settled by hand.', note })
    return { operation: await step.save(advance(operation, event, { resolver: turn.call.principal.userId })) }
  })
}

function assertPending({ status }: Operation): void {
  if (status !== 'pending_approval')
    throw Refusal.rejected('NOT_PENDING', `It is not awaiting approval: it is ${status}.`)
}
