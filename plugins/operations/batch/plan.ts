// Searches, and plans the write for each match. From here on, a batch's items can only become fewer.
import { setMaxListeners } from 'node:events'
import { bulkhead } from 'cockatiel'
import type { Json } from '../../../schemas/shape.js'
import type { BatchSource } from '../../catalog/tool-specs.js'
import type { WriteTool } from '../../catalog/tool.js'
import type { Controls } from '../../controls/controls.js'
import { shownKey, stableKey, subjectKey, type HostSubject } from '../../core/call.js'
import { until } from '../../core/deadline.js'
import { distinct, english, isSaid, type Wording } from '../../core/messages/message.js'
import { Refusal } from '../../core/refusal.js'
import { digest } from '../../core/signer.js'
import { firstFound, spellingsOfArguments } from '../../core/spellings.js'
import { problemsIn } from '../../core/validate.js'
import type { Batch, BatchItem } from '../../store/operation.js'
import type { OperationContext } from '../context.js'
import { planAfterEarlierWrites } from '../fresh-plan.js'
import { partBytes, planOfBatch, type PlannedWrite } from '../plan.js'
import { assess } from '../policy/assess.js'
import { say as policy } from '../policy/messages.js'
import { assertUnderCeiling } from '../policy/tenant-total.js'
import { settleIds } from '../settle-ids.js'
import { withOtherArguments } from '../shown-arguments.js'
import { say } from './messages.js'
import { moneyOfItem, totalsOfItems } from './progress.js'
import {
  fingerprintOfItem,
  notesOn,
  reasonForItem,
  twoApproverLimitOfBatch,
  whyOnlyAlone,
  whyTwoApprovers,
} from './rules.js'

interface Planning {
  context: OperationContext
  controls: Controls
  source: BatchSource
  /** The write that each item is. */
  write: WriteTool
  args: Json
}

type Included = { id: unknown; item: BatchItem; preview: Json; needsTwo?: Wording }
type LeftOut = { id: unknown; reason: Wording }

const PLANS_AT_ONCE = 5
const PAGE_SIZE = 100
const REASONS_SHOWN = 3

export async function planBatch(
  context: OperationContext,
  controls: Controls,
  tool: WriteTool,
  source: BatchSource,
  args: Json,
): Promise<PlannedWrite> {
  const { call, catalog, audit } = context
  const write = catalog.tools.get(source.tool)
  if (write?.kind !== 'write' || controls.hides(write, call.principal))
    throw new Refusal('forbidden', 'ROLE_REQUIRED', say.toolHidden(source))
  controls.assertAllows(write, call.principal)

  const planning = { context, controls, source, write, args }
  const { included, leftOut } = await planMatches(planning, await search(planning, tool))
  const { items, shared } = withoutSharedNotes(included.map(({ item }) => item))
  const batch: Batch = {
    tool: write.name,
    key: source.key,
    items,
    leftOut: leftOut.map(({ reason }) => reason),
    resumeWithinMs: context.config.ms.approval,
  }
  await assertTotalUnderCeiling(planning, batch)

  const effect = effectOf(items, stableKey)
  const subject = subjectKey(subjectOf(items), call.principal)
  const limit = twoApproverLimitOfBatch(batch, controls)
  audit.note({ subject, other_subjects: undefined })
  const preview = previewOf(planning, tool, items, included, leftOut)
  const reasons = [policy.alwaysNeedsApproval, ...shared, limit !== undefined && say.needsTwo({ limit })]
  return planOfBatch({ subject, intent: effect, effect, batch, preview }, reasons.filter(isSaid))
}

function effectOf(items: BatchItem[], keyOf: (subject: string) => string): string {
  return digest(JSON.stringify(items.map(({ terms }) => `${keyOf(terms.subject)} ${terms.effect}`).sort()))
}

/** Its id is made from those of its items, so the one that is shown must be keyed if theirs are. */
function subjectOf(items: BatchItem[]): HostSubject {
  const idBy = (keyOf: (subject: string) => string): string =>
    Buffer.from(effectOf(items, keyOf), 'base64url').toString('hex', 0, 6)
  const [shown, id] = [idBy(shownKey), idBy(stableKey)]
  return { type: 'batch', id, hashedId: shown === id ? undefined : [shown, id] }
}

/** All matches. More than the stated number are refused, as any part of them would be an arbitrary one. */
async function search({ context: { call }, source, args }: Planning, tool: WriteTool): Promise<Json[]> {
  const max = Number(args.max_count)
  async function allPages(spelling: Json): Promise<Json[]> {
    const matches: Json[] = []
    let cursor: string | undefined
    do {
      const limit = Math.min(PAGE_SIZE, max + 1)
      const page = await until(call.signal, () => source.find(call, spelling, { cursor, limit }))
      if (page.unreadable)
        throw Refusal.rejected('UNREADABLE_MATCHES', say.unreadable, 'Ask the user to narrow the filter.')
      matches.push(...page.items)
      cursor = page.next_cursor
      if (Math.max(matches.length, page.total ?? 0) > max) {
        const nextStep = 'Ask the user to narrow the filter, or to name a higher max_count.'
        throw Refusal.rejected('MORE_THAN_MAX_COUNT', say.tooMany({ max }), nextStep)
      }
    } while (cursor)
    return matches
  }
  const { found } = await firstFound(
    spellingsOfArguments(args, tool.input),
    allPages,
    (all) => all.length === 0,
  )
  if (found.length > 0) return found
  throw Refusal.rejected('NO_MATCH', say.noMatch, 'Check the filter with the user.')
}

async function planMatches(
  planning: Planning,
  matches: Json[],
): Promise<{ included: Included[]; leftOut: LeftOut[] }> {
  const { source, controls } = planning
  setMaxListeners(0, planning.context.call.signal)
  const limiter = bulkhead(PLANS_AT_ONCE, Infinity)
  const planned = await Promise.all(
    matches.map(async (match): Promise<Included | LeftOut> => {
      const id = match[source.key]
      return limiter
        .execute(async () => ({ id, ...(await planMatch(planning, match)) }))
        .catch((error: unknown) => ({ id, reason: reasonForItem(error) }))
    }),
  )

  const subjects = planned.map((each) => 'item' in each && each.item.terms.subject)
  const once = planned.map((each, position) =>
    'item' in each && subjects.indexOf(each.item.terms.subject) < position
      ? { id: each.id, reason: say.listedTwice }
      : each,
  )
  const items = once.flatMap((each) => ('item' in each ? each.item : []))
  const hasTwo = twoApproverLimitOfBatch({ tool: source.tool, items }, controls) !== undefined
  const all = once.map((each) =>
    'item' in each && each.needsTwo && !hasTwo ? { id: each.id, reason: each.needsTwo } : each,
  )

  const included = all.filter((each) => 'item' in each)
  const leftOut = all.filter((each) => 'reason' in each)
  if (included.length > 0) return { included, leftOut }
  const reasons = distinct(leftOut.map(({ reason }) => reason)).slice(0, REASONS_SHOWN)
  throw Refusal.rejected('ALL_LEFT_OUT', say.allLeftOut({ count: leftOut.length, reasons }), 'Tell the user.')
}

/** It passes the checks of a preview of its own, or is refused. */
async function planMatch(
  { context, controls, source, write, args: batchArgs }: Planning,
  match: Json,
): Promise<Omit<Included, 'id'>> {
  const { call, operations } = context
  const given = JSON.parse(JSON.stringify(source.argumentsFor(match, structuredClone(batchArgs)))) as Json
  const [problem] = problemsIn(write.input, given)
  if (problem) throw Refusal.invalidArgument('INVALID_ARGUMENTS', `${problem}.`)

  const args = await settleIds(call, write, given)
  const plan = await planAfterEarlierWrites(context, write, args)
  const assessment = await operations.transaction((tx) =>
    assess(tx.store, controls, { ...plan, ...plan.terms, tool: write, requester: call.principal }),
  )
  if ('duplicate' in assessment)
    throw Refusal.rejected('LEFT_OUT', say.waitsAlready({ id: assessment.duplicate }))
  const alone = whyOnlyAlone(plan, assessment)
  if (alone) throw Refusal.rejected('LEFT_OUT', alone)

  // The rest is planned again just before the item is sent.
  const { subject, otherSubjects, aliases, effect, charge, isHold, isShared, facts, preview } = plan.terms
  const terms = { subject, otherSubjects, aliases, effect, charge, isHold, isShared, facts }
  const item = { args, terms, fingerprint: fingerprintOfItem(plan), notes: notesOn(assessment) }
  return { item, preview, needsTwo: whyTwoApprovers(assessment) }
}

/** What is true of every item is said once, for the batch. */
function withoutSharedNotes(items: BatchItem[]): { items: BatchItem[]; shared: Wording[] } {
  const isShared = (note: Wording): boolean =>
    items.every(({ notes }) => notes.some((each) => english(each) === english(note)))
  return {
    items: items.map((item) => ({ ...item, notes: item.notes.filter((note) => !isShared(note)) })),
    shared: items[0]?.notes.filter(isShared) ?? [],
  }
}

/** Each item is checked when it is sent. This spares an approver a batch that would stop halfway. */
function assertTotalUnderCeiling({ context, controls }: Planning, { items }: Batch): Promise<void> {
  const { tenant } = context.call.principal
  return context.operations.transaction(async (tx) => {
    for (const { minor: amount, currency } of totalsOfItems(items))
      await assertUnderCeiling(tx.store, controls, { tenant, charge: { amount, currency } })
  })
}

function previewOf(
  { context: { call, config }, source: { key, shows }, args }: Planning,
  tool: WriteTool,
  items: BatchItem[],
  included: Included[],
  leftOut: LeftOut[],
): Json {
  // A batch's answer holds its preview or its result, and never both.
  const viewer = { ...config.settingsOf(call.principal.tenant), maxBytes: 2 * partBytes(config) }
  const view = tool.preview.view(
    {
      count: items.length,
      total: totalsOfItems(items),
      items: items.map((item, position) => ({
        [key]: included[position]?.id,
        amount: moneyOfItem(item),
        warnings: item.notes.length > 0 ? item.notes.map(english) : undefined,
      })),
      left_out: leftOut.map(({ id, reason }) => ({ [key]: id, why: english(reason) })),
    },
    { ...viewer, isPreview: true },
  )
  // An item's own preview is a view already.
  const rows = (view.items as Json[]).map((row, position) => {
    const figures = Object.entries(included[position]?.preview ?? {}).filter(([name]) => shows.includes(name))
    return { ...row, ...Object.fromEntries(figures) }
  })
  const preview = withOtherArguments({ ...view, items: rows }, tool, args, viewer)
  if (!view.truncated && Buffer.byteLength(JSON.stringify(preview)) <= viewer.maxBytes) return preview
  throw Refusal.invalidArgument('TOO_LONG_TO_PREVIEW', say.tooLarge, 'Narrow the filter.')
}
