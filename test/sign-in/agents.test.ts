// An unattended agent, with tokens by client credentials from an outside issuer or from the sign-in plugin.
import { once } from 'node:events'
import {
  Client,
  ClientCredentialsProvider,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client'
import rateLimit from '@fastify/rate-limit'
import Fastify from 'fastify'
import { decodeJwt, exportJWK, generateKeyPair } from 'jose'
import { Provider } from 'oidc-provider'
import t, { type Test } from 'tap'
import opsMcp, { defineDomain, governance, type AuditRow } from '../../index.js'
import signIn, { type User } from '../../plugins/sign-in/index.js'
import { openPlainShop, plainShop, refund } from '../operations/plain-shop.js'
import { answerOf } from '../support/agent.js'
import { CARD } from '../support/host.js'
import { freePort } from '../support/ports.js'
import { oauthClient, SECRET } from './host.js'

const BOT = { client_id: 'bot', client_secret: 'the secret with which the bot gets its tokens' }
const SCOPE = 'thing:refund'
const policy = {
  pay_back: {
    rules: [
      { roles: ['staff'], currency: 'USD', per_call: '100.00' },
      { roles: ['agent:bot'], currency: 'USD', per_call: '20.00' },
    ],
    two_approvers_above: { USD: '500.00' },
  },
}

/** Its tokens have the client as their subject, and no roles. */
async function startIssuer(t: Test) {
  const port = await freePort()
  const issuer = `http://127.0.0.1:${port}`
  const { privateKey } = await generateKeyPair('ES256', { extractable: true })
  const provider = new Provider(issuer, {
    jwks: { keys: [await exportJWK(privateKey)] },
    clients: [
      {
        ...BOT,
        grant_types: ['client_credentials'],
        response_types: [],
        id_token_signed_response_alg: 'ES256',
      },
    ],
    ttl: { ClientCredentials: 300 },
    features: {
      devInteractions: { enabled: false },
      clientCredentials: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: (_ctx, audience) => ({
          audience,
          scope: SCOPE,
          accessTokenFormat: 'jwt',
          jwt: { sign: { alg: 'ES256' } },
        }),
      },
    },
  })
  const server = provider.listen(port, '127.0.0.1')
  t.teardown(() => server.close().closeAllConnections())
  await once(server, 'listening')
  return { issuer, jwksUri: `${issuer}/jwks`, agents: { bot: { owner: 'maria', roles: ['staff'] } } }
}

async function openHost(t: Test, outside?: Awaited<ReturnType<typeof startIssuer>>, core = {}) {
  const port = await freePort()
  const origin = `http://127.0.0.1:${port}`
  const { shop, tool } = plainShop()
  shop.tenant = ''
  const users = new Map<string, User>([
    ['svc-7', { roles: ['staff'] }],
    ['maria', { roles: ['boss'] }],
    ['bob', { roles: ['boss'] }],
    ['cy', { roles: ['boss'] }],
  ])
  const rows: AuditRow[] = []
  const app = Fastify({ forceCloseConnections: true })
  t.teardown(() => app.close())
  await app.register(rateLimit, { global: false })
  const identity = outside ?? { issuer: origin, agents: { bot: { owner: 'maria', user: 'svc-7' } } }
  const auditSinks = [(row: AuditRow) => rows.push(row)]
  await app.register(opsMcp, {
    url: `${origin}/mcp`,
    secret: SECRET,
    store: 'memory',
    policy,
    auditSinks,
    ...identity,
    ...core,
  })
  if (!outside) {
    await app.register(signIn, {
      loginUrl: '/login',
      userId: () => undefined,
      findUser: (id) => users.get(id),
      agents: [{ ...BOT, scopes: [SCOPE] }],
    })
  }
  await app.register(defineDomain({ card: CARD, tools: () => [tool] }))
  await app.register(governance, {
    roles: { platform: ['root'] },
    authorize: ({ headers }) => ({
      principal: {
        userId: String(headers.user),
        tenant: headers.tenant as string,
        roles: ['boss', 'root'],
        scopes: [SCOPE],
        clientId: 'ui',
      },
    }),
  })
  await app.listen({ port, host: '127.0.0.1' })

  async function connect() {
    const authProvider = new ClientCredentialsProvider({
      clientId: BOT.client_id,
      clientSecret: BOT.client_secret,
      scope: SCOPE,
      expectedIssuer: identity.issuer,
    })
    const client = new Client({ name: 'bot', version: '1.0.0' })
    await client.connect(new StreamableHTTPClientTransport(new URL(`${origin}/mcp`), { authProvider }))
    t.teardown(() => client.close())
    const call = async (args: object) =>
      answerOf(await client.callTool({ name: 'pay_back', arguments: { ...args } }))
    return async (amount: string) =>
      call({ ...refund(amount), confirm_token: (await call(refund(amount))).confirm_token })
  }
  async function as(user: string, path: string, body?: object, tenant = '') {
    const answer = (
      await app.inject({ method: body ? 'POST' : 'GET', url: path, body, headers: { user, tenant } })
    ).json()
    return { ...answer, verdict: answer.error?.code ?? answer.status }
  }
  return { ...oauthClient(origin), shop, users, rows, connect, as, account: outside ? 'bot' : 'svc-7' }
}

for (const issuer of ['an outside issuer', 'the sign-in plugin']) {
  t.test(`with ${issuer}`, async (t) => {
    const { shop, rows, connect, as, account } = await openHost(
      t,
      issuer.includes('outside') ? await startIssuer(t) : undefined,
    )
    const pay = await connect()

    const small = await pay('20.00')
    t.equal(small.status, 'done', 'within its own limit, nobody is asked')
    const request = await pay('30.00')
    t.equal(request.status, 'pending_approval', "the limit of its role's people does not apply")

    const path = `/operations/${request.operation_id}`
    t.match(await as('maria', path), {
      user_id: account,
      owner: 'maria',
      may_decide: false,
      may_resolve: false,
    })
    t.equal((await as('maria', '/overview')).pending_approval.count, 0)
    for (const action of ['approve', 'reject'])
      t.equal((await as('maria', `${path}/${action}`, {})).verdict, 'OWN_REQUEST')
    t.equal((await as(account, `${path}/approve`, {})).verdict, 'TOKEN_INVALID')
    t.equal((await as('bob', `${path}/approve`, {})).verdict, 'done')

    const done = `/operations/${small.operation_id}`
    t.equal((await as('maria', `${done}/review`, { verdict: 'signed_off' })).verdict, 'OWN_REQUEST')
    t.equal((await as('maria', `${done}/resolve`, { outcome: 'failed', note: 'No' })).verdict, 'OWN_REQUEST')

    const large = `/operations/${(await pay('600.00')).operation_id}/approve`
    const verdicts = []
    for (const user of ['maria', 'bob', 'maria', 'cy']) verdicts.push((await as(user, large, {})).verdict)
    t.strictSame(verdicts, ['OWN_REQUEST', 'pending_approval', 'OWN_REQUEST', 'done'])

    t.strictSame(shop.refunds, [20_00, 30_00, 600_00])
    const ofAgent = rows.filter((row) => (row.user_id === account && row.client_id === 'bot') || row.sent)
    t.strictSame([...new Set(ofAgent.map(({ owner }) => owner))], ['maria'])
  })
}

t.test(
  'the sign-in plugin gives a token only to an agent with its secret, an account and an owner',
  async (t) => {
    const { token, users, register } = await openHost(t)
    const ask = async (more = {}) => (await token({ grant_type: 'client_credentials', ...BOT, ...more })).body
    t.equal((await ask()).scope, SCOPE)
    t.equal((await ask({ scope: `${SCOPE} pii:unmask` })).scope, SCOPE)
    t.equal((await ask({ client_secret: 'wrong' })).error, 'invalid_client')

    const { client_id } = (await register({ grant_types: ['client_credentials'] })).body
    t.notOk((await token({ grant_type: 'client_credentials', client_id })).body.access_token)
    users.delete('maria')
    t.match((await ask()).error_description, 'owner')
    users.delete('svc-7')
    t.match((await ask()).error_description, 'service account')
  },
)

t.test(
  'an agent works in the tenant that its option names, while it and its owner belong to it',
  async (t) => {
    const inTenants = (role: string, ...ids: string[]) => ({
      roles: [role],
      tenants: ids.map((id) => ({ id })),
    })
    const ask = async ({ token }: Awaited<ReturnType<typeof openHost>>) =>
      (await token({ grant_type: 'client_credentials', ...BOT })).body

    const unnamed = await openHost(t)
    unnamed.users.set('svc-7', inTenants('staff', 'a')).set('maria', inTenants('boss', 'a'))
    t.match((await ask(unnamed)).error_description, 'set agents.bot.tenant')

    const host = await openHost(t, undefined, {
      agents: { bot: { owner: 'maria', user: 'svc-7', tenant: 'b' } },
    })
    const { users, shop } = host
    users.set('svc-7', inTenants('staff', 'a', 'b')).set('maria', inTenants('boss', 'a', 'b'))
    t.equal(decodeJwt((await ask(host)).access_token).tenant, 'b')
    const pay = await host.connect()
    t.equal((await pay('1.00')).status, 'done')
    const request = await pay('30.00')

    users.set('maria', inTenants('boss', 'a')).set('bob', inTenants('boss', 'b'))
    await t.rejects(pay('2.00'), /owner in b/, 'its token of before pays nothing')
    const { error } = await host.as('bob', `/operations/${request.operation_id}/approve`, {}, 'b')
    t.match(error, { code: 'REQUESTER_CHANGED', message: /owner of the agent/ })

    users.set('svc-7', inTenants('staff', 'a')).set('maria', inTenants('boss', 'a', 'b'))
    await t.rejects(pay('3.00'), /service account svc-7 in b/)
    t.strictSame(shop.refunds, [1_00])
  },
)

t.test('an agent without a rule needs approval, and is not routed to its owner', async (t) => {
  const { host, api } = await openPlainShop(
    t,
    {},
    { agents: { bot: { owner: 'maria', tenant: 'test' } }, approversOf: ({ owner }) => [owner, 'lead'] },
  )
  const { operation_id } = await host
    .as({ userId: 'bot', clientId: 'bot', roles: ['staff'] })
    .write('pay_back', refund('1.00'))
  t.strictSame((await api('GET', `/operations/${String(operation_id)}`)).routed_to, ['lead'])

  const other = host.as({ userId: 'bot', roles: ['staff'] })
  t.equal((await other.call('pay_back', refund('2.00'))).needs_approval, true, 'through another client too')
  await t.rejects(
    host.as({ userId: 'ann', clientId: 'bot', roles: ['staff'] }).call('pay_back', refund('1.00')),
    /not its service account/,
  )
  await t.rejects(
    host
      .as({ userId: 'bot', clientId: 'bot', tenant: 'eu', roles: ['staff'] })
      .call('pay_back', refund('1.00')),
    /not for the tenant in which the agent bot is set to work/,
  )
})

t.test('with an outside issuer, a revocation is refused and not reported as done', async (t) => {
  const { as } = await openHost(t, await startIssuer(t))
  t.equal((await as('bob', '/connections/revoke', {})).verdict, 'REVOKED_ELSEWHERE')
})

t.test('a mistake in the options stops the boot', async (t) => {
  await t.rejects(openHost(t, undefined, { agents: {} }), /name the owner of the agent "bot"/)
  await t.rejects(openPlainShop(t, {}, { agents: { bot: { owner: 'bot' } } }), /must be a person/)
  await t.rejects(openPlainShop(t, {}, { policy }), /"agent:bot", which is not in the option "agents"/)
})
