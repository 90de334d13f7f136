// Runs an approved batch, one item at a time, after the approval has been answered.
// The approver's credentials are only in this process's memory. Whatever ends the run early pauses the batch.
import type { WriteTool } from '../../catalog/tool.js'
import { withSignal } from '../../core/deadline.js'
import { english, type Wording } from '../../core/messages/message.js'
import { asRefusal, Refusal } from '../../core/refusal.js'
import { impersonatorsOf, type BatchItem, type Operation } from '../../store/operation.js'
import { eventOf, newOperation, noteOperation, trailsOf, type OperationContext } from '../context.js'
import { claim, execute } from '../execute.js'
import { withFreshPlan } from '../fresh-plan.js'
import { say as operations } from '../messages.js'
import type { PlannedWrite } from '../plan.js'
import { assess } from '../policy/assess.js'
import type { OperationTransaction } from '../repository.js'
import { assertStaffUnchanged } from '../staff-changes.js'
import { endRunOfBatch } from '../state-machine.js'
import { say } from './messages.js'
import { isBatch, isWaiting, type BatchOperation } from './progress.js'
import { asRequest, summaryOfItem, withItem } from './records.js'
import { fingerprintOfItem, reasonForItem, whyOnlyAlone, whyTwoApprovers } from './rules.js'

/** One item of the batch as it was claimed. */
interface Turn {
  claimed: BatchOperation
  position: number
  item: BatchItem
}

/** A backend that keeps losing its replies would leave every subject locked. */
const MAX_UNKNOWN_IN_A_ROW = 3

/** It returns at once. Shutdown waits until the item in hand has its outcome and the batch is paused. */
export function startBatch(context: OperationContext, claimed: BatchOperation): Operation {
  const running = runItems(context, claimed)
    .catch((error: unknown) => {
      const refusal = asRefusal(error)
      if (refusal.cause !== undefined) context.audit.logFailure(refusal)
      return refusal.wording
    })
    .then((reason) => endRun(context, claimed, reason))
    // Its lease then runs out, which has the same effect.
    .catch((error: unknown) => context.audit.logFailure(error))
  void context.inFlight.track(undefined, running)
  return claimed
}

/** Gives the reason why it stopped, if it did so early. */
async function runItems(context: OperationContext, claimed: BatchOperation): Promise<Wording | undefined> {
  let unknownInARow = 0
  for (const [position, item] of claimed.batch.items.entries()) {
    if (!isWaiting(item)) continue
    if (context.inFlight.isDraining) return say.shuttingDown
    if (unknownInARow === MAX_UNKNOWN_IN_A_ROW) return say.unknownInARow({ count: unknownInARow })
    const sent = await runItem(context, { claimed, position, item })
    if (sent) unknownInARow = sent.status === 'unknown' ? unknownInARow + 1 : 0
  }
  return undefined
}

/** It has a deadline and an audit row of its own. Gives its operation, unless it was skipped. */
async function runItem(approval: OperationContext, turn: Turn): Promise<Operation | undefined> {
  const { claimed, item } = turn
  const write = writeOf(approval, claimed.batch.tool)
  const audit = approval.audit.related({
    phase: 'decide',
    summary: say.itemOf(claimed).text,
    operation_id: claimed.id,
    ...trailsOf(item.terms),
  })
  audit.noteTool(write)
  try {
    return await withSignal(approval.config.ms.call, undefined, (signal) =>
      sendOrSkip({ ...approval, audit, call: { ...approval.call, signal } }, write, turn),
    )
  } catch (error) {
    throw (audit.refusal = asRefusal(error))
  } finally {
    audit.end()
  }
}

async function sendOrSkip(
  context: OperationContext,
  write: WriteTool,
  turn: Turn,
): Promise<Operation | undefined> {
  const { audit } = context
  const { claimed, item } = turn
  await assertStaffUnchanged(context, writeOf(context, claimed.tool), claimed)
  let outcome: Awaited<ReturnType<typeof withFreshPlan>>
  try {
    outcome = await withFreshPlan(context, write, asRequest(claimed, item), async (stored, tx, fresh) => ({
      operation: await claimItem(context, tx, write, { ...turn, claimed: stillHeld(stored, claimed) }, fresh),
    }))
  } catch (error) {
    const skipped = reasonForItem(error)
    await replaceItem(context, turn, { ...item, skipped })
    audit.note({ summary: english(say.skippedItem({ reason: skipped })) })
    audit.changedState = true
    return undefined
  }

  const sent = noteOperation(audit, await execute(context, write, outcome.operation, { plan: outcome.plan }))
  const { failure, observed } = sent
  if (!failure || ['rejected', 'invalid_argument'].includes(failure.kind)) return sent
  // The next item would fail too, as when the credentials have expired. If no handler saw this one, it waits
  // again, unless the backend hides it from the approver: it would then stop the batch at each resume.
  if (observed === 'not_run' && failure.code !== Refusal.notFound().code)
    await replaceItem(context, turn, item)
  throw new Refusal(failure.kind, failure.code, failure.message)
}

/** The item's operation begins in the same step in which its batch records it, so it cannot begin twice. */
async function claimItem(
  context: OperationContext,
  tx: OperationTransaction,
  write: WriteTool,
  { claimed, position, item }: Turn,
  fresh: () => PlannedWrite,
): Promise<Operation> {
  const { call, overrides } = context
  const controls = await overrides.within(tx.store, claimed.tenant)
  for (const tool of [writeOf(context, claimed.tool), write])
    controls.assertAllows(tool, call.principal, claimed)
  const plan = fresh()
  if (fingerprintOfItem(plan) !== item.fingerprint) throw Refusal.rejected('ITEM_CHANGED', say.changed)

  const assessment = await assess(tx.store, controls, {
    ...plan,
    ...plan.terms,
    tool: write,
    requester: claimed,
  })
  // That request was made since the batch began, and its approver would not be told that it is a repeat.
  if ('duplicate' in assessment)
    throw Refusal.rejected('LEFT_OUT', say.waitsAlready({ id: assessment.duplicate }))
  const alone =
    whyOnlyAlone(plan, assessment) ?? (claimed.firstApproval ? undefined : whyTwoApprovers(assessment))
  if (alone) throw Refusal.rejected('LEFT_OUT', alone)

  const operation = await tx.save(claim(context, write, operationOfItem(context, write, claimed, item, plan)))
  await tx.save(
    renewed(context, withItem(claimed, position, { ...item, operation: summaryOfItem(operation) })),
  )
  return operation
}

/** It is the requester's, and is approved as its batch is. */
function operationOfItem(
  context: OperationContext,
  write: WriteTool,
  claimed: BatchOperation,
  { args, terms: { facts } }: BatchItem,
  { terms }: PlannedWrite,
): Operation {
  const { id: batchId, userId, owner, roles, clientId, approver, firstApproval } = claimed
  const [impersonator] = impersonatorsOf(claimed)
  const previewed = claimed.events.slice(0, 1).map((event) => ({ ...event, impersonator }))
  return {
    ...newOperation(context, write, { args, ...terms }),
    facts,
    batchId,
    userId,
    owner,
    roles,
    clientId,
    approver,
    firstApproval,
    confirmation: 'approved',
    approvalReasons: [say.itemOf(claimed)],
    awaits: 'approver',
    wasNotAsked: false,
    needsApprovalAnyway: true,
    // The batch's own audit row covers the preview.
    events: previewed,
    audited: previewed.length,
  }
}

function replaceItem(
  context: OperationContext,
  { claimed, position }: Turn,
  item: BatchItem,
): Promise<Operation> {
  return context.operations.change(claimed.id, (stored, tx) =>
    tx.save(renewed(context, withItem(stillHeld(stored, claimed), position, item))),
  )
}

async function endRun(
  approval: OperationContext,
  claimed: BatchOperation,
  reason: Wording = '',
): Promise<void> {
  const audit = approval.audit.related({ phase: 'decide', summary: '' })
  audit.noteTool(writeOf(approval, claimed.tool))
  const ended = await approval.operations.change(claimed.id, async (stored, tx) =>
    holdsLease(stored, claimed)
      ? tx.save(endRunOfBatch(stored, eventOf({ ...approval, audit }, 'running'), reason))
      : undefined,
  )
  if (!ended) return
  audit.note({ summary: english(noteOperation(audit, ended).events.at(-1)?.detail ?? '') })
  audit.end()
}

/** An item may use a whole lease of its own, and the next one must be planned after that. */
function renewed({ config }: OperationContext, operation: BatchOperation): Operation {
  return { ...operation, expiresAt: config.clock() + 2 * config.ms.lease }
}

function holdsLease(stored: Operation, claimed: BatchOperation): stored is BatchOperation {
  return isBatch(stored) && stored.status === 'running' && stored.attempts === claimed.attempts
}

/** A run that was paused, and perhaps resumed elsewhere, must touch nothing more. */
function stillHeld(stored: Operation, claimed: BatchOperation): BatchOperation {
  if (holdsLease(stored, claimed)) return stored
  throw new Refusal('unavailable', 'BATCH_PAUSED', say.paused({ reason: say.serverStopped }))
}

function writeOf({ catalog }: OperationContext, name: string): WriteTool {
  const tool = catalog.tools.get(name)
  if (tool?.kind === 'write') return tool
  throw new Refusal('unavailable', 'NOT_APPROVABLE', operations.takesNoApprovals({ tool: name }))
}
