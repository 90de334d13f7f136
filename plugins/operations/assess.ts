// Whether a write may go ahead, given what else has happened. Preview, confirm and approve all ask.
import type { Principal } from '../call/call.js'
import { Refusal } from '../call/refusal.js'
import type { WriteTool } from '../catalog/tool.js'
import type { Controls } from '../controls/controls.js'
import { overruns } from './budgets.js'
import type { Draft } from './draft.js'
import { assertHardRules } from './hard-rules.js'
import { subjectLedger, userLedger, type Posting } from './ledger.js'
import { isUnsettled, type Charge, type Operation, type Rejection } from './record.js'
import type { Step } from './step.js'
import type { Turn } from './turn.js'

/** Whether the person agreed, or could be asked, through their client. */
export type Consent = 'given' | 'declined' | 'withheld' | 'obtainable' | 'unobtainable'

export type Assessment = { twin: Operation } | Pick<Operation, 'approvalReasons' | 'repeats' | 'rejections'>

const MAX_REJECTIONS_SHOWN = 5

export async function assess(
  { call: { principal } }: Turn,
  step: Step,
  { tool, draft, controls, consent }: { tool: WriteTool; draft: Draft; controls: Controls; consent: Consent },
): Promise<Assessment> {
  const { subject, effect, charge } = draft.terms
  const postings = await unlockedPostings(step, subject)
  const same = postings.filter((posting) => posting.tool === tool.name && posting.effect === effect)
  const pending = same.find(({ status }) => status === 'pending_approval')
  const twin = pending && (await step.operation(pending.id))
  if (twin) return { twin }

  if (draft.spend)
    assertHardRules(draft.spend, controls.policies(tool.name), comparable(postings, tool, charge))
  const earlier = same.findLast(({ status }) => status === 'done' || status === 'accepted')
  const reasons = [
    ...(await policyReasons(step, { subject, charge }, { tool, principal, controls, consent })),
    earlier && tool.risk === 'R3' && `It repeats ${earlier.id}.`,
    draft.spend && 'price' in draft.spend && !draft.spend.price.cost && 'The price floor cannot be checked.',
  ]
  const rejections = rejectionsIn(postings)
  return {
    approvalReasons: [...new Set(reasons.filter((reason) => typeof reason === 'string'))],
    repeats: earlier && { id: earlier.id, at: earlier.since },
    rejections: rejections.length > 0 ? rejections : undefined,
  }
}

/** Why today's policy wants approval for a write. One that is stored already does not count against itself. */
export async function policyReasons(
  step: Step,
  { id, subject, charge }: Pick<Operation, 'subject' | 'charge'> & { id?: string },
  {
    tool,
    principal,
    controls,
    consent,
  }: { tool: WriteTool; principal: Principal; controls: Controls; consent: Consent },
): Promise<string[]> {
  const others = async (ledger: string): Promise<Posting[]> =>
    (await step.entries(ledger)).filter((posting) => posting.id !== id)
  const [onSubject, byUser] = await Promise.all([
    others(subjectLedger(subject)),
    charge && 'amount' in charge ? others(userLedger(principal, tool.name)) : [],
  ])
  const policies = controls.policies(tool.name)
  const spent = {
    onSubject: comparable(onSubject, tool, charge),
    byUser: byUser.filter((posting) => posting.charge?.currency === charge?.currency),
  }
  const rejection =
    policies.some((policy) => policy.approval_after_rejection) && rejectionsIn(onSubject).at(-1)
  return [
    ...(charge ? overruns(charge, policies, principal, spent) : []),
    !charge && tool.risk === 'R3' && 'This tool always needs approval.',
    rejection && `An earlier request on it, ${rejection.id}, was rejected.`,
    consent === 'unobtainable' &&
      controls.confirmation(tool.name) === 'elicit_or_approval' &&
      'A person must confirm it, and this client cannot ask one.',
  ].filter((reason) => typeof reason === 'string')
}

export function rejectionsIn(postings: Posting[]): Rejection[] {
  return postings
    .filter(({ status }) => status === 'rejected')
    .slice(-MAX_REJECTIONS_SHOWN)
    .map(({ id, tool, since }) => ({ id, tool, at: since }))
}

/** The subject's postings. Refuses while one of them holds the lock. */
export async function unlockedPostings(step: Step, subject: string): Promise<Posting[]> {
  const postings = await step.entries(subjectLedger(subject))
  const holder = postings.find(isUnsettled)
  if (!holder) return postings
  throw Refusal.rejected(
    'SUBJECT_LOCKED',
    `Operation ${holder.id} (${holder.tool}) is still running on it, or its outcome is unknown.`,
    'Do not repeat that write. If it is yours, check it with operation_get; otherwise an approver must settle it.',
  )
}

/** The postings that count towards the same limits as the draft. */
export function comparable(postings: Posting[], tool: WriteTool, charge: Charge | undefined): Posting[] {
  return postings.filter(
    (each) =>
      each.status !== 'rejected' &&
      each.tool === tool.name &&
      each.charge?.part === charge?.part &&
      each.charge?.currency === charge?.currency,
  )
}
