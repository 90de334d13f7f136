import Type, { type Static } from 'typebox'
import { defineInstantWrite, type ToolSpec } from '../../../index.js'
import type { Members } from '../members.js'
import { STAFF } from '../roles.js'
import { NoteRequest, UserId } from '../schemas.js'
import { StatusView, statusViewOf, subjectOf } from '../views.js'

const NoteInput = Type.Object({ user_id: UserId, ...NoteRequest.properties })

export const userAddNote = (members: Members): ToolSpec =>
  defineInstantWrite({
    name: 'user_add_note',
    isSupported: members.has('note'),
    scope: 'member:note',
    roles: STAFF,
    description: {
      does: "Adds a staff note to a customer's account at once. The customer does not see it.",
      useWhen: 'colleagues should know something about the person.',
      notWhen: 'it is about one order or ticket: use order_add_remark or ticket_add_note.',
      returns: "the account's status.",
    },
    input: NoteInput,
    result: StatusView,
    subject: subjectOf,
    ...members.sending<Static<typeof NoteInput>>(async (call, { user_id, note }) => {
      const member = await members.beforeWrite(call, user_id)
      return members.backend.note(call, member.user_id, { note })
    }),
    report: statusViewOf,
  })
