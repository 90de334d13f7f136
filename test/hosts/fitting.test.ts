// Hosts that we did not write. Each either works, or stops the boot with the cause and the fix.
import { once } from 'node:events'
import { createServer, request } from 'node:http'
import autoload from '@fastify/autoload'
import fastifyCookie from '@fastify/cookie'
import fastifyJwt from '@fastify/jwt'
import fastifyRateLimit from '@fastify/rate-limit'
import fastifySwagger from '@fastify/swagger'
import underPressure from '@fastify/under-pressure'
import Fastify, { type FastifyInstance, type FastifyRequest, type FastifyServerOptions } from 'fastify'
import metrics from 'fastify-metrics'
import t, { type Test } from 'tap'
import Type from 'typebox'
import { readConfig } from '../../example/config.js'
import { runIdp } from '../../example/parts.js'
import opsMcp, { defineDomain, governance, opsConsole } from '../../index.js'
import { startStandIn } from '../providers/stand-in.js'
import { Agent } from '../support/agent.js'
import { send } from '../support/company.js'
import { CARD, OPTIONS, openHost, PUBLIC_URL, readTool, SIGNING_KEY, tokenWith } from '../support/host.js'
import { freePort } from '../support/ports.js'

const PING = { jsonrpc: '2.0', id: 1, method: 'ping' }
const Count = Type.Object({ count: Type.Optional(Type.Integer()) })
const echo = readTool({ input: Count, output: Count, run: (_call, args) => args })
const things = defineDomain({ card: CARD, tools: () => [echo] })

async function bareHost(t: Test, options?: FastifyServerOptions) {
  const app = Fastify(options)
  t.teardown(() => app.close())
  await app.register(fastifyJwt, { secret: SIGNING_KEY })
  await app.register(fastifyRateLimit)
  return app
}

async function agentAt(t: Test, url: string, token?: string) {
  const agent = await Agent.connect(url, token ?? (await tokenWith()))
  t.teardown(() => agent.close())
  return agent
}

const listen = (app: FastifyInstance) => app.listen({ host: '127.0.0.1', port: 0 })

for (const hook of ['onRequest', 'preHandler'] as const) {
  t.test(`a global ${hook} guard stops the boot until it skips our routes`, async (t) => {
    const guarded = (skips: boolean) => (app: FastifyInstance) =>
      app.addHook(hook as 'onRequest', async ({ routeOptions }, reply) =>
        skips && routeOptions.config.opsMcp ? undefined : reply.code(403).send('Missing CSRF token'),
      )
    await t.rejects(openHost(t, { before: guarded(false) }), /Missing CSRF token.*config\.opsMcp/)
    const host = await openHost(t, { before: guarded(true) })
    t.same(await (await host.agent()).call('thing_get'), {})
  })
}

t.test('a cookie session neither opens /mcp nor starts there', async (t) => {
  const { mcpUrl } = await openHost(t, {
    jwt: { cookie: { cookieName: 'session', signed: false } },
    async before(app) {
      await app.register(fastifyCookie)
      app.addHook('onRequest', async (_request, reply) => void reply.setCookie('visitor', '1'))
    },
  })
  const headers = { cookie: `session=${await tokenWith()}`, 'content-type': 'application/json' }
  t.equal((await fetch(mcpUrl, { method: 'POST', headers, body: JSON.stringify(PING) })).status, 401)
  const signedIn = await send(mcpUrl, await tokenWith(), 'POST', PING)
  t.same([signedIn.status, signedIn.headers.get('set-cookie')], [200, null])
})

t.test('a host with keys of its own takes MCP tokens from a separate provider', async (t) => {
  const port = await freePort()
  const config = { ...readConfig({ PORT: String(port) }, 'idp'), publicUrl: new URL(PUBLIC_URL).origin }
  const issuer = config.idpUrl
  const tokenFor = async (audience: string) =>
    (await send(`${issuer}/dev/token`, '', 'POST', { user: 'agent', audience })).body.access_token
  const byDiscovery = await openHost(t, { options: { issuer } })

  const app = Fastify()
  t.teardown(() => app.close())
  await app.register(fastifyJwt, { secret: SIGNING_KEY, namespace: 'admin' })
  await app.register(fastifyRateLimit)
  await app.register(opsMcp, { ...OPTIONS, issuer, jwksUri: `${issuer}/jwks` })
  const byOption = `${await listen(app)}/mcp`

  const idp = await runIdp(config, port)
  const [mcp, admin] = [await tokenFor('mcp'), await tokenFor('admin')]
  for (const url of [byDiscovery.mcpUrl, byOption]) {
    t.equal((await send(url, mcp, 'POST', PING)).status, 200)
    t.equal((await send(url, admin, 'POST', PING)).status, 401)
  }
  t.equal(
    (await send(byOption, await tokenWith({ iss: issuer }), 'POST', PING)).status,
    401,
    "with jwksUri, the host's own key signs nothing",
  )

  await idp.close()
  const late = await openHost(t, { options: { issuer } })
  t.equal(
    (await send(late.mcpUrl, mcp, 'POST', PING)).status,
    503,
    'a provider that is down is not a bad token',
  )
})

t.test('under a route prefix it says where it belongs, and its URL can lie under one', async (t) => {
  const nested = await bareHost(t)
  nested.register(async (scope) => scope.register(opsMcp, OPTIONS), { prefix: '/admin' })
  await t.rejects(async () => nested.ready(), /under the prefix \/admin.*Register it outside/)

  const app = await bareHost(t)
  const url = 'https://admin.example.test/admin/mcp'
  await app.register(opsMcp, { ...OPTIONS, url })
  await app.register(things, { prefix: '/admin/api' })
  const agent = await agentAt(t, `${await listen(app)}/admin/mcp`, await tokenWith({ aud: url }))
  t.same(await agent.call('thing_get', { count: 1 }), { count: 1 })
})

t.test('autoload can load it and a domain', async (t) => {
  Object.assign(globalThis, { loaded: { opsMcp, things, OPTIONS } })
  const dir = t.testdir({
    'a-core.mjs':
      'export default globalThis.loaded.opsMcp; export const autoConfig = globalThis.loaded.OPTIONS',
    things: { 'index.mjs': 'export default globalThis.loaded.things' },
  })
  const app = await bareHost(t)
  await app.register(autoload, { dir })
  const agent = await agentAt(t, `${await listen(app)}/mcp`)
  t.same(await agent.call('thing_get', { count: 1 }), { count: 1 })
})

t.test("a coercing Ajv has no say in a tool's arguments", async (t) => {
  const app = await bareHost(t, { ajv: { customOptions: { coerceTypes: 'array', removeAdditional: 'all' } } })
  await app.register(opsMcp, OPTIONS)
  await app.register(things)
  const agent = await agentAt(t, `${await listen(app)}/mcp`)
  t.same(await agent.call('thing_get', { count: null }), {})
  t.match(await agent.call('thing_get', { dry_run: true }), { error: { kind: 'invalid_argument' } })
})

t.test('schemas with an $id can be shared with the host, and a reference says how to fix it', async (t) => {
  const Size = Type.Object({ cm: Type.Integer() }, { $id: 'Size' })
  const Box = Type.Object({ inner: Size, outer: Size }, { $id: 'Box' })
  const tools = ['thing_get', 'thing_check'].map((name) =>
    readTool({ name, input: Box, output: Box, run: (_call, args) => args }),
  )
  const host = await openHost(t, { tools, before: (app) => app.addSchema(Size) })
  const agent = await host.agent()
  const box = { inner: { cm: 1 }, outer: { cm: 2 } }
  t.same(await agent.call('thing_check', box), box)
  t.match(await agent.call('thing_check', { ...box, outer: { cm: 'wide' } }), {
    error: { message: 'outer.cm' },
  })
  t.notMatch(JSON.stringify(await agent.tools()), '$id')
  t.same(Object.keys(host.app.getSchemas()), ['Size'])

  const input = Type.Object({ size: Type.Ref('Size') })
  await t.rejects(
    openHost(t, { tools: [readTool({ input })] }),
    /thing_get.*"input.size" is a reference; put the schema itself/,
  )
})

t.test('behind a proxy that rewrites the path, it still speaks of its public URL', async (t) => {
  const port = await freePort()
  const url = `http://127.0.0.1:${port}/ops/mcp`
  const { origin } = await openHost(t, { options: { url, path: '/mcp' } })
  const proxy = createServer((incoming, outgoing) => {
    const { method, headers, url: path = '' } = incoming
    const onward = request(
      origin + path.replace(/^\/ops/, ''),
      { method, headers: { ...headers, host: 'internal' } },
      (answer) => answer.pipe(outgoing.writeHead(Number(answer.statusCode), answer.headers)),
    )
    incoming.pipe(onward)
  })
  await once(proxy.listen(port, '127.0.0.1'), 'listening')
  t.teardown(() => proxy.close().closeAllConnections())

  const [, metadataUrl] =
    /resource_metadata="(.*?)"/.exec(
      (await send(url, '', 'POST', PING)).headers.get('www-authenticate') ?? '',
    ) ?? []
  t.equal((await send(metadataUrl, '')).body.resource, url)
  t.same(await (await agentAt(t, url, await tokenWith({ aud: url }))).call('thing_get'), {})
})

t.test('two apps in one process keep their own tools, limits and audit, and share the metrics', async (t) => {
  const before = (app: FastifyInstance) =>
    app.register(metrics.default, { defaultMetrics: { enabled: false }, routeMetrics: { enabled: false } })
  const first = await openHost(t, { before, options: { limits: { reads_per_minute: 3 } } })
  const second = await openHost(t, { before, tools: [readTool({ name: 'thing_other' })] })
  const [one, two] = [await first.agent(), await second.agent()]

  t.same(await one.call('thing_get'), {})
  t.match(await one.call('thing_get'), { error: { kind: 'rate_limited' } })
  t.same(await two.call('thing_other'), {})
  t.same(
    second.rows.flatMap(({ tool }) => tool ?? []),
    ['thing_other'],
  )
  t.match((await send(`${first.origin}/metrics`, '')).text, /tool="thing_get".*tool="thing_other"/s)
})

t.test(
  'a host that is busy at its start boots with a warning, and serves once it has recovered',
  async (t) => {
    const busy = await openHost(t, {
      before: (app) =>
        app.register(underPressure, { healthCheck: async () => false, healthCheckInterval: 60_000 }),
    })
    t.match(busy.logs.join(), /HTTP 503.*too busy/)
    t.match(await send(busy.mcpUrl, '', 'POST', PING), {
      status: 503,
      body: { error: { data: { code: 'OVERLOADED' } } },
    })

    let isLimited = true
    const limited = await openHost(t, {
      before: (app) =>
        app.addHook('onRequest', async (_request, reply) => (isLimited ? reply.code(429).send() : undefined)),
    })
    isLimited = false
    t.match(limited.logs.join(), /HTTP 429.*too busy/)
    t.same(await (await limited.agent()).call('thing_get'), {})
  },
)

const SECRETS = {
  async: async (request: FastifyRequest) => (request.headers.host ? SIGNING_KEY : 'no such site'),
  callback: (_request: unknown, _token: unknown, done: Function) =>
    void setImmediate(() => done(null, SIGNING_KEY)),
}
for (const [kind, secret] of Object.entries(SECRETS)) {
  t.test(
    `a host whose JWT secret is a ${kind} function takes its own tokens and the provider's`,
    async (t) => {
      const { issuer, issue } = await startStandIn(t)
      const { mcpUrl } = await openHost(t, { jwt: { secret }, options: { issuer } })
      const tokens = [
        await tokenWith({ iss: issuer }),
        await issue({ aud: PUBLIC_URL, sub: 'ann' }),
        await tokenWith({ iss: issuer }, 'another key than that of the host'),
        await (await startStandIn(t)).issue({ iss: issuer, aud: PUBLIC_URL, sub: 'ann' }),
      ]
      const answers = await Promise.all(tokens.map((token) => send(mcpUrl, token, 'POST', PING)))
      t.same(
        answers.map(({ status }) => status),
        [200, 200, 401, 401],
      )
    },
  )
}

t.test("an open console does not use up the host's own rate limit", async (t) => {
  const app = Fastify()
  t.teardown(() => app.close())
  await app.register(fastifyJwt, { secret: SIGNING_KEY }).register(fastifyRateLimit, { max: 2 })
  await app.register(opsMcp, OPTIONS)
  await app.register(governance, { prefix: '/api/mcp', authorize: () => undefined })
  await app.register(opsConsole, { prefix: '/console', api: '/api/mcp', authorize: () => undefined })
  app.get('/own', async () => 'own')
  const urls = ['/console', '/console/console.js', '/api/mcp/overview', '/own', '/own', '/own']
  const statuses = []
  for (const url of urls) statuses.push((await app.inject(url)).statusCode)
  t.same(statuses, [401, 401, 401, 200, 200, 429])
})

t.test("the suite's routes stay out of the host's API documentation", async (t) => {
  const { app } = await openHost(t, {
    before: (host) => host.register(fastifySwagger, { openapi: {} }),
    async after(host) {
      await host.register(governance, { prefix: '/api/mcp', authorize: () => undefined })
      await host.register(opsConsole, { prefix: '/console', api: '/api/mcp', authorize: () => undefined })
      host.get('/own', async () => 'own')
    },
  })
  t.same(Object.keys(app.swagger().paths ?? {}), ['/own'])
})

for (const ignoreTrailingSlash of [false, true]) {
  t.test(`a final slash makes no difference, with ignoreTrailingSlash ${ignoreTrailingSlash}`, async (t) => {
    const app = await bareHost(t, { routerOptions: { ignoreTrailingSlash } })
    await app.register(opsMcp, OPTIONS)
    await app.register(things)
    const origin = await listen(app)
    for (const path of ['/mcp', '/mcp/thing']) {
      t.same(await (await agentAt(t, `${origin}${path}/`)).call('thing_get'), {})
      const { body } = await send(`${origin}/.well-known/oauth-protected-resource${path}/`, '')
      t.equal(body.resource, new URL(path, PUBLIC_URL).href)
    }
  })
}
