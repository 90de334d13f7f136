import { text } from 'node:stream/consumers'
import { JSONRPCMessageSchema } from '@modelcontextprotocol/sdk/types.js'
import t from 'tap'
import { request } from 'undici'
import Type from 'typebox'
import { ISSUER, openHost, PUBLIC_URL, readTool, tokenWith } from '../support/host.js'
import { ERAS, post, rpc } from './wire.js'

const LISTED = 'https://inspector.example.test'
const ran: string[] = []
const tool = (name: string) =>
  readTool({
    name,
    output: Type.Object({ name: Type.String() }),
    run: () => (ran.push(name), { name }),
  })

const { origin, mcpUrl, rows } = await openHost(t, {
  options: { allowedOrigins: [LISTED] },
  tools: [tool('thing_get'), tool('thing_other')],
  jwt: { cookie: { cookieName: 'login', signed: false } },
  async before(app) {
    await app.register(import('@fastify/cookie'))
    await app.register(import('@fastify/cors'), { origin: true, credentials: true })
    await app.register(import('@fastify/formbody'))
    app.setErrorHandler((_error, _request, reply) => reply.code(500).type('text/html').send('<h1>Oops</h1>'))
    app.addHook('onRequest', async (_request, reply) => {
      reply.setCookie('visitor', '1').header('x-frame-options', 'DENY')
    })
  },
})
const token = await tokenWith()
const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'thing_get' } }

t.beforeEach(() => void (ran.length = rows.length = 0))

t.test(
  'the metadata is public at both addresses, and names the configured URL whatever the Host',
  async (t) => {
    for (const path of [
      '/.well-known/oauth-protected-resource/mcp',
      '/.well-known/oauth-protected-resource',
    ]) {
      const headers = { host: 'other.example.test', origin: 'https://anyone.example.test' }
      const response = await request(origin + path, { headers })
      t.strictSame(await response.body.json(), {
        resource: PUBLIC_URL,
        authorization_servers: [ISSUER],
        scopes_supported: ['thing:read'],
        bearer_methods_supported: ['header'],
      })
      t.equal(response.headers['access-control-allow-origin'], '*')

      const preflight = await fetch(origin + path, { method: 'OPTIONS', headers: { origin: headers.origin } })
      t.strictSame([preflight.status, preflight.headers.get('access-control-allow-headers')], [204, '*'])
    }
  },
)

t.test('each 2025 version is served without a session', async (t) => {
  for (const protocolVersion of ['2025-03-26', '2025-06-18', '2025-11-25']) {
    const params = { protocolVersion, capabilities: {}, clientInfo: { name: 'old', version: '1' } }
    const opened = await post(mcpUrl, JSON.stringify({ ...call, method: 'initialize', params }), { token })
    t.equal(opened.body.result.protocolVersion, protocolVersion)
    t.equal(opened.headers.get('mcp-session-id'), null)

    const headers = { 'mcp-protocol-version': protocolVersion }
    const notice = JSON.stringify({ jsonrpc: '2.0', method: 'notifications/initialized' })
    t.equal((await post(mcpUrl, notice, { token, headers })).status, 202)
    const { body } = await post(mcpUrl, JSON.stringify(call), { token, headers })
    t.strictSame(body.result.structuredContent, { name: 'thing_get' })
  }
})

for (const era of ERAS) {
  t.test(`a ${era} client that accepts only JSON is served JSON, with the host's headers`, async (t) => {
    for (const accept of ['application/json', '*/*']) {
      const { status, headers } = await rpc(mcpUrl, 'tools/list', {}, { token, era, headers: { accept } })
      t.equal(status, 200)
      t.match(headers.get('content-type'), /^application\/json/)
      t.equal(headers.get('x-frame-options'), 'DENY')
      t.equal(headers.get('cache-control'), 'no-store')
    }
  })

  t.test(`a ${era} call whose arguments are null runs as one without any`, async (t) => {
    await rpc(mcpUrl, 'tools/call', { name: 'thing_get', arguments: null }, { token, era })
    t.strictSame(ran, ['thing_get'])
  })

  t.test(`false Mcp-* headers on a ${era} call neither choose the tool nor fool the audit`, async (t) => {
    const lies = [{ 'mcp-name': 'thing_other' }, { 'mcp-method': 'ping' }]
    for (const headers of lies) await rpc(mcpUrl, 'tools/call', call.params, { token, era, headers })
    t.strictSame(ran, era === '2026' ? [] : ['thing_get', 'thing_get'])
    t.strictSame(
      rows.map(({ tool, result }) => [tool, result]),
      lies.map(() => ['thing_get', era === '2026' ? 'invalid_argument' : 'ok']),
    )
  })
}

t.test('GET, DELETE and the like get 405, whatever their body and without a token', async (t) => {
  for (const method of ['GET', 'HEAD', 'DELETE', 'PUT', 'PATCH'] as const) {
    const headers = { 'content-type': 'application/json', accept: 'text/event-stream' }
    const response = await request(mcpUrl, { method, headers, body: method === 'HEAD' ? null : '{broken' })
    await response.body.dump()
    t.strictSame([response.statusCode, response.headers.allow], [405, 'POST'], method)
  }
})

t.test('a trailing slash is served, not redirected', async (t) => {
  t.equal((await post(`${mcpUrl}/`, JSON.stringify(call), { token })).status, 200)
})

t.test('an origin that is not listed gets 403, though the host allows every origin', async (t) => {
  for (const from of ['https://other.example.test', `${LISTED}.example.test`, 'null', '']) {
    const { status, headers } = await post(mcpUrl, JSON.stringify(call), { token, headers: { origin: from } })
    t.strictSame([status, headers.get('access-control-allow-origin')], [403, null], from)
    const preflight = await fetch(mcpUrl, { method: 'OPTIONS', headers: { origin: from } })
    t.equal(preflight.status, 403)
  }
  t.strictSame(ran, [])
})

t.test('a listed origin gets a preflight, and can read the challenge', async (t) => {
  const asked = 'authorization, content-type, mcp-protocol-version, mcp-method'
  const preflight = await fetch(mcpUrl, {
    method: 'OPTIONS',
    headers: {
      origin: LISTED,
      'access-control-request-method': 'POST',
      'access-control-request-headers': asked,
    },
  })
  t.equal(preflight.status, 204)
  t.has(Object.fromEntries(preflight.headers), {
    'access-control-allow-origin': LISTED,
    'access-control-allow-headers': asked,
    vary: 'Origin',
  })
  t.match(preflight.headers.get('access-control-allow-methods'), 'POST')
  t.equal(preflight.headers.get('access-control-allow-credentials'), null)

  const { status, headers } = await post(mcpUrl, JSON.stringify(call), { headers: { origin: LISTED } })
  t.strictSame([status, headers.get('access-control-allow-origin')], [401, LISTED])
  t.match(headers.get('access-control-expose-headers'), 'WWW-Authenticate')
})

t.test('a token counts in the Authorization header alone, and no cookie is set', async (t) => {
  const body = JSON.stringify(call)
  const answers = [
    await post(mcpUrl, body, { headers: { cookie: `login=${token}` } }),
    await post(`${mcpUrl}?access_token=${token}`, body),
    await post(mcpUrl, body, { headers: { authorization: `Basic ${token}` } }),
    await post(mcpUrl, body, { headers: { authorization: `bearer ${token}` } }),
  ]
  t.strictSame(
    answers.map(({ status }) => status),
    [401, 401, 401, 200],
  )
  t.strictSame(
    answers.flatMap(({ headers }) => headers.getSetCookie()),
    [],
  )
})

const nested = (levels: number) => '['.repeat(levels) + ']'.repeat(levels)
const callWith = (value: string) => JSON.stringify(call).replace('"name"', `"_meta":{"x":${value}},"name"`)
const paddedTo = (bytes: number) => JSON.stringify(call).padEnd(bytes)

t.test("a bad body gets a JSON-RPC error in place of the host's page, and one audit row", async (t) => {
  const json = 'application/json'
  const cases: [body: string, type: string, status: number, rpcCode: number, code: string][] = [
    ['{"jsonrpc":', json, 400, -32700, 'MALFORMED_JSON'],
    ['', json, 400, -32700, 'MALFORMED_JSON'],
    [callWith('{"__proto__":{}}'), json, 400, -32700, 'MALFORMED_JSON'],
    ['"ping"', json, 400, -32600, 'INVALID_REQUEST'],
    ['null', json, 400, -32600, 'INVALID_REQUEST'],
    [JSON.stringify([call, call]), json, 400, -32600, 'BATCH_REFUSED'],
    ['[]', json, 400, -32600, 'BATCH_REFUSED'],
    [callWith(nested(30)), json, 400, -32600, 'TOO_DEEP'],
    [callWith(nested(100_000)), json, 400, -32600, 'TOO_DEEP'],
    [paddedTo(256 * 1024 + 1), json, 413, -32000, 'BODY_TOO_LARGE'],
    [JSON.stringify(call), 'text/plain', 415, -32000, 'WRONG_CONTENT_TYPE'],
    ['a=1', 'application/x-www-form-urlencoded', 415, -32000, 'WRONG_CONTENT_TYPE'],
    [JSON.stringify(call), 'nonsense', 415, -32000, 'WRONG_CONTENT_TYPE'],
  ]
  for (const [sent, type, status, rpcCode, code] of cases) {
    const answer = await post(mcpUrl, sent, { token, headers: { 'content-type': type } })
    const error = { code: rpcCode, data: { kind: 'invalid_argument', code } }
    t.has(answer, { status, body: { jsonrpc: '2.0', error } }, code)
  }
  t.strictSame(ran, [])
  t.strictSame(
    rows.map(({ user_id, error_code }) => [user_id, error_code]),
    cases.map(([, , , , code]) => ['ann', code]),
  )
})

t.test('a body of just 256 KiB or 32 levels is served, and so is one that names its charset', async (t) => {
  const headers = { 'content-type': 'application/json; charset=utf-8' }
  for (const body of [paddedTo(256 * 1024), callWith(nested(29))])
    await post(mcpUrl, body, { token, headers })
  t.strictSame(ran, ['thing_get', 'thing_get'])
})

t.test('a body without a content type, or a request without a body, is refused as bad input', async (t) => {
  for (const [body, status] of [
    [JSON.stringify(call), 415],
    [null, 400],
  ] as const) {
    const response = await request(mcpUrl, {
      method: 'POST',
      body,
      headers: { authorization: `Bearer ${token}` },
    })
    t.equal(response.statusCode, status)
    t.equal(JSON.parse(await text(response.body)).error.data.kind, 'invalid_argument')
  }
})

t.test('what the SDK refuses by itself is audited as a refusal', async (t) => {
  const messages = [
    { ...call, jsonrpc: '1.0' },
    { ...call, id: null },
    { ...call, method: 'tools/nonsense' },
    { ...call, params: {} },
    { ...call, params: { name: 'thing_get', arguments: ['a'] } },
  ]
  for (const message of messages) {
    const { body } = await post(mcpUrl, JSON.stringify(message), { token })
    t.type(body.error?.code, 'number')
  }
  t.strictSame(ran, [])
  t.strictSame(
    rows.map(({ result }) => result),
    messages.map(() => 'invalid_argument'),
  )
})

t.test('a call sent as a notification does not run', async (t) => {
  await post(mcpUrl, JSON.stringify({ ...call, id: undefined }), { token })
  t.strictSame(ran, [])
})

t.test('an error that answers no request has no id, as the 1.x client refuses a null one', async (t) => {
  const answers = [
    await post(mcpUrl, JSON.stringify(call)),
    await post(mcpUrl, '{', { token }),
    await post(mcpUrl, '[]', { token }),
    await post(mcpUrl, JSON.stringify({ ...call, id: null }), { token }),
  ]
  for (const { body } of answers)
    t.strictSame(JSONRPCMessageSchema.parse(body), { jsonrpc: '2.0', error: body.error })
})
