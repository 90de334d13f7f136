// What one approval for many writes may cover.
import { stringify } from 'safe-stable-stringify'
import type { Controls } from '../../controls/controls.js'
import { stableKey } from '../../core/call.js'
import { sentences, type Wording } from '../../core/messages/message.js'
import { asRefusal } from '../../core/refusal.js'
import { digest } from '../../core/signer.js'
import type { Batch, Operation } from '../../store/operation.js'
import { fingerprintOf } from '../figures.js'
import type { PlannedWrite } from '../plan.js'
import { twoApproverLimit } from '../policy/budgets.js'
import { say as policy } from '../policy/messages.js'
import { addUp } from '../policy/totals.js'
import { say } from './messages.js'
import { totalsOfItems } from './progress.js'

type Assessment = Pick<Operation, 'approvalReasons' | 'repeats' | 'rejections'>

/** An item runs only while this is as it was in the preview. */
export function fingerprintOfItem({ terms }: PlannedWrite): string {
  return digest(stringify([stableKey(terms.subject), terms.intent, fingerprintOf(terms)]))
}

/** An approver who reads a long list could miss these, so such a write gets a decision of its own. */
export function whyOnlyAlone(
  { toolReasons = [] }: PlannedWrite,
  { repeats }: Assessment,
): Wording | undefined {
  const reasons = [
    ...toolReasons,
    ...(repeats ? [(repeats.mayHavePaid ? policy.repeatsDoubted : policy.repeats)(repeats)] : []),
  ]
  return reasons.length > 0 ? sentences(...reasons, say.askAlone) : undefined
}

/** What the approver would have read if it had come alone. A rejection is told whatever the policy. */
export function notesOn({ approvalReasons, rejections = [] }: Assessment): Wording[] {
  const others = approvalReasons.filter((reason) => codeOf(reason) !== 'policy.rejectedBefore')
  return [...others, ...rejections.slice(-1).map(say.wasRejected)]
}

function codeOf(wording: Wording): string {
  return typeof wording === 'string' ? '' : wording.code
}

/** A batch with one approver cannot cover a write that would need two. */
export function whyTwoApprovers({ approvalReasons }: Assessment): Wording | undefined {
  const reason = approvalReasons.find((each) => codeOf(each).startsWith('policy.needsTwo'))
  return reason && sentences(reason, say.askAlone)
}

/** The limit for two approvers that its total is over, as if all of it were on one subject. */
export function twoApproverLimitOfBatch(
  { tool, items }: Pick<Batch, 'tool' | 'items'>,
  controls: Controls,
): string | undefined {
  const charges = totalsOfItems(items).map(({ minor: amount, currency }) => ({ amount, currency }))
  const subjectTotals = { batch: addUp(charges) }
  return charges
    .map((charge) => twoApproverLimit({ charge, subjectTotals }, controls.policies(tool)))
    .find((limit) => limit !== undefined)
}

/** The reason, if the error is about one item. Any other would hit the next item too, and is thrown again. */
export function reasonForItem(error: unknown): Wording {
  const { kind, code, wording } = asRefusal(error)
  const isAboutItem = kind === 'rejected' || kind === 'invalid_argument' || code === 'NOT_FOUND_OR_FORBIDDEN'
  if (isAboutItem && code !== 'TENANT_CEILING') return wording
  throw error
}
