// The caller has checked that this person may decide the request: see `whyNotDecider`.
import type { Json } from '../../schemas/shape.js'
import type { Controls } from '../controls/controls.js'
import { asRefusal, Refusal } from '../core/refusal.js'
import type { LedgerEntry } from '../store/operation-store.js'
import type { Operation, Rejection } from '../store/operation.js'
import { eventOf, noteOperation, type OperationContext, type Outcome } from './context.js'
import { claim, execute } from './execute.js'
import { fingerprintOf, haveFiguresMoved } from './figures.js'
import { hasSameIntent, planWrite, withFreshPlan, type PlannedWrite } from './plan.js'
import { rejectionsIn } from './policy/assess.js'
import { sameBudget } from './policy/budgets.js'
import { assertHardRules, assertUnlocked } from './policy/hard-rules.js'
import { replay } from './replay.js'
import { advance } from './state-machine.js'

/** Plans the request again and, if it still does and shows the same, runs it as the approver. */
export async function approve(
  context: OperationContext,
  request: Operation,
  { note, seen }: { note?: string; seen?: string },
): Promise<Outcome> {
  const { principal } = context.call
  const tool = context.catalog.tools.get(request.tool)
  if (tool?.kind !== 'write') throw Refusal.rejected('NOT_APPROVABLE', `${request.tool} takes no approvals.`)
  if (request.approver) return replay(context, tool, request)
  assertPending(request)

  const { operation, replayed } = await withFreshPlan(context, tool, request, async (current, tx, fresh) => {
    if (current.approver) return { operation: current, replayed: true }
    assertPending(current)
    const controls = await context.overrides.within(tx.store, current.tenant)
    controls.assertAllows(tool, principal, current)
    const entries = await tx.store.ledger({ subject: current.subject })
    assertUnlocked(current.subject, entries)
    try {
      assertStillValid(current, fresh(), controls, entries)
    } catch (error) {
      const event = eventOf(context, 'stale', { detail: staleReason(error), note })
      return { operation: await tx.save(advance(current, event)) }
    }

    const { preview, ...terms } = fresh().terms
    const hasMoved = haveFiguresMoved(current, tool, preview)
    if (seen === undefined ? hasMoved : seen !== fingerprintOf(preview)) throw requestChanged(preview)
    const approval = { approver: principal.userId, approvedPreview: hasMoved ? preview : undefined }
    const approved: Operation = { ...current, ...terms, ...approval, confirmation: 'approved' }
    return { operation: await tx.save(claim(context, tool, approved, note)) }
  })
  if (replayed) return replay(context, tool, operation)
  if (operation.status === 'running') return { operation: await execute(context, tool, operation, request) }
  const reason = noteOperation(context.audit, operation).events.at(-1)?.detail
  throw Refusal.rejected('REQUEST_STALE', `The request is out of date and was closed. ${reason}`)
}

/** What an approver needs to see before deciding. It changes nothing. */
export async function review(
  context: OperationContext,
  request: Operation,
): Promise<{ problem?: string; preview?: Json; hasMoved?: boolean; rejections: Rejection[] }> {
  const tool = context.catalog.tools.get(request.tool)
  if (tool?.kind !== 'write') throw Refusal.rejected('NO_PREVIEW', `${request.tool} has no preview.`)
  const entries = await context.operations.ledger({ subject: request.subject })
  const rejections = rejectionsIn(entries).filter(({ id }) => id !== request.id)
  try {
    const fresh = await planWrite(context, tool, request.args)
    const { preview } = fresh.terms
    const shown = { preview, hasMoved: haveFiguresMoved(request, tool, preview), rejections }
    if (!hasSameIntent(request, fresh)) return { ...shown, problem: INTENT_CHANGED }
    if (request.status === 'pending_approval')
      assertStillValid(request, fresh, await context.overrides.current(request.tenant), entries)
    return shown
  } catch (error) {
    return { problem: staleReason(error), rejections }
  }
}

export function assertPending({ status }: Operation): void {
  if (status !== 'pending_approval')
    throw Refusal.rejected('NOT_PENDING', `It is not awaiting approval: it is ${status}.`)
}

const INTENT_CHANGED = 'It would no longer do what was asked for.'

/** Refuses if the request would now do something else, or break a hard rule. Its own reservation is left out. */
function assertStillValid(
  request: Operation,
  fresh: PlannedWrite,
  controls: Controls,
  entries: LedgerEntry[],
): void {
  if (!hasSameIntent(request, fresh)) throw Refusal.rejected('INTENT_CHANGED', INTENT_CHANGED)
  const others = sameBudget(entries, [request.tool], fresh.terms.charge).filter(({ id }) => id !== request.id)
  if (fresh.spend) assertHardRules(fresh.spend, controls.policies(request.tool), others)
}

/** An outage, or an approver who cannot see the subject, says nothing about the request, and is thrown again. */
function staleReason(error: unknown): string {
  const { kind, message } = asRefusal(error)
  if (kind === 'rejected' || kind === 'invalid_argument') return message
  throw error
}

function requestChanged(preview: Json): Refusal {
  const refusal = Refusal.rejected(
    'REQUEST_CHANGED',
    'The figures have changed since they were shown. Nothing was sent, and the request is still pending.',
    'Check the new figures. To approve them, approve again with their "seen".',
  )
  return Object.assign(refusal, { details: { preview, seen: fingerprintOf(preview) } })
}
