// The names of the people in an answer. There is no route that looks a name up, so nobody can list the staff.
import { inTime } from '../../plugins/core/deadline.js'
import { visibleText } from '../../plugins/core/views/visible-text.js'
import { isRecord } from '../../schemas/shape.js'
import type { RouteContext } from './route.js'

type Name = string | null | undefined
export type DisplayName = (userId: string, tenant: string) => Name | Promise<Name>

const USER_FIELDS = ['user_id', 'by', 'approver', 'first_approver', 'resolver', 'disabled_users']
/** A `user_id` in a domain's own data is a customer's. */
const DOMAIN_DATA = ['args', 'preview', 'approved_preview', 'result']
const WAIT_MS = 1000
const MAX_LENGTH = 100

/** A look-up that fails leaves the name out: the answer may report a write that has run. */
export async function withUserNames(
  answer: unknown,
  displayName: DisplayName | undefined,
  { call, log }: Pick<RouteContext, 'call' | 'log'>,
): Promise<unknown> {
  const isJson = isRecord(answer) && answer.constructor === Object
  if (!displayName || !isJson) return answer

  const nameOf = async (id: string): Promise<string> =>
    visibleText((await displayName(id, call.principal.tenant)) ?? '').slice(0, MAX_LENGTH)
  const ids = [...new Set(userIdsIn(answer))]
  const lookUps = await Promise.allSettled(ids.map((id) => inTime(WAIT_MS, nameOf(id))))
  const failed = lookUps.find((each) => each.status === 'rejected')
  if (failed) log.warn({ err: failed.reason }, 'ops-mcp: a display name could not be looked up')

  const names = lookUps.flatMap((each, position) =>
    each.status === 'fulfilled' && each.value ? [[ids[position], each.value]] : [],
  )
  return names.length > 0 ? { ...answer, user_names: Object.fromEntries(names) } : answer
}

function userIdsIn(value: unknown, userFields = USER_FIELDS): string[] {
  if (Array.isArray(value)) return value.flatMap((each) => userIdsIn(each, userFields))
  if (!isRecord(value)) return []
  return Object.entries(value).flatMap(([field, each]) => {
    if (userFields.includes(field)) return [each].flat().filter((id) => typeof id === 'string')
    if (DOMAIN_DATA.includes(field)) return []
    return userIdsIn(each, field === 'by_user' ? ['name'] : USER_FIELDS)
  })
}
