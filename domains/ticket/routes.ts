import Type from 'typebox'
import type { DomainRoutes } from '../../index.js'
import {
  AssignRequest,
  CompensateRequest,
  NoteRequest,
  OpenRequest,
  ReplyRequest,
  TicketData,
  TicketDataList,
  TicketNo,
  TicketQuery,
} from './schemas.js'
import { Tickets, type TicketOptions } from './tickets.js'

const tags = ['tickets']
const response = { 200: TicketData }
const oneTicket = { tags, params: Type.Object({ no: TicketNo }), response }

/** Each is a method of the backend, and the last segment of its route. */
const WRITES = [
  ['note', NoteRequest],
  ['assign', AssignRequest],
  ['reply', ReplyRequest],
  ['compensate', CompensateRequest],
  ['close', NoteRequest],
  ['reopen', NoteRequest],
] as const

export const ticketRoutes: DomainRoutes<TicketOptions> = async (fastify, options) => {
  const { callOf } = options
  const tickets = new Tickets(options)

  if (tickets.has('search')) {
    const querystring = Type.Object({
      ...TicketQuery.properties,
      status: Type.Optional(tickets.statusSchema()),
    })
    fastify.get(
      '/tickets',
      { schema: { tags, querystring, response: { 200: TicketDataList } } },
      async (request) => tickets.search(await callOf(request), request.query),
    )
  }

  if (tickets.has('open')) {
    fastify.post('/tickets', { schema: { tags, body: OpenRequest, response } }, async (request) =>
      tickets.open(await callOf(request), request.body),
    )
  }

  fastify.get('/tickets/:no', { schema: oneTicket }, async (request) =>
    tickets.get(await callOf(request), request.params.no),
  )

  for (const [method, body] of WRITES.filter(([name]) => tickets.has(name))) {
    fastify.post(`/tickets/:no/${method}`, { schema: { ...oneTicket, body } }, async (request) => {
      const call = await callOf(request)
      // The route's schema has checked the body for this method.
      return tickets.write(call, request.params.no, (no) =>
        tickets.backend[method](call, no, request.body as never),
      )
    })
  }
}
