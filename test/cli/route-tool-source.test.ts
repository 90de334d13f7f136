// From a host's own API document to tools that work, with no edit between.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import fastifySwagger from '@fastify/swagger'
import { transform } from 'esbuild'
import Fastify, { type FastifyInstance } from 'fastify'
import t from 'tap'
import Type from 'typebox'
import { openHost } from '../support/host.js'
import { runnable } from '../support/programs.js'
import { opsMcp, scratch } from './command.js'

const SUMMARY = 'Shows the shop\'s "order" \\\n`${process.exit()}`'
const ORDER = {
  id: 7,
  status: 'paid',
  'gift note': 'Hello',
  buyer: { email: 'ann@example.com', iban: 'DE89' },
}
const text = Type.String()
const Order = Type.Object({
  id: Type.Integer(),
  status: text,
  'gift note': text,
  buyer: Type.Object({ email: text, iban: text }),
})
const params = Type.Object({ id: Type.Integer() })
const response = { 200: Order }
const written: unknown[] = []

function addRoutes(app: FastifyInstance) {
  app.get('/api/orders', { schema: { response: { 200: Type.Array(Order) } } }, async () => [ORDER])
  app.get('/api/orders/:id', { schema: { summary: SUMMARY, params, response } }, async () => ORDER)
  app.delete('/api/orders/:id', { schema: { params } }, async () => ({}))
  const bodies = { notes: { text }, cancel: { why: text }, refund: { amount: text } }
  for (const [action, body] of Object.entries(bodies)) {
    const schema = { params, body: Type.Object(body), response }
    app.post(`/api/orders/:id/${action}`, { schema }, async (request) => (written.push(request.body), ORDER))
  }
}

const documented = Fastify()
await documented.register(fastifySwagger, {
  openapi: { servers: [{ url: 'https://admin.example.test/api' }] },
})
addRoutes(documented)
await documented.ready()
const file = scratch(t).write('openapi.json', JSON.stringify(documented.swagger()))
const print = (endpoint: string) => opsMcp(['inventory', file, '--tool', endpoint])

await t.test('a printed tool of each tier boots and runs', async (t) => {
  const folder = t.testdir()
  const endpoints = [
    'GET /orders',
    'get  /api/orders/:order/',
    'POST /orders/{id}/notes',
    'POST /orders/{id}/cancel',
    'POST /orders/{id}/refund',
  ]
  const tools: any[] = []
  for (const [position, endpoint] of endpoints.entries()) {
    const { code } = await transform((await print(endpoint)).stdout, { loader: 'ts' })
    const path = join(folder, `${position}.mjs`)
    writeFileSync(path, code.replace('fastify-ops-mcp', pathToFileURL(runnable('index.ts')).href))
    tools.push(...Object.values(await import(pathToFileURL(path).href)))
  }
  t.match(tools, [
    { name: 'order_search', risk: 'R0' },
    { name: 'order_get', route: 'GET /api/orders/:id', description: { does: SUMMARY } },
    { name: 'order_notes', risk: 'R1' },
    { name: 'order_cancel', risk: 'R2', load: 'GET /api/orders/:id' },
    { name: 'order_refund', risk: 'R3' },
  ])

  const host = await openHost(t, { tools, after: addRoutes })
  const agent = await host.agent({ roles: ['TODO'], scope: tools.map(({ scope }) => scope).join(' ') })
  const shown = {
    ...ORDER,
    'gift note': { untrusted: true, text: 'Hello' },
    buyer: { email: 'a***@example.com' },
  }
  t.strictSame(await agent.call('order_get', { id: 7 }), shown)
  t.strictSame(await agent.call('order_search'), { items: [shown] })
  t.match(await agent.call('order_notes', { id: 7, text: 'Called' }), { status: 'done' })
  t.match(await agent.write('order_cancel', { id: 7, why: 'Late' }), { status: 'done', result: shown })
  t.match(await agent.write('order_refund', { id: 7, amount: '5.00' }), { status: 'pending_approval' })
  t.strictSame(written, [{ text: 'Called' }, { why: 'Late' }])
})

await t.test('nothing is printed for an endpoint that is missing, or should stay REST only', async (t) => {
  t.match(await print('/orders'), {
    code: 2,
    stdout: /^$/,
    stderr: /Give a method and a path, such as "GET \/orders"/,
  })
  t.match(await print('DELETE /orders/{id}'), {
    code: 1,
    stdout: /^$/,
    stderr: /left to the admin UI. Deletes/,
  })
})
