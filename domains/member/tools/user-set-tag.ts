import Type, { type Static } from 'typebox'
import { defineInstantWrite, type ToolSpec } from '../../../index.js'
import type { Members } from '../members.js'
import { STAFF } from '../roles.js'
import { Member, TagRequest, UserId } from '../schemas.js'
import { subjectOf } from '../views.js'

const TagInput = Type.Object({ user_id: UserId, ...TagRequest.properties })

export const userSetTag = (members: Members): ToolSpec =>
  defineInstantWrite({
    name: 'user_set_tag',
    isSupported: members.has('setTag'),
    scope: 'member:note',
    roles: STAFF,
    description: {
      does: 'Puts one tag on a customer, or takes it off, at once. A tag only informs colleagues.',
      useWhen: 'the user wants a customer labelled.',
      notWhen: 'refunds should be stopped (use user_hold), or there is more to say (use user_add_note).',
      returns: "the customer's tags.",
    },
    input: TagInput,
    result: Type.Pick(Member, ['user_id', 'tags']),
    subject: subjectOf,
    ...members.sending<Static<typeof TagInput>>(async (call, { user_id, ...request }) => {
      const member = await members.beforeWrite(call, user_id)
      return members.backend.setTag(call, member.user_id, request)
    }),
    report: (member) => member,
  })
