import t from 'tap'
import type { Agent } from '../support/agent.js'
import { daysAgo, newTrace, openExample, pluck, stopClock } from './helpers.js'

const company = await openExample(t)
const [customer, agent] = [await company.agent('customer'), await company.agent('agent')]

const FRESH = { cacheMode: 'refresh' } as const

async function listed({ client }: Agent): Promise<any[]> {
  const { resources } = await client.listResources(undefined, FRESH)
  return resources.filter(({ uri }) => uri.startsWith('policy://'))
}

async function read({ client }: Agent, uri: string, _meta?: Record<string, unknown>) {
  const { contents, ttlMs, cacheScope }: any = await client.readResource({ uri, _meta }, FRESH)
  return { ...JSON.parse(contents[0].text), ttlMs, cacheScope }
}

const search = async (reader: Agent, query: string, more = {}): Promise<any[]> =>
  (await reader.call('policy_search', { query, ...more })).items

await t.test('each reader is listed the policies of their role and site', async (t) => {
  const forAll = pluck(await listed(customer), 'uri')
  t.equal(forAll.length, 7)
  const beyond = async (user: string) =>
    pluck(await listed(await company.agent(user)), 'uri').filter((uri) => !forAll.includes(uri))
  const staff = ['policy://privacy/identity-checks', 'policy://compensation/goodwill']
  t.strictSame(await beyond('merchandiser'), [])
  t.strictSame(await beyond('agent'), staff)
  t.strictSame(await beyond('senior_eu'), ['policy://refund/eu-withdrawal', ...staff])
  t.strictSame(await beyond('supervisor'), [...staff, 'policy://refund/abuse-review'])
  t.strictSame(await beyond('librarian'), await beyond('supervisor'))
})

await t.test('the template is offered, and completes only what the reader may see', async (t) => {
  const { resourceTemplates } = await customer.client.listResourceTemplates()
  t.strictSame(pluck(resourceTemplates, 'uriTemplate'), ['policy://{type}/{id}'])
  const ref = { type: 'ref/resource', uri: 'policy://{type}/{id}' } as const
  const complete = async ({ client }: Agent, name: string, value: string) =>
    (await client.complete({ ref, argument: { name, value } })).completion.values
  t.strictSame(await complete(agent, 'id', 'go'), ['goodwill'])
  t.strictSame(await complete(customer, 'id', 'go'), [])
  t.strictSame(await complete(customer, 'type', 're'), ['refund'])
})

await t.test(
  'a policy says what it is, how to cite it and how long to keep it, as its listing does',
  async (t) => {
    const uri = 'policy://compensation/goodwill'
    const { texts, ttlMs, cacheScope, ...facts } = await read(agent, uri)
    t.strictSame(facts, {
      uri,
      type: 'compensation',
      version: 1,
      updated_at: (await company.admin('librarian', 'GET', '/policies/goodwill')).body.updated_at,
      roles: ['cs_agent', 'cs_senior', 'supervisor', 'ops_admin'],
      sensitivity: 'internal',
      quotable: false,
      is_expired: false,
      warning: 'Do not quote or paraphrase it to a customer.',
      citation: `Goodwill compensation / 关怀补偿标准, v1 (${uri})`,
      cache_seconds: 300,
    })
    t.strictSame(pluck(texts, 'language'), ['en', 'zh'])
    t.strictSame([ttlMs, cacheScope], [300_000, 'private'])
    t.strictSame((await listed(agent)).find((each) => each.uri === uri)._meta['ops-mcp/facts'], facts)
    t.equal((await read(await company.agent('supervisor'), 'policy://refund/abuse-review')).ttlMs, 0)
  },
)

await t.test('an expired policy says so when listed, read and found, and is found last', async (t) => {
  const uri = 'policy://refund/holiday-returns'
  const expired = { uri, is_expired: true, warning: 'This policy has expired and no longer applies.' }
  t.has(await read(customer, uri), expired)
  t.equal((await listed(customer)).find((each) => each.uri === uri).description, expired.warning)
  const passages = await search(customer, 'return within days of delivery')
  t.equal(passages[0].is_expired, false)
  t.has(passages.at(-1), { ...expired, citation: `Extended holiday returns §1, v1, expired (${uri})` })
})

await t.test('a forbidden policy looks like a missing one, and every read is audited', async (t) => {
  const { id, _meta } = newTrace()
  const uris = [
    'compensation/goodwill',
    'refund/eu-withdrawal',
    'refund/nothing',
    'shipping/returns',
    'x/returns',
  ]
  const refusals = new Set<string>()
  for (const uri of uris.map((path) => `policy://${path}`)) {
    const { code, message, data } = await read(customer, uri, _meta).catch((error) => error)
    t.ok(code < 0, uri)
    refusals.add(JSON.stringify({ code, message, data }).replaceAll(uri, ''))
  }
  t.equal(refusals.size, 1)
  await read(customer, 'policy://refund/returns', _meta)

  const rows = await company.audit(`trace_id=${id}`)
  t.strictSame(
    rows.map(({ user_id, resource, result }) => [user_id, resource, result]),
    [
      ...uris.map((path) => ['U123456', `policy://${path}`, 'forbidden']),
      ['U123456', 'policy://refund/returns', 'ok'],
    ],
  )
})

await t.test('a question finds its passage, in the language in which it was asked', async (t) => {
  const questions = {
    'How long does a refund take?': 'Refund times and methods §2',
    'Who pays shipping when returning damaged goods?': 'Returns and exchanges §3',
    'can I cancel after it has shipped': 'Cancelling an order §1',
    'my parcel is LOST': 'Shipping and delivery §4',
    'Is water damage covered?': 'Warranty and repairs §2',
    '退款多久能到账？': '退款时效与方式 §2',
    退货的运费谁出: '退货与换货 §3',
    已经发货了还能取消吗: '取消订单 §2',
    '优惠券可以和活动叠加吗？': '优惠券使用规则 §1',
    耳机进水了保修吗: '保修与维修 §2',
    物流好几天没更新: '发货与配送 §3',
  }
  for (const [question, place] of Object.entries(questions)) {
    const [best] = await search(customer, question)
    t.equal(best.citation, `${place}, v1 (${best.uri})`, question)
  }
})

await t.test(
  'a search keeps to the type, the limit and what the reader may see, and admits a miss',
  async (t) => {
    t.has(await search(agent, '延误补偿'), [{ uri: 'policy://compensation/goodwill', quotable: false }])
    t.strictSame(await search(customer, 'goodwill compensation'), [])
    t.strictSame(await search(agent, 'fraud'), [])
    t.strictSame(pluck(await search(agent, 'refund', { type: 'shipping' }), 'uri'), [
      'policy://shipping/delivery',
    ])
    t.equal((await search(agent, 'refund', { limit: 2 })).length, 2)
    for (const query of ['what is the weather', '今天天气怎么样', '???']) {
      const { items, hint } = await agent.call('policy_search', { query })
      t.strictSame([items, hint.startsWith('No policy matches')], [[], true], query)
    }
  },
)

const giftWrap = (section: string, more = {}) => ({
  type: 'shipping',
  roles: ['customer'],
  sensitivity: 'public',
  quotable: true,
  texts: [{ language: 'en', title: 'Gift wrapping', sections: [section] }],
  ...more,
})
const save = (policy: object, user = 'librarian') => company.admin(user, 'PUT', '/policies/gift-wrap', policy)

await t.test('the librarian adds, revises and removes a policy, under one URI', async (t) => {
  const uri = 'policy://shipping/gift-wrap'
  t.equal((await save(giftWrap('Ribbons are free.'), 'supervisor')).status, 403)
  await save(giftWrap('Ribbons are free.'))
  t.has(await search(customer, 'ribbon'), [{ uri, text: 'Ribbons are free.' }])
  await save(giftWrap('Bows cost extra.'))
  t.strictSame(await search(customer, 'ribbon'), [])
  t.has(await read(customer, uri), { version: 2, texts: [{ sections: ['Bows cost extra.'] }] })

  t.has((await save(giftWrap('Bows.', { type: 'refund' }))).body, { code: 'POLICY_TYPE_FIXED' })
  t.has((await save(giftWrap('Bows.', { sensitivity: 'internal' }))).body, { code: 'POLICY_NOT_PUBLIC' })
  t.equal((await save(giftWrap('Bows.', { site: 'eu' }))).status, 403)
  t.equal((await company.admin('librarian', 'DELETE', '/policies/gift-wrap')).status, 204)
  await t.rejects(read(customer, uri), /not found/i)
})

await t.test('a repeated save makes one version, and one from an old version none', async (t) => {
  const authorization = `Bearer ${await company.token('librarian', { audience: 'admin' })}`
  const put = async (headers: object) => {
    const response = await fetch(`${company.origin}/admin/api/policies/ribbons`, {
      method: 'PUT',
      headers: { authorization, 'content-type': 'application/json', ...headers },
      body: JSON.stringify(giftWrap('Any colour.')),
    })
    return response.status
  }
  const once = { 'idempotency-key': 'first-draft' }
  t.strictSame([await put(once), await put(once), await put({ 'if-match': '"7"' })], [200, 200, 412])
  t.equal((await company.effectsOn('ribbons')).length, 1)
})

await t.test('no cached copy outlives its policy', async (t) => {
  const passTime = stopClock(t)
  await save(giftWrap('Until soon.', { expires_at: daysAgo(-1 / 1440) }))
  t.has(await read(customer, 'policy://shipping/gift-wrap'), { is_expired: false, ttlMs: 60_000 })
  passTime(60)
  t.has(await read(customer, 'policy://shipping/gift-wrap'), { is_expired: true })
})
