import { createServer } from 'node:http'
import { once } from 'node:events'
import { inspect } from 'node:util'
import {
  createRemoteJWKSet,
  exportJWK,
  exportSPKI,
  generateKeyPair,
  SignJWT,
  UnsecuredJWT,
  decodeJwt,
} from 'jose'
import t from 'tap'
import Type from 'typebox'
import { challengeIn, rpc } from '../mcp/wire.js'
import { ISSUER, openHost, PUBLIC_URL, readTool, tokenWith } from '../support/host.js'

const METADATA = 'https://admin.example.test/.well-known/oauth-protected-resource/mcp'
const Texts = Type.Array(Type.String())
let seen: unknown
const whoAmI = readTool({
  output: Type.Object({
    userId: Type.String(),
    tenant: Type.String(),
    roles: Texts,
    scopes: Texts,
    clientId: Type.String(),
  }),
  run: (call) => (seen = call).principal,
})
const tools = [whoAmI]
const ANN = { userId: 'ann', tenant: 'us', roles: ['staff'], scopes: ['thing:read'], clientId: 'desk' }

const list = (url: string, token?: string) => rpc(url, 'tools/list', {}, { token })

// The host's own settings are as lax as they can be, and none of that may reach the endpoint.
const host = await openHost(t, {
  tools,
  jwt: { verify: { allowedAud: 'admin', ignoreExpiration: true }, formatUser: () => ({ sub: 'root' }) },
})

t.test('a request without a token is told where to sign in, and for what', async (t) => {
  const { status, headers, body } = await list(host.mcpUrl)
  t.equal(status, 401)
  t.strictSame(challengeIn(headers), { scope: 'thing:read', resource_metadata: METADATA })
  t.equal(body.error.data.code, 'TOKEN_MISSING')
})

t.test('a token with a wrong or missing audience, issuer, expiry or subject gets 401', async (t) => {
  const now = Math.floor(Date.now() / 1000)
  const faults = [
    ...[
      'admin',
      `${PUBLIC_URL}/`,
      `${PUBLIC_URL}x`,
      'https://adminXexample.test/mcp',
      '',
      [],
      ['admin'],
      null,
      undefined,
    ].map((aud) => ({ aud })),
    ...['https://other.example.test', `${ISSUER}/`, [ISSUER, 'other'], null, undefined].map((iss) => ({
      iss,
    })),
    ...[now - 5, 0, String(now + 600), null, undefined].map((exp) => ({ exp })),
    ...['', {}, null, undefined].map((sub) => ({ sub })),
    { nbf: now + 600 },
  ]
  for (const fault of faults) {
    const { status, headers } = await list(host.mcpUrl, await tokenWith(fault))
    const { error, resource_metadata } = challengeIn(headers)
    t.strictSame([status, error, resource_metadata], [401, 'invalid_token', METADATA], inspect(fault))
  }
})

t.test('a token signed with another key, or not signed, gets 401', async (t) => {
  const unsigned = new UnsecuredJWT(decodeJwt(await tokenWith())).encode()
  for (const token of [await tokenWith({}, 'a key that the host has never heard of'), unsigned, 'a.b.c']) {
    t.equal((await list(host.mcpUrl, token)).status, 401)
  }
})

t.test('the principal comes from the token, not from what the client calls itself', async (t) => {
  t.strictSame(await (await host.agent()).call('thing_get'), ANN)
})

t.test("a tool's code can neither read the token nor change the principal", async (t) => {
  const token = await tokenWith()
  await rpc(host.mcpUrl, 'tools/call', { name: 'thing_get' }, { token })
  t.notOk(inspect(seen, { depth: null, showHidden: true }).includes(token))
  t.throws(() => (seen as any).principal.roles.push('admin'), TypeError)
})

t.test('Okta: scp and aud may be arrays', async (t) => {
  const claims = {
    scope: undefined,
    scp: ['thing:read'],
    aud: ['other', PUBLIC_URL],
    client_id: undefined,
    cid: 'desk',
  }
  t.strictSame(await (await host.agent(claims)).call('thing_get'), ANN)
})

t.test('Keycloak: roles may be nested, and the log says how to fix a missing audience', async (t) => {
  const { agent, mcpUrl, logs } = await openHost(t, {
    tools,
    options: { claims: { roles: ['realm_access', 'roles'] } },
  })
  const claims = { roles: ['ignored'], realm_access: { roles: ['staff'] }, client_id: undefined, azp: 'desk' }
  t.strictSame(await (await agent(claims)).call('thing_get'), ANN)

  t.equal((await list(mcpUrl, await tokenWith({ ...claims, aud: undefined }))).status, 401)
  t.match(logs.filter((line) => JSON.parse(line).level >= 40).join(), 'add an audience mapper')
})

t.test('Entra ID: scp is a string and the audience a GUID, while the resource stays the URL', async (t) => {
  const audience = '6e74172b-be56-4843-9ff4-e66a39bb12e3'
  const { agent, mcpUrl, origin } = await openHost(t, {
    tools,
    options: { audience, claims: { user: 'oid', tenant: 'tid' } },
  })
  const claims = {
    aud: audience,
    sub: 'pairwise',
    oid: 'ann',
    tid: 'us',
    scope: undefined,
    scp: 'thing:read profile',
  }
  t.strictSame(await (await agent(claims)).call('thing_get'), { ...ANN, scopes: ['thing:read', 'profile'] })

  t.equal((await list(mcpUrl, await tokenWith({ ...claims, aud: PUBLIC_URL }))).status, 401)
  t.equal(
    (await list(mcpUrl, await tokenWith({ ...claims, tid: undefined }))).status,
    401,
    'a named claim is required',
  )
  t.has(await (await fetch(`${origin}/.well-known/oauth-protected-resource`)).json(), {
    resource: PUBLIC_URL,
  })
})

t.test('Auth0: the issuer ends in a slash, claims are URLs, and an opaque token is explained', async (t) => {
  const [issuer, roles] = [`${ISSUER}/`, 'https://example.test/claims.roles']
  const { agent, mcpUrl } = await openHost(t, { tools, options: { issuer, claims: { roles } } })
  t.strictSame(
    await (await agent({ iss: issuer, roles: undefined, [roles]: ['staff'] })).call('thing_get'),
    ANN,
  )

  for (const opaque of ['v2.local.opaque', 'eyJhbGciOiJkaXIifQ..aXY.Y2lwaGVy.dGFn']) {
    const { status, headers } = await list(mcpUrl, opaque)
    t.equal(status, 401)
    t.match(
      challengeIn(headers).error_description,
      `not a JWT. Ask the provider for one with the audience ${PUBLIC_URL}`,
    )
  }
})

t.test('a wide scope implies narrow ones, by configuration', async (t) => {
  const { agent } = await openHost(t, { tools, options: { impliedScopes: { things: ['thing:read'] } } })
  t.strictSame((await (await agent({ scope: 'things' })).call('thing_get')).scopes, ['things', 'thing:read'])
})

t.test('an unreachable key set is a 503, and an unknown key a 401', async (t) => {
  const { privateKey, publicKey } = await generateKeyPair('ES256')
  const keys = JSON.stringify({ keys: [{ ...(await exportJWK(publicKey)), kid: 'current' }] })
  let state = 'broken'
  const provider = createServer((request, response) => {
    if (state === 'broken') request.destroy()
    else if (state !== 'silent') response.writeHead(state === 'up' ? 200 : 502).end(keys)
  }).listen(0, '127.0.0.1')
  await once(provider, 'listening')
  t.teardown(() => provider.close().closeAllConnections())

  const keysUrl = new URL(`http://127.0.0.1:${(provider.address() as any).port}`)
  const secret = async (_request: unknown, { header }: any) =>
    exportSPKI(await createRemoteJWKSet(keysUrl, { timeoutDuration: state === 'silent' ? 20 : 5000 })(header))
  const { mcpUrl } = await openHost(t, { jwt: { secret: { public: secret }, decode: { complete: true } } })
  const claims = decodeJwt(await tokenWith())
  const signed = (kid: string) =>
    new SignJWT(claims).setProtectedHeader({ alg: 'ES256', kid }).sign(privateKey)

  for (state of ['broken', 'failing', 'silent']) {
    const { status, headers, body } = await list(mcpUrl, await signed('current'))
    t.strictSame(
      [status, headers.get('www-authenticate'), body.error.data.code],
      [503, null, 'KEYS_UNAVAILABLE'],
      state,
    )
  }
  state = 'up'
  t.equal((await list(mcpUrl, await signed('current'))).status, 200)
  t.equal((await list(mcpUrl, await signed('retired'))).status, 401)
})

t.test('failed sign-ins are limited by address, and never hold up a good token', async (t) => {
  const { mcpUrl, rows } = await openHost(t, { options: { limits: { failed_sign_ins_per_minute: 2 } } })
  const answers = []
  for (let count = 0; count < 4; count++) answers.push(await list(mcpUrl, 'guess'))
  t.strictSame(
    answers.map(({ status }) => status),
    [401, 401, 429, 429],
  )
  t.ok(Number(answers[2].headers.get('retry-after')) > 0)
  t.equal(rows.length, 2, 'a stranger cannot flood the audit')
  t.equal((await list(mcpUrl, await tokenWith())).status, 200)
})
