// Which operations a person's search finds.
import Type, { type Static } from 'typebox'
import { StringEnum, Timestamp } from '../../../schemas/vocabulary.js'
import { parseSubjectKey, shownKey } from '../../core/call.js'
import { Settings } from '../../core/config/controls.js'
import { spellingsOf } from '../../core/spellings.js'
import { isReviewable } from '../../operations/review.js'
import type { Operation } from '../../store/operation.js'
import type { GovernanceContext } from './request.js'
import { hasWords, wordsOf } from './search-text.js'
import { subjectSpellingsOf } from './spellings.js'
import { happenedAt, shownAmountOf } from './spend.js'

const Value = Type.String({ maxLength: 400 })
export const Filters = Settings({
  /** Words of its card, such as an id, a name or an amount, or the start of a trace id. */
  q: Value,
  subject: Value,
  tool: Value,
  /** An id, or a whole name. */
  user_id: Value,
  review: StringEnum(['open', 'signed_off', 'flagged']),
  /** Both ends are included. An operation is dated as in the spend report. */
  from: Timestamp(),
  to: Timestamp(),
})

type Test = (operation: Operation) => boolean

const MIN_TRACE_PREFIX = 6

export async function operationFilter(
  context: GovernanceContext,
  { q, subject, tool, user_id, review, from, to }: Static<typeof Filters>,
): Promise<Test> {
  const userIds = user_id ? await context.directory.idsFor('user', user_id) : []
  const tests: (Test | '' | undefined)[] = [
    subject && subjectTest(context, subject),
    tool && ((each) => spellingsOf(tool).includes(each.tool)),
    user_id && ((each) => userIds.includes(each.userId)),
    review && ((each) => review === (each.review?.verdict ?? (isReviewable(each) && 'open'))),
    from && ((each) => happenedAt(each) >= Date.parse(from)),
    to && ((each) => happenedAt(each) <= Date.parse(to)),
    q && (await textTest(context, q)),
  ]
  return (operation) => tests.every((test) => !test || test(operation))
}

function subjectTest(context: GovernanceContext, typed: string): Test {
  const spellings = subjectSpellingsOf(typed, context)
  return ({ subject }) =>
    spellings.includes(shownKey(subject)) || spellings.includes(parseSubjectKey(subject).id)
}

/** It reads only what is stored masked, so a search cannot be used to guess a hidden value. */
async function textTest(context: GovernanceContext, typed: string): Promise<Test> {
  const words = wordsOf(typed)
  const isSubject = subjectTest(context, typed)
  const [users, clients] = await Promise.all([
    context.directory.names('user'),
    context.directory.names('client'),
  ])
  const trace = typed.trim().toLowerCase()
  return (operation) => {
    const { id, tool, subject, userId, clientId, preview, approvedPreview, result, events } = operation
    const { text, view } = context.translator(tool)
    const { type, id: subjectId } = parseSubjectKey(subject)
    const shown = [
      [id, tool, text(tool), text(type), subjectId, shownAmountOf(operation)],
      [userId, users.get(userId), clientId, clients.get(clientId)],
      [[preview, approvedPreview, operation.context, result].map(view), operation.approvalReasons.map(text)],
      events.map(({ by = '', note }) => [by, users.get(by), note]),
    ]
    return (
      isSubject(operation) ||
      hasWords(shown, words) ||
      (trace.length >= MIN_TRACE_PREFIX && events.some(({ trace_id }) => trace_id?.startsWith(trace)))
    )
  }
}
