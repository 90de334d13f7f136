import Type from 'typebox'
import {
  lookUpAt,
  type Backend,
  type Call,
  type Finding,
  type Loose,
  type Recoverable,
  type SentWrite,
} from '../../index.js'
import {
  DraftData,
  TicketData,
  TicketDataList,
  type AssignRequest,
  type CompensateRequest,
  type NoteRequest,
  type OpenedTicket,
  type OpenRequest,
  type ReplyRequest,
  type Ticket,
  type TicketDraft,
  type TicketList,
  type TicketQuery,
  type TicketSearch,
} from './schemas.js'

/** Implement what your help desk has. Tools and routes without a method are left out. */
export interface TicketAdapter extends Recoverable<Loose<TicketData>> {
  /** The help desk's own statuses beside the usual four, each with the words to show for it. */
  statuses?: Record<string, string>
  get(call: Call, ticketNo: string): Promise<Loose<TicketData> | undefined>
  search?(call: Call, query: TicketSearch): Promise<Loose<TicketDataList>>
  /** Checks a request as `open` would, and changes nothing. */
  draft?(call: Call, request: OpenRequest): Promise<Loose<DraftData>>
  open?(call: Call, request: OpenRequest): Promise<Loose<TicketData>>
  note?(call: Call, ticketNo: string, request: NoteRequest): Promise<Loose<TicketData>>
  assign?(call: Call, ticketNo: string, request: AssignRequest): Promise<Loose<TicketData>>
  reply?(call: Call, ticketNo: string, request: ReplyRequest): Promise<Loose<TicketData>>
  compensate?(call: Call, ticketNo: string, request: CompensateRequest): Promise<Loose<TicketData>>
  close?(call: Call, ticketNo: string, request: NoteRequest): Promise<Loose<TicketData>>
  reopen?(call: Call, ticketNo: string, request: NoteRequest): Promise<Loose<TicketData>>
  /** What became of the `open` with this key. `outcome` is for the other writes. */
  openOutcome?(call: Call, key: string, write: SentWrite): Promise<Finding<Loose<TicketData>>>
}

/** An adapter for a service that has each of these methods and gives every field. */
export interface TicketBackend extends TicketAdapter {
  search(call: Call, query: TicketQuery): Promise<TicketList>
  get(call: Call, ticketNo: string): Promise<Ticket>
  /** Checks a request as `open` would, and changes nothing. */
  draft(call: Call, request: OpenRequest): Promise<TicketDraft>
  /** Gives a matching open ticket rather than a second one. */
  open(call: Call, request: OpenRequest): Promise<OpenedTicket>
  note(call: Call, ticketNo: string, request: NoteRequest): Promise<Ticket>
  assign(call: Call, ticketNo: string, request: AssignRequest): Promise<Ticket>
  reply(call: Call, ticketNo: string, request: ReplyRequest): Promise<Ticket>
  compensate(call: Call, ticketNo: string, request: CompensateRequest): Promise<Ticket>
  close(call: Call, ticketNo: string, request: NoteRequest): Promise<Ticket>
  /** What became of the `open` with this idempotency key. */
  openOutcome(call: Call, key: string): Promise<Finding<OpenedTicket>>
  /** What became of any other write with this idempotency key. */
  outcome(call: Call, key: string): Promise<Finding<Ticket>>
}

// Replies are typed as complete, but one that lacks an optional field is accepted.
const TicketReply = Type.Unsafe<Ticket>(TicketData)
const OpenedReply = Type.Unsafe<OpenedTicket>(TicketData)
const ListReply = Type.Unsafe<TicketList>(TicketDataList)
const DraftReply = Type.Unsafe<TicketDraft>(DraftData)

/** `extended` says that the service can also reopen a ticket. */
export function httpTickets(tickets: Backend, { extended = false } = {}): TicketBackend {
  const post = (action: string) => (call: Call, ticketNo: string, body: unknown) =>
    tickets.write(call, { method: 'POST', path: ['tickets', ticketNo, action], body, reply: TicketReply })
  return {
    search: (call, query) => tickets.read(call, { path: ['tickets'], query, reply: ListReply }),
    get: (call, ticketNo) => tickets.read(call, { path: ['tickets', ticketNo], reply: TicketReply }),
    draft: (call, body) =>
      tickets.read(call, { method: 'POST', path: ['ticket-drafts'], body, reply: DraftReply }),
    open: (call, body) =>
      tickets.write(call, { method: 'POST', path: ['tickets'], body, reply: OpenedReply }),
    note: post('note'),
    assign: post('assign'),
    reply: post('reply'),
    compensate: post('compensate'),
    close: post('close'),
    ...(extended && { reopen: post('reopen') }),
    openOutcome: lookUpAt(tickets, 'ticket-requests', OpenedReply),
    outcome: lookUpAt(tickets, 'ticket-requests', TicketReply),
  }
}
