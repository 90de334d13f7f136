// A host with a cookie login and no CSRF defence of its own.
import formbody from '@fastify/formbody'
import t from 'tap'
import voucher, { policy } from '../../cli/templates/voucher/index.js'
import { MemoryBackend } from '../../cli/templates/voucher/memory-backend.js'
import { defineDomain, governance } from '../../index.js'
import { CARD, openHost } from '../support/host.js'

const principal = {
  userId: 'bo',
  tenant: 'us',
  roles: ['manager'],
  scopes: ['voucher:credit'],
  clientId: 'ui',
}
const authorize = () => ({ principal })
const backend = new MemoryBackend()
const withRoute = defineDomain({
  card: { ...CARD, name: 'other' },
  tools: () => [],
  routes: async (app, { callOf }) =>
    void app.post('/write', async (request) => (await callOf(request)).channel),
})
const host = await openHost(t, {
  options: { policy },
  async after(app) {
    await app.register(formbody)
    await app.register(voucher, { backend })
    await app.register(withRoute, { authorize })
    await app.register(governance, { authorize })
  },
})
const agent = await host.agent({ scope: 'voucher:credit' })

const origin = 'https://other.example.test'
type Sent = [name: string, headers: Record<string, string>, body?: string]

const REFUSED: Sent[] = [
  ['no body', { origin, 'sec-fetch-site': 'cross-site' }],
  ['a sibling domain', { origin, 'sec-fetch-site': 'same-site' }],
  ['only an Origin', { origin }],
  ['a hidden Origin', { origin: 'null' }],
  ['a form', { origin, 'content-type': 'application/x-www-form-urlencoded' }, 'note=Yes'],
  ['plain text', { origin, 'content-type': 'Text/Plain;charset=UTF-8' }, '{}'],
  [
    'what the browser and a proxy add',
    { origin, authorization: 'Basic Ym86eA==', 'x-forwarded-for': '127.0.0.1' },
  ],
]
const ACCEPTED: Sent[] = [
  ['a program', {}],
  ["the host's page", { origin: host.origin }],
  [
    "the host's page behind a proxy",
    { origin: 'https://admin.example.test', 'sec-fetch-site': 'same-origin' },
  ],
  ['JSON', { origin, 'sec-fetch-site': 'same-site', 'content-type': 'application/json' }, '{}'],
  ['a bearer token', { origin, authorization: 'Bearer opaque' }],
  ['a CSRF header', { origin, 'x-xsrf-token': 'token' }],
]

const post = (path: string, [, headers, body]: Sent) =>
  fetch(host.origin + path, { method: 'POST', headers, body })
const { operation_id } = await agent.write('voucher_credit', {
  id: 'V-1001',
  amount: '99.00',
  reason: 'Late',
})
const approve = `/operations/${operation_id}/approve`

await t.test('a write from another origin that needed no preflight is refused, and audited', async (t) => {
  for (const sent of REFUSED) {
    t.match(await (await post(approve, sent)).json(), { error: { code: 'CROSS_SITE_REQUEST' } }, sent[0])
    t.equal((await post('/write', sent)).status, 403, sent[0])
  }
  t.equal(backend.credits, 0)
  t.equal(host.rows.filter(({ error_code }) => error_code === 'CROSS_SITE_REQUEST').length, REFUSED.length)
})

await t.test('any other request goes on', async (t) => {
  for (const sent of ACCEPTED) t.equal((await post('/write', sent)).status, 200, sent[0])
  t.equal((await fetch(`${host.origin}/operations`, { headers: { origin } })).status, 200, 'a read')
  t.match(await (await post(approve, ACCEPTED[1])).json(), { status: 'done' })
})
