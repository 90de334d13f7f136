import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import t, { type Test } from 'tap'
import { checkChallenge, checkMetadata, checkProvider, metadataUrlOf } from '../../cli/doctor/discovery.js'
import { listTools, probe } from '../../cli/doctor/probe.js'
import { checkAdminRoute } from '../../cli/doctor/tokens.js'
import { checkEra } from '../../cli/doctor/calls.js'
import { buildBff } from '../../example/bff/app.js'
import { governance } from '../../index.js'
import { openCompany } from '../support/company.js'
import { openHost, tokenWith } from '../support/host.js'
import { freePort } from '../support/ports.js'
import { opsMcp } from './command.js'

const company = await openCompany(t)
const token = await company.token('senior')
const adminToken = await company.token('senior', { audience: 'admin' })

const doctor = (url: string, ...more: string[]) => opsMcp(['doctor', url, '--json', ...more])
const having = (status: string, { checks }: any): any[] =>
  checks.filter((check: any) => check.status === status)
const names = (checks: any[]) => [...new Set(checks.map(({ name }) => name))]

type Answer = [status: number, body?: unknown, headers?: Record<string, string>]

async function serve(t: Test, answer: (request: IncomingMessage, origin: string) => Answer): Promise<string> {
  const server = createServer((request, response) => {
    const [status, body = {}, headers] = answer(request, origin)
    response.writeHead(status, headers).end(JSON.stringify(body))
  }).listen(0, '127.0.0.1')
  t.teardown(() => server.close().closeAllConnections())
  await once(server, 'listening')
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return origin
}

await t.test('the example passes every check, and is only read', async (t) => {
  const { code, json } = await doctor(
    company.mcpUrl,
    '--token',
    token,
    '--admin-token',
    adminToken,
    '--admin-route',
    '/admin/api/me',
  )
  t.equal(code, 0)
  t.same([...having('failed', json), ...having('warning', json)], [])
  t.same(names(having('ok', json)), [
    'challenge',
    'metadata',
    'provider',
    'audience',
    'protocol 2025',
    'protocol 2026',
    'exchange',
    'admin routes',
    'admin token',
  ])
  const { items } = (await company.admin('admin', 'GET', '/mcp/audit?user_id=senior')).body
  t.same([...new Set(items.flatMap(({ risk }: any) => risk ?? []))], ['R0'])
})

await t.test('each failure comes with its fix', async (t) => {
  const config = { ...company.config, oidcClientSecret: 'not the secret that the provider knows' }
  const wrongSecret = buildBff(config)
  t.teardown(() => wrongSecret.close())
  const elsewhere = await wrongSecret.listen({ host: '127.0.0.1', port: 0 })

  const closedPort = await freePort()
  const [wrongAudience, misconfigured, down] = await Promise.all([
    opsMcp(['doctor', company.mcpUrl, '--token', adminToken]),
    doctor(`${elsewhere}/mcp`, '--token', token),
    doctor(`http://127.0.0.1:${closedPort}/mcp`),
  ])
  t.same([wrongAudience.code, misconfigured.code, down.code], [1, 1, 3])
  t.match(
    wrongAudience.stdout,
    /FAILED +audience .*\n +Fix: Its audience is \S+\/admin\. Ask for the resource/,
  )
  const failures = having('failed', misconfigured.json)
  t.same(names(failures), ['challenge', 'metadata', 'exchange'])
  t.match(failures[0].fix, /"url"/)
  t.equal(failures[0].mend, failures[0].fix, 'release 1 named it so')
  t.match(failures.at(-1).fix, /secret of tokenExchange/)
})

await t.test('what stands in front of the endpoint is found out', async (t) => {
  const cases: [Answer, RegExp][] = [
    [[200], /without a sign-in/],
    [[302, {}, { location: '/login' }], /follow no redirect/],
    [[401], /auth and CSRF hooks/],
    [[404], /Check the path/],
  ]
  for (const [answer, fix] of cases) {
    const url = new URL(`${await serve(t, () => answer)}/mcp`)
    const verdict = checkChallenge(url, await listTools(url))
    t.equal(verdict.status, 'failed')
    t.match(verdict.fix, fix)
    t.match((await checkMetadata(url, await probe(metadataUrlOf(url)))).fix, /Route \/\.well-known/)
  }
})

await t.test('a provider that clients would refuse is found out', async (t) => {
  const cases: [(issuer: string) => object, string, RegExp][] = [
    [() => ({ issuer: undefined }), 'failed', /provider is up/],
    [(issuer) => ({ issuer: `${issuer}/` }), 'failed', /last slash/],
    [() => ({ code_challenge_methods_supported: ['plain'] }), 'failed', /S256/],
    [(issuer) => ({ jwks_uri: `${issuer}/keys` }), 'warning', /jwks_uri/],
    [() => ({}), 'warning', /Register each client/],
  ]
  for (const [flaw, status, fix] of cases) {
    const origin = await serve(t, (_request, issuer) => [
      200,
      {
        issuer,
        authorization_endpoint: issuer,
        token_endpoint: issuer,
        code_challenge_methods_supported: ['S256'],
        ...flaw(issuer),
      },
    ])
    const verdict = await checkProvider(origin)
    t.equal(verdict.status, status)
    t.match(verdict.fix, fix)
  }
})

await t.test('a proxy that drops the Mcp-Method header breaks only the 2026 era', async (t) => {
  const host = await openHost(t, {
    before: (app) =>
      app.addHook('onRequest', async ({ raw }) => {
        delete raw.headers['mcp-method']
      }),
  })
  const [url, token] = [new URL(host.mcpUrl), await tokenWith()]
  t.equal((await checkEra(url, token, '2025')).status, 'ok')
  t.equal((await checkEra(url, token, '2026')).status, 'failed')
})

await t.test(
  'a host whose login takes MCP tokens fails, even where only the governance API shows it',
  async (t) => {
    const principal = { userId: 'ann', tenant: 'us', roles: [], scopes: [], clientId: 'ui' }
    const host = await openHost(t, {
      async after(app) {
        app.get('/orders', (request) => request.jwtVerify())
        await app.register(governance, { prefix: '/governance', authorize: () => ({ principal }) })
      },
    })
    const statusAt = async (path: string) =>
      (await checkAdminRoute(new URL(path, host.origin), await tokenWith())).status
    t.equal(await statusAt('/orders'), 'failed')
    t.equal(await statusAt('/governance/catalog'), 'failed')
    t.equal(await statusAt('/nothing'), 'warning')
  },
)
