import Type from 'typebox'
import {
  defineRead,
  Page,
  Paging,
  Refusal,
  Timestamp,
  Untrusted,
  type RecordPage,
  type ToolSpec,
} from '../../../index.js'
import type { Tickets } from '../tickets.js'
import { READERS } from '../roles.js'
import { StatusView } from '../views.js'
import { TicketFilter, type TicketSearch } from '../schemas.js'

const Summary = Type.Object({
  ...StatusView.properties,
  type: Type.String(),
  created_at: Type.Optional(Timestamp()),
  user_id: Type.Optional(Type.String()),
  order_no: Type.Optional(Type.String()),
  assignee: Type.Optional(Type.String()),
  summary: Type.Optional(Untrusted(80)),
})

export const ticketSearch = (tickets: Tickets): ToolSpec =>
  defineRead({
    name: 'ticket_search',
    isSupported: tickets.has('search'),
    scope: 'ticket:read',
    roles: READERS,
    description: {
      does: 'Finds support tickets, newest first. Give at least one filter. A customer finds only their own.',
      useWhen: 'you have no ticket number, or the user asks about several tickets.',
      notWhen: 'you have the ticket number: use ticket_get.',
      returns: 'a page of summaries, and the total.',
    },
    input: Type.Object({
      ...TicketFilter.properties,
      status: Type.Optional(tickets.statusSchema()),
      ...Paging,
    }),
    output: Page(Summary),
    async run(call, query) {
      assertFiltered(query)
      const page = await tickets.search(call, query)
      const items = page.items.map((ticket) => ({ ...ticket, user_id: ticket.customer.user_id }))
      return { ...page, items, hint: hintFor(page) }
    },
  })

function assertFiltered({ user_id, order_no, type, status, assignee, created_from }: TicketSearch): void {
  if (user_id ?? order_no ?? type ?? status ?? assignee ?? created_from) return
  throw Refusal.invalidArgument(
    'FILTER_REQUIRED',
    'Give at least one of user_id, order_no, type, status, assignee and created_from.',
    'Ask the user which tickets they mean, or from when.',
  )
}

function hintFor({ total, next_cursor }: RecordPage<unknown>): string | undefined {
  if (total === 0 && !next_cursor) return 'No ticket matches. Check the filters with the user.'
  return next_cursor && 'There are more. Narrow the filters, or pass next_cursor as cursor.'
}
