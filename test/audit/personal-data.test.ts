import { createHash } from 'node:crypto'
import t from 'tap'
import Type from 'typebox'
import { defineDomain, defineResource, defineRouteTool, Id, Untrusted } from '../../index.js'
import { createTestHost } from '../../testing/index.js'
import { aMember, anOrder, aProduct, hostWith, STAFF } from '../domains/adapters.js'
import { CARD, DESCRIPTION, openHost } from '../support/host.js'

const AUDITOR = { roles: ['ops-mcp-test-platform'], tenant: STAFF.tenant }
const ids = { user_id: { personal: true } }

t.test('a personal id is never in clear, and finds its rows', async (t) => {
  const get = async (_: unknown, user_id: string) =>
    user_id === 'jane.doe' ? aMember({ user_id, points: 10 }) : undefined
  const { host, staff } = await hostWith(t, 'member', { get, note: get, setStatus: get }, { ids })
  const user_id = 'jane.doe'
  await staff.call('user_get', { user_id })
  await staff.call('user_get', { user_id, unknown_argument: 1 })
  await staff.call('user_get', { user_id: 'jane.roe' })
  await staff.call('user_get', { customer_id: 'jane.roe' })
  t.equal((await staff.call('user_add_note', { user_id, note: 'jane.doe called' })).status, 'done')
  await staff.preview('user_set_status', { user_id, status: 'blocked', reason: 'Asked by jane.doe' })

  const get200 = async (path: string): Promise<any> => {
    const { status, body } = await host.as(AUDITOR).rest('GET', `/ops-mcp-governance${path}`)
    t.equal(status, 200)
    return body
  }
  for (const query of ['subject=jane.doe', 'q=Jane.Doe']) {
    t.strictSame((await get200(`/audit?${query}`)).items.map(({ tool }: any) => tool).sort(), [
      'user_add_note',
      'user_get',
      'user_get',
      'user_set_status',
    ])
    t.strictSame(
      (await get200(`/operations?${query}`)).items.map(({ tool }: any) => tool),
      ['user_add_note'],
    )
    await get200(`/audit/export?format=csv&${query}`)
  }
  t.notMatch(JSON.stringify(host.audit), /jane/i)
  const guess = createHash('sha256').update(user_id).digest('hex').slice(0, 16)
  t.notMatch(JSON.stringify(host.audit), guess, 'nor is a hash that anyone could compute')
})

t.test("nor is it in a resource's address", async (t) => {
  const profile = defineResource({
    name: 'profile',
    description: 'A profile.',
    uri: 'shop://users/{user_id}',
    scope: 'thing:read',
    roles: ['staff'],
    input: Type.Object({ user_id: Id('U1') }),
    mimeType: 'text/plain',
    read: () => 'A profile',
  })
  const domain = defineDomain({
    card: { ...CARD, name: 'user' },
    tools: () => [],
    resources: () => [profile],
  })
  const { agent, rows } = await openHost(t, { after: (app) => app.register(domain, { ids }) })
  await (await agent()).client.readResource({ uri: 'shop://users/jane.doe' })
  t.match(rows.at(-1)?.resource, /^shop:\/\/users\/[\da-f]{16}$/)
})

t.test("a buyer's name and street in free text do not reach the audit", async (t) => {
  const buyer = { user_id: 'U1', name: 'Olivia Müller', address: '418 Harbor Road, Seattle, WA 98101' }
  const get = async (_: unknown, order_no: string) =>
    order_no === 'A1'
      ? anOrder({ buyer, items: [{ sku_id: 'S1', name: 'Blue Lamp', quantity: 1 }] })
      : undefined
  const { host, staff } = await hostWith(t, 'order', { get, remark: get, refund: get })
  const reason = 'Olivia Müller of 418 Harbor Road got a broken Blue Lamp'
  const masked = 'O*** M*** of *** got a broken Blue Lamp'
  const textOfLast = (name: string) => (host.audit.at(-1) as any).args[name].text

  const preview = await staff.preview('order_refund', { order_no: 'A1', amount: '5.00', reason })
  t.equal(textOfLast('reason'), masked)
  await preview.confirm()
  t.equal(textOfLast('reason'), masked)
  await staff.call('order_add_remark', { order_no: 'A1', remark: reason })
  t.equal(textOfLast('remark'), masked)
  await staff.call('order_add_remark', { order_no: 'A1', remark: 'Now at 12 Elm Street, 文三路259号' })
  t.equal(textOfLast('remark'), 'Now at ***, ***')
  await staff.call('order_get', { order_no: 'A1', unmask_reason: reason })
  t.equal(textOfLast('unmask_reason'), masked)

  await preview.confirm()
  await staff.call('order_refund', { order_no: 'A1', amount: 'much', reason })
  await staff.call('order_refund', { order_no: 'B2', amount: '5.00', reason })
  t.equal(textOfLast('reason'), '[not kept]', 'no record was loaded to check it against')
  await host
    .as({ ...STAFF, roles: ['visitor'] })
    .call('order_refund', { order_no: 'A1', reason })
    .catch(() => {})
  t.notMatch(JSON.stringify(host.audit), /Olivia|Müller|Harbor/)
})

t.test('arguments that no schema marks are masked by their names, or as free text', async (t) => {
  const payee = {
    account_holder: 'Mary Major',
    account_number: '55779911',
    routing_number: '021000021',
    cvv: '737',
    address: 'Kastanienallee 77, 10435 Berlin',
  }
  const fields = Object.fromEntries([...Object.keys(payee), 'reason'].map((name) => [name, Type.String()]))
  const body = Type.Object({ ...fields, note: Untrusted(100), method: Type.Enum(['by wire']) })
  const tool = defineRouteTool({
    name: 'thing_pay',
    risk: 'R2',
    scope: 'thing:pay',
    roles: ['staff'],
    description: DESCRIPTION,
    route: 'POST /things/:id/pay',
    load: 'GET /things/:id',
    preview: Type.Object({}),
    result: Type.Object({}),
    plan: (_loaded, { id }) => ({ subject: { type: 'thing', id: String(id) }, preview: {} }),
    undo: { none: 'It has left.' },
  })
  const host = await createTestHost({
    async register(app) {
      app.get('/things/:id', async ({ params }: any) =>
        params.id === 'A1' ? { buyer: { name: 'Emma Patel' } } : {},
      )
      app.post('/things/:id/pay', { schema: { body } }, async () => ({}))
      await app.register(defineDomain({ card: CARD, tools: () => [tool] }))
    },
  })
  t.teardown(() => host.close())
  const given = { ...payee, reason: 'Emma Patel asked for Mary Major', note: 'For Emma', method: 'by wire' }
  async function rowOf(args: object) {
    await host.as({ roles: ['staff'] }).call('thing_pay', { ...given, ...args })
    return (host.audit.at(-1) as any).args
  }

  t.hasStrict(await rowOf({ id: 'A1' }), {
    id: 'A1',
    account_number: '***',
    routing_number: '****0021',
    cvv: '[redacted]',
    reason: 'E*** P*** asked for M*** M***',
    note: { text: 'For E***' },
    method: 'by wire',
  })
  t.hasStrict(
    await rowOf({ id: 'B2' }),
    { id: 'B2', reason: '[not kept]', note: { text: '[not kept]' }, method: 'by wire' },
    'the record names nobody',
  )
  t.hasStrict(await rowOf({ id: 'A1', method: 'to Emma Patel', who: 'emma', rush: true }), {
    method: '[not kept]',
    who: '[not kept]',
    rush: true,
  })
  t.notMatch(JSON.stringify(host.audit), /[Ee]mma|Patel|Mary|Major|Kastanien|55779911|021000021/)
})

t.test('the reason for a write that is about no person is kept', async (t) => {
  const get = async () => aProduct()
  const { host, staff } = await hostWith(t, 'product', { get, getBySku: get, setPrice: get })
  await staff.preview('product_update_price', { sku_id: 'A1', new_price: '99', reason: 'Spring sale' })
  t.hasStrict(host.audit.at(-1)?.args, { reason: { text: 'Spring sale' } })
})
