import t, { type Test } from 'tap'
import Type from 'typebox'
import type { OpsMcpOptions } from '../../index.js'
import { challengeIn, rpc } from '../mcp/wire.js'
import { send } from '../support/company.js'
import { openHost, PUBLIC_URL, readTool, tokenWith } from '../support/host.js'
import { startStandIn } from './stand-in.js'

const APP_ID = '6e74172b-be56-4843-9ff4-e66a39bb12e3'
const ANN = { userId: 'ann', tenant: 'default', roles: ['staff'], scopes: ['thing:read'], clientId: 'desk' }

/** The issuer's path and the access token of each provider, as its documentation shows them. */
const PROVIDERS = {
  okta: {
    path: '/oauth2/default',
    token: { sub: 'ann@example.test', uid: 'ann', cid: 'desk', scp: ['thing:read'], groups: ['staff'] },
    mend: 'In Okta, make it the audience of the custom authorization server.',
  },
  keycloak: {
    path: '/realms/ops',
    token: { sub: 'ann', azp: 'desk', scope: 'thing:read', realm_access: { roles: ['staff'] } },
    mend: 'In Keycloak, add an Audience mapper to each client scope',
  },
  entra: {
    path: '/0b1c2d3e-0000-4000-8000-4f5a6b7c8d9e/v2.0',
    token: { aud: APP_ID, sub: 'pairwise', oid: 'ann', azp: 'desk', scp: 'thing:read', roles: ['staff'] },
    mend: 'In Entra ID, set requestedAccessTokenVersion to 2',
  },
  auth0: {
    path: '/',
    token: {
      aud: [PUBLIC_URL, 'https://login.example.test/userinfo'],
      sub: 'ann',
      azp: 'desk',
      scope: 'thing:read',
      'https://admin.example.test/roles': ['staff'],
    },
    mend: 'turn on the Resource Parameter Compatibility Profile.',
  },
}
type Provider = keyof typeof PROVIDERS

const Texts = Type.Array(Type.String())
const [userId, tenant, clientId] = [Type.String(), Type.String(), Type.String()]
const whoAmI = readTool({
  output: Type.Object({ userId, tenant, roles: Texts, scopes: Texts, clientId }),
  run: ({ principal }) => principal,
})

async function hostFor(t: Test, provider: Provider, more?: Partial<OpsMcpOptions>) {
  const { issuer, issue } = await startStandIn(t, PROVIDERS[provider].path)
  const audience = provider === 'entra' ? APP_ID : undefined
  const host = await openHost(t, {
    tools: [whoAmI],
    options: { provider, issuer, audience, store: 'memory', ...more },
  })
  async function call(claims?: Record<string, unknown>, url = host.mcpUrl) {
    const token = await issue({ aud: PUBLIC_URL, ...PROVIDERS[provider].token, ...claims })
    const answer = await rpc(url, 'tools/call', { name: 'thing_get' }, { token })
    return { ...answer, principal: answer.body.result?.structuredContent }
  }
  const warnings = () => host.logs.filter((line) => JSON.parse(line).level >= 40).join()
  return { ...host, call, warnings }
}

for (const provider of Object.keys(PROVIDERS) as Provider[]) {
  t.test(`${provider}: a token gives the principal, and one without an audience the fix`, async (t) => {
    const { call, warnings } = await hostFor(t, provider)
    t.strictSame((await call()).principal, ANN)
    t.equal(warnings(), '')

    t.equal((await call({ aud: undefined })).status, 401)
    t.ok(warnings().includes(PROVIDERS[provider].mend), warnings())
  })
}

t.test('a named claim overrides the preset, and the rest of the preset stays', async (t) => {
  const { call } = await hostFor(t, 'okta', { claims: { roles: 'duties', tenant: 'site', user: undefined } })
  const { principal } = await call({ duties: ['staff', 'lead'], site: 'us' })
  t.strictSame(principal, { ...ANN, roles: ['staff', 'lead'], tenant: 'us' })
})

t.test("okta: a service's own token, which has no uid, is refused", async (t) => {
  const { call, warnings } = await hostFor(t, 'okta')
  t.equal((await call({ sub: 'desk', uid: undefined })).status, 401)
  t.match(warnings(), 'no usable user claim')
})

t.test('auth0: an opaque token is answered with the fix', async (t) => {
  const { mcpUrl } = await hostFor(t, 'auth0')
  const { status, headers } = await rpc(mcpUrl, 'tools/list', {}, { token: 'opaque' })
  t.equal(status, 401)
  t.ok(challengeIn(headers).error_description.endsWith(PROVIDERS.auth0.mend))
})

t.test('entra: metadata and challenges name each scope under the resource that was called', async (t) => {
  const { call, origin } = await hostFor(t, 'entra')
  for (const profile of ['', '/thing']) {
    const [url, scope] = [`${origin}/mcp${profile}`, `${PUBLIC_URL}${profile}/thing:read`]
    const { body } = await send(`${origin}/.well-known/oauth-protected-resource/mcp${profile}`, '')
    t.strictSame([body.resource, body.scopes_supported], [PUBLIC_URL + profile, [scope]])
    t.equal(challengeIn((await rpc(url, 'tools/list')).headers).scope, scope)

    const { status, headers } = await call({ scp: 'profile other:read' }, url)
    t.equal(status, 403)
    t.equal(challengeIn(headers).scope, `profile ${PUBLIC_URL}${profile}/other:read ${scope}`)
  }
})

t.test(
  'entra: a starting scope that is qualified already, or is one of OpenID, stays as it is',
  async (t) => {
    const startingScopes = ['offline_access', 'api://ops/all', 'thing:read']
    const { mcpUrl } = await hostFor(t, 'entra', { startingScopes })
    const { scope } = challengeIn((await rpc(mcpUrl, 'tools/list')).headers)
    t.equal(scope, `offline_access api://ops/all ${PUBLIC_URL}/thing:read`)
  },
)

t.test('a step-up repeats a wide scope, and not the narrow ones that only we know', async (t) => {
  const { mcpUrl } = await openHost(t, { options: { impliedScopes: { others: ['other:read'] } } })
  const token = await tokenWith({ scope: 'others' })
  const { headers } = await rpc(mcpUrl, 'tools/call', { name: 'thing_get' }, { token })
  t.equal(challengeIn(headers).scope, 'others thing:read')
})

t.test("options that a provider's tokens could never satisfy stop the boot", async (t) => {
  const boot = (provider: any) => openHost(t, { options: { provider } })
  await t.rejects(boot('entra'), /for the provider entra, set "audience"/)
  await t.rejects(boot('auth0'), /for the provider auth0, end "issuer" with a slash/)
  await t.rejects(boot('azure'), /"provider" must be one of okta, keycloak, entra, auth0/)
})
