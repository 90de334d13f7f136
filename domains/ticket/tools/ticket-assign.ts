import Type, { type Static } from 'typebox'
import { defineInstantWrite, type ToolSpec } from '../../../index.js'
import type { Tickets } from '../tickets.js'
import { SUPPORT } from '../roles.js'
import { StatusView, subjectOf } from '../views.js'
import { AssignRequest, TicketNo } from '../schemas.js'

const AssignInput = Type.Object({ ticket_no: TicketNo, ...AssignRequest.properties })

export const ticketAssign = (tickets: Tickets): ToolSpec =>
  defineInstantWrite({
    name: 'ticket_assign',
    isSupported: tickets.has('assign'),
    scope: 'ticket:assign',
    roles: SUPPORT,
    description: {
      does: 'Hands a ticket to a member of the support staff at once.',
      useWhen: 'the user takes a ticket, or passes it to a colleague.',
      notWhen: 'they only want a colleague to know something: use ticket_add_note.',
      returns: "the ticket's status and assignee.",
    },
    input: AssignInput,
    result: Type.Object({ ...StatusView.properties, assignee: Type.Optional(Type.String()) }),
    subject: subjectOf,
    ...tickets.sending<Static<typeof AssignInput>>((call, { ticket_no, assignee }) =>
      tickets.write(call, ticket_no, (no) => tickets.backend.assign(call, no, { assignee })),
    ),
    report: (ticket) => ticket,
  })
