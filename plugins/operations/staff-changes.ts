// A request can wait for a day. In that time its requester or an approver may be banned, removed or demoted.
import type { WriteTool } from '../catalog/tool.js'
import { ownerOf } from '../core/agents.js'
import { hasRole } from '../core/call.js'
import { until } from '../core/deadline.js'
import type { Message } from '../core/messages/message.js'
import { Refusal } from '../core/refusal.js'
import { findPerson } from '../core/users.js'
import type { Operation } from '../store/operation.js'
import type { OperationContext } from './context.js'
import { say } from './messages.js'

export async function assertRequesterUnchanged(
  context: OperationContext,
  tool: WriteTool,
  request: Operation,
): Promise<void> {
  const change = await changeOfRequester(context, tool, request)
  if (change) throw Refusal.rejected('REQUESTER_CHANGED', change)
}

/** For a batch, which runs on after its approval. */
export async function assertStaffUnchanged(
  context: OperationContext,
  tool: WriteTool,
  request: Operation,
): Promise<void> {
  await assertRequesterUnchanged(context, tool, request)
  for (const user of [request.firstApproval?.by, request.approver]) {
    if (user && (await until(context.call.signal, () => mayNoLongerApprove(context, request, user))))
      throw new Refusal('forbidden', 'NOT_AN_APPROVER', say.noLongerApprover({ user }))
  }
}

/** Why the requester could not ask for it today. Undefined if they could, or if the host cannot say. */
export async function changeOfRequester(
  { call, config, extensions: { users } }: OperationContext,
  { roles }: WriteTool,
  { userId, tenant }: Operation,
): Promise<Message | undefined> {
  if (!users) return undefined
  return until(call.signal, async () => {
    const requester = await findPerson(users, userId, tenant)
    if (!requester) return say.requesterGone
    if (roles && !hasRole(requester, roles)) return say.requesterLostRole
    const owner = ownerOf(config, userId)
    return owner && !(await findPerson(users, owner, tenant)) ? say.ownerGone : undefined
  })
}

type Staff = Pick<OperationContext, 'catalog' | 'extensions'>

/** The first approver's id, if they could not approve it today. */
export async function formerApproverOf(context: Staff, request: Operation): Promise<string | undefined> {
  const first = request.firstApproval?.by
  return first !== undefined && (await mayNoLongerApprove(context, request, first)) ? first : undefined
}

/** False if the host cannot say. */
async function mayNoLongerApprove(
  { catalog, extensions: { users } }: Staff,
  { tenant, tool: name }: Operation,
  userId: string,
): Promise<boolean> {
  const tool = catalog.tools.get(name)
  if (!users || tool?.kind !== 'write') return false
  const person = await findPerson(users, userId, tenant)
  return !(person && hasRole(person, tool.spec.approvers) && hasRole(person, tool.spec.roles))
}
