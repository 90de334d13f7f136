import Type, { type Static } from 'typebox'
import { defineInstantWrite, type ToolSpec } from '../../../index.js'
import type { Tickets } from '../tickets.js'
import { SUPPORT } from '../roles.js'
import { StatusView, subjectOf } from '../views.js'
import { NoteRequest, TicketNo } from '../schemas.js'

const NoteInput = Type.Object({ ticket_no: TicketNo, ...NoteRequest.properties })

export const ticketAddNote = (tickets: Tickets): ToolSpec =>
  defineInstantWrite({
    name: 'ticket_add_note',
    isSupported: tickets.has('note'),
    scope: 'ticket:note',
    roles: SUPPORT,
    description: {
      does: 'Adds a staff note to a ticket at once. The customer does not see it.',
      useWhen: 'the user wants something noted for colleagues.',
      notWhen: 'the customer should read it: use ticket_reply.',
      returns: "the ticket's status.",
    },
    input: NoteInput,
    result: StatusView,
    subject: subjectOf,
    ...tickets.sending<Static<typeof NoteInput>>((call, { ticket_no, note }) =>
      tickets.write(call, ticket_no, (no) => tickets.backend.note(call, no, { note })),
    ),
    report: (ticket) => ticket,
  })
