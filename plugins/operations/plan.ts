import { isDeepStrictEqual } from 'node:util'
import { isRecord, type Json } from '../../schemas/shape.js'
import type { Spend } from '../catalog/tool-specs.js'
import { sendsTextOutside, type WriteTool } from '../catalog/tool.js'
import {
  assertOwnTenant,
  isSameSubject,
  subjectKey,
  type HostSubject,
  type Principal,
  type Subject,
} from '../core/call.js'
import type { Config } from '../core/config/config.js'
import { until } from '../core/deadline.js'
import type { Payout } from '../core/delivery.js'
import type { Wording } from '../core/messages/message.js'
import { Refusal } from '../core/refusal.js'
import { digest } from '../core/signer.js'
import { jsonOf } from '../core/views/cached-json.js'
import type { Masking } from '../core/views/free-text.js'
import type { Viewer } from '../core/views/view.js'
import type { Operation } from '../store/operation.js'
import { trailsOf, type EventSource, type OperationContext } from './context.js'
import type { Figures } from './figures.js'
import { withGiftsSince } from './gifts.js'
import { listPayouts } from './listed-payouts.js'
import { say } from './messages.js'
import { withOtherArguments } from './shown-arguments.js'
import { snapshotOf, type Snapshot } from './snapshot.js'
import { chargeOf, inBudgetUnits, movesMoney, plannedPayment } from './spend.js'
import { aliasesOf } from './subjects.js'

/** A route's own schema has no marks, so its free text is known by name. */
const EXPLANATION = /(?:^|_)(?:reason|note|remark|comment|memo|description)s?$/i

/** A context is read by a person, so it may be longer than what a model gets. */
const CONTEXT_BYTES = 32_768

export type Planner = EventSource & Pick<OperationContext, 'catalog'>

/** What a write would be, given the subject as it is now. */
export interface PlannedWrite {
  terms: Pick<
    Operation,
    | 'subject'
    | 'otherSubjects'
    | 'aliases'
    | 'listed'
    | 'subjectVersion'
    | 'intent'
    | 'effect'
    | 'charge'
    | 'payment'
    | 'movesMoney'
    | 'isHold'
    | 'isShared'
    | 'facts'
    | 'batch'
  > &
    Figures
  /** It may hold values that are never stored, such as a cost price. */
  spend?: Spend
  /** The tool's own reasons to need approval. */
  toolReasons?: Wording[]
  /** The subject exists and the backend keeps no version of it. */
  lacksVersion: boolean
  loaded: unknown
  snapshot: Snapshot
  payouts?: Payout[]
}

export async function planWrite(
  context: Planner,
  tool: WriteTool,
  args: Json,
  { unmasked, listed }: Pick<Masking, 'unmasked'> & Pick<Operation, 'listed'> = {},
): Promise<PlannedWrite> {
  const { call, audit, config } = context
  // Copies, so that a handler cannot change what the token is bound to.
  const loaded = await until(call.signal, () => tool.spec.load(call, structuredClone(args)))
  audit.records.push(loaded)
  const snapshot = snapshotOf(loaded)
  const plan = tool.spec.plan(loaded, structuredClone(args))
  const { subject, version, intent = args, effect = withoutFreeText(intent, tool, args), preview } = plan
  const spend = plan.spend && inBudgetUnits(plan.spend)
  assertOwnTenant(call, subject.tenant)
  const payouts = tool.spec.payouts?.(loaded)
  const masking = { ...config.settingsOf(call.principal.tenant), unmasked }
  const key = subjectKey(subject, call.principal)
  const others = otherSubjectsOf(spend, key, call.principal)
  const listing =
    spend && 'money' in spend ? await listPayouts(context, [key, payouts], others, listed) : undefined
  const terms = {
    subject: key,
    otherSubjects: others.size > 0 ? [...others.keys()] : undefined,
    aliases: aliasesOf([subject, ...others.values()], call.principal),
    listed: listing?.listed,
    subjectVersion: version ?? undefined,
    intent: JSON.parse(JSON.stringify(intent)) as unknown,
    effect: digest(JSON.stringify(effect)),
    charge: chargeOf(tool, spend),
    payment: spend && 'money' in spend ? plannedPayment(spend, payouts) : undefined,
    movesMoney: (tool.spec.budget !== 'money' && movesMoney(tool)) || undefined,
    isHold: plan.isHold,
    isShared: (subject as HostSubject).isShared,
    preview: previewOf(tool, preview, args, { ...masking, maxBytes: partBytes(config) }),
    context: plan.context
      ? tool.context?.view(plan.context, { ...masking, maxBytes: CONTEXT_BYTES })
      : undefined,
  }
  audit.note(trailsOf(terms))
  return {
    terms,
    spend,
    toolReasons: [...(plan.approvalReasons ?? []), ...(listing?.doubts ?? [])],
    lacksVersion: version === undefined,
    loaded,
    snapshot,
    payouts,
  }
}

/** By their keys. */
function otherSubjectsOf(spend: Spend | undefined, own: string, caller: Principal): Map<string, Subject> {
  const others = new Map([spend?.alsoOn ?? []].flat().map((each) => [subjectKey(each, caller), each]))
  others.delete(own)
  return others
}

/** What a stored write would be now. A batch stays as it was previewed: each item is planned again in its turn. */
export async function replan(
  source: Planner & Pick<OperationContext, 'operations'>,
  tool: WriteTool,
  request: Operation,
  masking?: Pick<Masking, 'unmasked'>,
): Promise<PlannedWrite> {
  const { batch, args, subject, intent, effect, preview = {}, approvalReasons, listed } = request
  if (batch) return planOfBatch({ subject, intent, effect, preview }, approvalReasons)
  const { terms, ...plan } = await planWrite(source, tool, args, { ...masking, listed })
  return {
    ...plan,
    terms: { ...terms, preview: await withGiftsSince(source.operations, request, terms.preview) },
  }
}

/** A batch has no record in the backend. */
export function planOfBatch(terms: PlannedWrite['terms'], toolReasons: Wording[]): PlannedWrite {
  return { terms, toolReasons, lacksVersion: false, loaded: undefined, snapshot: snapshotOf(undefined) }
}

/** Refuses what a person could not be shown whole. */
function previewOf(tool: WriteTool, planned: unknown, args: Json, viewer: Viewer): Json {
  const view = tool.preview.view(planned, { ...viewer, isPreview: true })
  const preview = withOtherArguments(view, tool, args, viewer)
  if (!(view.truncated && sendsTextOutside(tool)) && Buffer.byteLength(jsonOf(preview)) <= viewer.maxBytes)
    return preview
  throw Refusal.invalidArgument('TOO_LONG_TO_PREVIEW', say.tooLongToPreview, 'Shorten it.')
}

/** A response holds a preview, a result and a few fields of its own. */
export function partBytes({ limits }: Config): number {
  return (limits.result_bytes - 2048) / 2
}

export function hasSameIntent(operation: Operation, { terms }: PlannedWrite): boolean {
  return isSameSubject(terms.subject, operation.subject) && isDeepStrictEqual(terms.intent, operation.intent)
}

/** A reason in other words does not make another write. Text that is sent to someone outside does. */
function withoutFreeText(intent: unknown, { input }: WriteTool, args: Json): unknown {
  const names = Object.entries(input.properties ?? {})
    .filter(([name, { mark, type, enum: values }]) =>
      mark
        ? mark.is === 'untrusted' && !mark.isOutgoing
        : type === 'string' && !values && EXPLANATION.test(name),
    )
    .map(([name]) => name)
  // By name where the intent keeps it, as a reason that is only an order number must not remove the order too.
  const isKept = (name: string): boolean => isRecord(intent) && name in intent
  const isFreeText = (key: string, value: unknown): boolean =>
    names.some((name) => value === args[name] && (key === name || !isKept(name)))
  return JSON.stringify(intent, (key, value: unknown) => (isFreeText(key, value) ? undefined : value)) ?? ''
}
