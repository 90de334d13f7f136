import {
  createMcpHandler,
  fromJsonSchema,
  McpServer,
  type AuthInfo,
  type JsonSchemaType,
} from '@modelcontextprotocol/server'
import type { FastifyRequest } from 'fastify'
import { Order, OrderArgs, toolNames } from './order.js'
import { MCP_URL } from './settings.js'

type ReadOrder = (args: { order_no: string }, authInfo?: AuthInfo) => Promise<Order>

/** The official SDK's McpServer behind a Fastify route, with its schemas built once. */
export function mcpServer(
  tools: number,
  readOrder: ReadOrder,
): (request: FastifyRequest, authInfo?: AuthInfo) => Promise<Response> {
  const inputSchema = fromJsonSchema<{ order_no: string }>(OrderArgs)
  const outputSchema = fromJsonSchema(Order as JsonSchemaType)
  const names = toolNames(tools)
  const handler = createMcpHandler(({ authInfo }) => {
    const server = new McpServer({ name: 'sdk', version: '1.0.0' })
    for (const name of names) {
      server.registerTool(
        name,
        { description: 'Shows an order.', inputSchema, outputSchema },
        async (args) => {
          const order = await readOrder(args, authInfo)
          return { content: [{ type: 'text', text: JSON.stringify(order) }], structuredContent: order }
        },
      )
    }
    return server
  })
  return ({ headers, body }, authInfo) =>
    handler.fetch(new Request(MCP_URL, { method: 'POST', headers: headers as Record<string, string> }), {
      parsedBody: body,
      authInfo,
    })
}
