// Replays past requests against another policy, with the same checks that real requests get.
import type { Catalog } from '../../catalog/catalog.js'
import type { WriteTool } from '../../catalog/tool.js'
import type { Controls } from '../../controls/controls.js'
import { isSaid, type Wording } from '../../core/messages/message.js'
import { pause } from '../../core/pause.js'
import { sentAt, type Operation } from '../../store/operation.js'
import { policyReasons } from './assess.js'
import { isForUnreadFact } from './conditions.js'
import { consentOnRecord, needsApprover, waitOf } from './consent.js'
import { PastLedgers } from './past-ledgers.js'
import { ceilingReason, tenantTotalReason } from './tenant-total.js'

interface Trial {
  catalog: Pick<Catalog, 'tools'>
  controls: Controls
  /** The operations of other tools keep their real outcome. */
  tools: string[]
  windowMs: number
  /** Earlier operations only fill the ledgers. */
  from: number
  /** Hears of each operation that would have gone another way, the oldest first. */
  onChange(change: Change, simulated: Simulated): void
}

type Change = 'approved' | 'unapproved' | 'refused'

export interface Simulated {
  operation: Operation
  reasons: Wording[]
}

export interface Simulation {
  replayed: number
  /** How many lack a fact that a condition names. They are judged without that condition. */
  withoutFacts: number
}

/** A request is judged when it is made. If it waited, its money leaves in a later step. */
interface Step {
  at: number
  operation: Operation
  isSending?: true
}

/**
 * `pages` hold confirmed operations, the oldest first.
 * A request that would not have needed approval counts as done. One that would have needed it keeps its real outcome.
 */
export async function simulate(pages: AsyncIterable<Operation[]>, trial: Trial): Promise<Simulation> {
  const { catalog, controls, tools, from } = trial
  const result: Simulation = { replayed: 0, withoutFacts: 0 }
  const past = new PastLedgers(trial.windowMs)
  const waiting = new Set<Operation>()

  for await (const { at, operation, isSending } of stepsIn(pages)) {
    await pause()
    if (isSending && !waiting.delete(operation)) continue
    past.moveTo(at)
    const tool = catalog.tools.get(operation.tool)
    const isTried = tool?.kind === 'write' && tools.includes(tool.name)
    const isReported = isTried && operation.createdAt >= from
    if (isReported && !isSending) result.replayed++

    const ceiling = isTried && (await ceilingReason(past, controls, operation))
    if (ceiling) {
      if (isReported) trial.onChange('refused', { operation, reasons: [ceiling] })
      continue
    }
    let replayed = operation
    if (isTried && !isSending) {
      const { needsApproval, reasons, lacksFacts } = await judge(past, controls, tool, operation)
      if (isReported && lacksFacts) result.withoutFacts++
      if (needsApproval !== needsApprover(operation)) {
        if (isReported) trial.onChange(needsApproval ? 'approved' : 'unapproved', { operation, reasons })
        replayed = needsApproval ? { ...operation, approver: 'an approver' } : runAt(operation, at)
      }
    }
    if (!isSending) past.addRequest(replayed)
    if (!isSending && isSentLater(replayed)) waiting.add(operation)
    else past.addSent(replayed)
  }
  return result
}

/** In order of time. A step is held back until all operations that were made before it have been read. */
async function* stepsIn(pages: AsyncIterable<Operation[]>): AsyncGenerator<Step> {
  const held: Step[] = []
  for await (const page of pages) {
    for (const operation of page.map(withoutContent)) {
      held.push({ at: requestedAt(operation), operation })
      if (isSentLater(operation)) held.push({ at: sentAt(operation), operation, isSending: true })
    }
    held.sort((a, b) => a.at - b.at)
    const readUntil = page.at(-1)?.createdAt ?? -Infinity
    yield* held.splice(0, held.findLastIndex(({ at }) => at <= readUntil) + 1)
  }
  yield* held
}

/** A replay holds the operations of a whole budget window, so it drops the large parts that policy never reads, in place. */
function withoutContent(operation: Operation): Operation {
  const events = operation.events.map(({ status, at }) => ({ status, at }))
  const views = { preview: undefined, approvedPreview: undefined, context: undefined, result: undefined }
  return Object.assign(operation, views, { args: {}, intent: undefined, events })
}

async function judge(
  past: PastLedgers,
  controls: Controls,
  tool: WriteTool,
  operation: Operation,
): Promise<{ needsApproval: boolean; reasons: Wording[]; lacksFacts: boolean }> {
  const reasons = [
    ...(await policyReasons(past, controls, { ...operation, tool, requester: operation })),
    await tenantTotalReason(past, controls, operation),
  ].filter(isSaid)
  const wait = waitOf(
    reasons.filter((reason) => !isForUnreadFact(reason)),
    consentOnRecord(operation),
    controls.confirmation(tool, operation.clientId),
  )
  const needsApproval = needsApprover(wait) || neededApprovalAnyway(operation)
  return {
    needsApproval,
    reasons: needsApproval ? wait.approvalReasons : [],
    lacksFacts: reasons.some(isForUnreadFact),
  }
}

export function requestedAt({ events, createdAt }: Operation): number {
  return events.find(({ status }) => status !== 'preview')?.at ?? createdAt
}

function isSentLater(operation: Operation): boolean {
  return operation.attempts > 0 && sentAt(operation) > requestedAt(operation)
}

/** Operations stored by release 0.1 do not have the field. */
function neededApprovalAnyway({ needsApprovalAnyway, repeats, risk }: Operation): boolean {
  return needsApprovalAnyway ?? (repeats !== undefined && risk === 'R3')
}

/** A write that the backend refused would have failed without approval too. */
function runAt(operation: Operation, since: number): Operation {
  const status = operation.status === 'failed' ? 'failed' : 'done'
  return {
    ...operation,
    status,
    since,
    events: [{ status: 'running', at: since }],
    attempts: 1,
    approver: undefined,
    approvalReasons: [],
    awaits: undefined,
  }
}
