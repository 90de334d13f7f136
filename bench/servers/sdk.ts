// The official SDK's McpServer on Fastify, with no governance.
import Fastify from 'fastify'
import { mcpServer } from './mcp-server.js'
import { plainBackend } from './plain-backend.js'
import { serve } from './settings.js'

await serve(({ serviceUrl, port, tools }) => {
  const getOrder = plainBackend(serviceUrl)
  const answer = mcpServer(tools, ({ order_no }) => getOrder(order_no))
  const app = Fastify()
  app.post('/mcp', (request) => answer(request))
  return app.listen({ host: '127.0.0.1', port })
})
