import type { TicketData } from '../../../domains/ticket/schemas.js'
import { hasRole, SUPPORT, type Caller } from '../common/access.js'
import { allowedActions, compensableCents, outlookOf, type StoredTicket } from './lifecycle.js'

export function maySee(reader: Caller, ticket: StoredTicket): boolean {
  return ticket.site === reader.site && (hasRole(reader, SUPPORT) || ticket.customer.user_id === reader.id)
}

export function showTicket(ticket: StoredTicket, reader: Caller): TicketData {
  const { opened_by, ceiling_cents: _hidden, summary, assignee, notes, ...common } = ticket
  const shown = { ...common, ...outlookOf(ticket), allowed_actions: allowedActions(ticket, reader) }
  if (hasRole(reader, SUPPORT))
    return { ...shown, summary, assignee, notes, compensable_cents: compensableCents(ticket) }
  // A summary that staff wrote is a note: only a reply carries their words to a customer.
  return opened_by === reader.id ? { ...shown, summary } : shown
}
