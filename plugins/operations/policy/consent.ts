// What follows when policy wants a person's own yes, and their client cannot ask them.
import type { CONFIRMATIONS } from '../../core/config/controls.js'
import type { Operation } from '../../store/operation.js'

type Request = Pick<Operation, 'approvalReasons'>

const IN_PERSON = 'The person who asked must confirm it in the console.'
const BY_APPROVER = 'A person must confirm it, and this client cannot ask one.'

export const CANNOT_ASK_REASONS: Partial<Record<(typeof CONFIRMATIONS)[number], string>> = {
  elicit_or_link: IN_PERSON,
  elicit_or_approval: BY_APPROVER,
}

/** Whether any reason calls for someone other than the requester. */
export function needsApprover({ approvalReasons }: Request): boolean {
  return approvalReasons.some((reason) => reason !== IN_PERSON)
}

/** Whether the requester's own confirmation is all that it waits, or waited, for. */
export function needsRequesterOnly(request: Request): boolean {
  return request.approvalReasons.length > 0 && !needsApprover(request)
}

/** Whether nobody is known to have been asked through the client. */
export function wasNotAsked({ confirmation, approvalReasons }: Operation): boolean {
  return (
    confirmation === 'token' ||
    approvalReasons.some((reason) => reason === IN_PERSON || reason === BY_APPROVER)
  )
}
