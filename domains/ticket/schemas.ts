// The ticket service's DTOs, shared by the REST routes and the tools.
import Type, { type Static } from 'typebox'
import { Id, Pii, StringEnum, Timestamp, Untrusted, Version } from '../../index.js'

export const TicketNo = Id({ example: 'T-1001' })
const OrderNo = Id({ example: 'E20260920001' })
const UserId = Id({ example: 'U123456', description: 'The customer.' })

export const TicketType = StringEnum(['after_sales', 'logistics', 'complaint', 'refund_inquiry'])
export type TicketType = Static<typeof TicketType>

export const TicketStatus = StringEnum(['open', 'in_progress', 'waiting_for_customer', 'closed'])
export type TicketStatus = Static<typeof TicketStatus>

export const Note = Untrusted(500)
export const MESSAGE_LENGTH = 1000

const Customer = Type.Object({ user_id: Type.String(), name: Pii('name'), email: Pii('email') })

const Message = Type.Object({
  from: StringEnum(['customer', 'staff']),
  text: Untrusted(MESSAGE_LENGTH),
  at: Timestamp(),
})

/** `via` is the `X-Client` of the request that made it. */
const StaffNote = Type.Object({ text: Note, by: Type.String(), via: Type.String(), at: Timestamp() })

/** Every `*_cents` is in the minor unit of `currency`. */
export const Ticket = Type.Object({
  ticket_no: Type.String(),
  site: Type.String(),
  type: TicketType,
  status: TicketStatus,
  version: Type.Integer(),
  created_at: Timestamp(),
  customer: Customer,
  order_no: Type.Optional(Type.String()),
  summary: Type.Optional(Note),
  expected_by: Type.Optional(Timestamp({ description: 'When it should be handled. Absent once closed.' })),
  next_step: Type.String(),
  messages: Type.Array(Message),
  currency: Type.String(),
  compensated_cents: Type.Integer(),
  compensable_cents: Type.Optional(Type.Integer({ description: 'What can still be paid. Only for staff.' })),
  assignee: Type.Optional(Type.String({ description: 'Only for staff.' })),
  notes: Type.Optional(Type.Array(StaffNote, { description: 'Only for staff.' })),
  allowed_actions: Type.Array(StringEnum(['note', 'assign', 'reply', 'compensate', 'close'])),
})
export type Ticket = Static<typeof Ticket>

export const CustomerData = Type.Partial(Customer)
export const MessageData = Type.Object({ ...Message.properties, at: Type.Optional(Timestamp()) })
export const NoteData = Type.Object({ ...Type.Partial(StaffNote).properties, text: Note })

/** The least that the domain needs to know of a ticket. Without a `currency` it cannot be compensated. */
export const TicketData = Type.Object({
  ...Type.Partial(Ticket).properties,
  ticket_no: Type.String(),
  type: Type.Optional(Type.String()),
  status: Type.String(),
  version: Version(),
  decimal_places: Type.Optional(Type.Integer({ description: 'Of each `*_cents`, if not as in ISO 4217.' })),
  customer: Type.Optional(CustomerData),
  is_on_hold: Type.Optional(
    Type.Boolean({ description: 'Whether its order or its customer is. Only for staff.' }),
  ),
  messages: Type.Optional(Type.Array(MessageData)),
  notes: Type.Optional(Type.Array(NoteData)),
  allowed_actions: Type.Optional(
    Type.Array(Type.String(), { description: 'If absent, all are offered and the backend decides.' }),
  ),
  is_new: Type.Optional(
    Type.Boolean({ description: 'In the reply to `open`. False if an open ticket matched.' }),
  ),
})
export type TicketData = Static<typeof TicketData>

export const TicketFilter = Type.Object({
  user_id: Type.Optional(UserId),
  order_no: Type.Optional(OrderNo),
  type: Type.Optional(TicketType),
  status: Type.Optional(TicketStatus),
  assignee: Type.Optional(Type.String({ maxLength: 100, description: "A staff member's user id." })),
  created_from: Type.Optional(Timestamp()),
})

export const TicketQuery = Type.Object({
  ...TicketFilter.properties,
  cursor: Type.Optional(Type.String()),
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 100 })),
})
export type TicketQuery = Static<typeof TicketQuery>

/** A query whose `status` may also be one of the adapter's own. */
export type TicketSearch = Omit<TicketQuery, 'status'> & { status?: string }

export const TicketList = Type.Object({
  items: Type.Array(Ticket),
  total: Type.Integer(),
  next_cursor: Type.Optional(Type.String()),
})
export type TicketList = Static<typeof TicketList>

export const TicketDataList = Type.Object({ ...TicketList.properties, items: Type.Array(TicketData) })
export type TicketDataList = Static<typeof TicketDataList>

/** The customer is the caller, or for staff the one named, or else the order's buyer. */
export const OpenRequest = Type.Object({
  type: TicketType,
  summary: Untrusted(500, { description: "The problem and what is wanted, in the user's own terms." }),
  order_no: Type.Optional(OrderNo),
  user_id: Type.Optional(UserId),
})
export type OpenRequest = Static<typeof OpenRequest>

/** What `open` would do. */
export const TicketDraft = Type.Object({
  user_id: Type.String(),
  handling_hours: Type.Integer(),
  match: Type.Optional(Ticket),
})
export type TicketDraft = Static<typeof TicketDraft>

export const DraftData = Type.Partial(Type.Object({ ...TicketDraft.properties, match: TicketData }))
export type DraftData = Static<typeof DraftData>

export const OpenedTicket = Type.Object({
  ...Ticket.properties,
  is_new: Type.Boolean({ description: 'False when an open ticket matched, and is returned unchanged.' }),
})
export type OpenedTicket = Static<typeof OpenedTicket>

export const NoteRequest = Type.Object({ note: Note })
export type NoteRequest = Static<typeof NoteRequest>

export const AssignRequest = Type.Object({
  assignee: Type.Optional(
    Type.String({
      maxLength: 100,
      description: "A colleague's user id. Omit it to take the ticket yourself.",
    }),
  ),
})
export type AssignRequest = Static<typeof AssignRequest>

export const ReplyRequest = Type.Object({ text: Untrusted(MESSAGE_LENGTH) })
export type ReplyRequest = Static<typeof ReplyRequest>

export const CompensateRequest = Type.Object({ amount_cents: Type.Integer({ minimum: 1 }), reason: Note })
export type CompensateRequest = Static<typeof CompensateRequest>
