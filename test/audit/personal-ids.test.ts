// The hash that stands for a personal id: it needs the secret, and locks and totals do not.
import { createHash } from 'node:crypto'
import { join } from 'node:path'
import t, { type Test } from 'tap'
import marketing from '../../domains/marketing/index.js'
import { guardRoute } from '../../index.js'
import { createTestHost } from '../../testing/index.js'
import { pageOf, STAFF } from '../domains/adapters.js'

const PHONE = '13812341234'
const unkeyed = (id: string) => createHash('sha256').update(id).digest('hex').slice(0, 16)
const [OLD, NEW] = ['old'.repeat(11), 'new'.repeat(11)]
const MANAGER = { userId: 'manager', roles: [...STAFF.roles, 'ops-mcp-test-platform'], tenant: STAFF.tenant }

async function openShop(t: Test, core: object = {}, personal = true) {
  const quote = async (_call: unknown, coupon_id: string) => ({
    coupon: { coupon_id, name: 'Sorry', value_cents: 15_00, currency: 'USD' },
    recipient_count: 1,
  })
  const grant = (call: unknown, coupon_id: string) =>
    coupon_id === 'LOST' ? Promise.reject(new Error('The reply was lost')) : quote(call, coupon_id)
  const rules = [{ roles: ['ops_admin'], currency: 'USD', per_subject: '20.00' }]
  const backend: any = { quote, grant, buyers: async () => pageOf({ user_id: PHONE, order_no: 'A1' }) }
  const host = await createTestHost({
    policy: { coupon_grant: { rules } },
    limits: { writes_per_minute: 1000 },
    ...core,
    async register(app, authorize) {
      await app.register(marketing, { authorize, backend, ids: { user_id: { personal } } })
      app.post<{ Body: any }>('/credit', ({ body: record }, reply) => {
        const subject = { type: 'customer', id: String(record.user_id) }
        return guardRoute(reply, { by: { principal: STAFF }, subject, record }, () => ({ paid: true }))
      })
      app.post<{ Params: any; Body: any }>('/customers/:customer_id', ({ params, body }, reply) => {
        const subject = { type: 'customer', id: params.customer_id }
        const record = body.is_loaded ? { user_id: subject.id, customer_id: subject.id } : undefined
        return guardRoute(reply, { by: { principal: STAFF }, subject, record }, () => ({ paid: true }))
      })
    },
  })
  t.teardown(() => host.close())
  const staff: any = host.as(STAFF)
  const argsOf = (coupon_id: string, user_id: string) => ({ coupon_id, user_id, reason: 'Late' })
  return {
    host,
    staff,
    ask: (coupon_id: string, user_id = PHONE) => staff.call('coupon_grant', argsOf(coupon_id, user_id)),
    grant: (coupon_id: string, user_id = PHONE) => staff.write('coupon_grant', argsOf(coupon_id, user_id)),
    api: async (method: 'GET' | 'POST', path: string, body?: object): Promise<any> =>
      (await host.as(MANAGER).rest(method, `/ops-mcp-governance${path}`, body)).body,
  }
}

t.test('nothing that is shown or logged lets a guess be confirmed', async (t) => {
  const { host, staff, ask, grant, api } = await openShop(t)
  const shown = [await grant('C1'), await grant('LOST')]
  const { operation_id } = shown[1]
  shown.push(
    await api('GET', `/operations/${operation_id}/present`),
    await api('POST', `/operations/${operation_id}/approve`, {}),
    await ask('C2'),
    await staff.call('coupon_grant', { user_id: PHONE }),
    await staff.call('operation_get', { operation_id }),
    await staff.call('operation_search', {}),
  )
  t.strictSame([shown[3].status, shown[4].error.code], ['unknown', 'SUBJECT_LOCKED'])
  const found = await api('GET', `/operations?subject=${PHONE}`)
  t.equal(found.items.length, 2)
  const { subject } = found.items[0]
  t.match(subject, /^\w+\/customer\/[\da-f]{16}$/)
  t.strictSame(await api('GET', `/operations?subject=${subject}`), found, 'what is shown finds it too')
  const trail = await api('GET', `/audit?subject=${subject}`)
  t.ok(trail.items.length > 4)
  shown.push(found, trail, await api('GET', `/audit/export?format=csv&subject=${PHONE}`), host.audit)

  t.strictSame(
    shown.filter((each) => JSON.stringify(each).includes(unkeyed(PHONE))),
    [],
  )
  const other = await openShop(t)
  await other.grant('C1')
  t.not((await other.api('GET', '/operations')).items[0].subject, subject, 'another secret, another hash')
})

t.test("nor does a batch's id, which is made from its customers", async (t) => {
  const args = { coupon_id: 'C1', reason: 'Late', filter: { tracking_no: 'T1' }, max_count: 1 }
  const subjectUnder = async (secret: string): Promise<string> => {
    const { staff, api } = await openShop(t, { secret })
    const { operation_id } = await staff.write('coupon_grant_batch', args)
    return (await api('GET', `/operations/${operation_id}`)).subject
  }
  t.not(await subjectUnder(OLD), await subjectUnder(NEW))
})

t.test("a host's route that has the id as a number meets the lock, and does not show the id", async (t) => {
  const { host, staff, grant } = await openShop(t)
  await grant('LOST', '70012345')
  const { status, body } = await host.as(STAFF).rest('POST', '/credit', { user_id: 70012345 })
  t.match([status, body], [409, { code: 'SUBJECT_LOCKED' }])
  const subject = { type: 'customer', id: '70012345' }
  await t.rejects((host.app.mcp as any).assertSettled(staff, subject, { user_id: 70012345 }), {
    code: 'SUBJECT_LOCKED',
  })
  t.notMatch(JSON.stringify(host.audit), '70012345')
})

t.test('so does a route that calls the id otherwise, or has it in a list', async (t) => {
  const { host, grant } = await openShop(t)
  await grant('LOST', '70012345')
  const bodies = [
    {},
    { is_loaded: true, userId: 70012345, customer: '70012345' },
    { user_id: [70012345, 70012346] },
  ]
  for (const body of bodies)
    t.equal((await host.as(STAFF).rest('POST', '/customers/70012345', body)).status, 409)
  t.notMatch(JSON.stringify(host.audit), /7001234\d/)
})

t.test('locks, totals and requests outlast the secret', async (t) => {
  const store = { store: 'sqlite', sqlite: { file: join(t.testdir(), 'store.sqlite') } }
  const before = await openShop(t, { ...store, secret: OLD })
  await before.grant('C1')
  const request = await before.grant('C2')
  await before.grant('LOST', 'jane.doe')
  await before.host.close()

  const during = await openShop(t, { ...store, secret: [NEW, OLD] })
  t.equal((await during.api('GET', `/operations?subject=${PHONE}`)).items.length, 2)
  t.equal((await during.api('GET', `/audit?subject=${PHONE}&result=ok`)).items.length > 0, true)
  await during.host.close()

  const after = await openShop(t, { ...store, secret: NEW })
  t.equal((await after.ask('C1', 'jane.doe')).error.code, 'SUBJECT_LOCKED')
  t.equal((await after.ask('C2')).operation_id, request.operation_id, 'the same request is not made twice')
  t.equal((await after.api('POST', `/operations/${request.operation_id}/approve`, {})).status, 'done')
  t.match((await after.ask('C3')).approval_reasons, [/to 45\.00 USD/])
})

t.test('what release 0.2 stored under a hash without a key still locks, counts and is found', async (t) => {
  const store = { store: 'sqlite', sqlite: { file: join(t.testdir(), 'store.sqlite') }, secret: OLD }
  // It stored the same keys as a host whose ids are those hashes.
  const before = await openShop(t, store, false)
  await before.grant('C1', unkeyed(PHONE))
  await before.grant('LOST', unkeyed('jane.doe'))
  await before.host.close()

  const { ask, api } = await openShop(t, store)
  t.equal((await ask('C1', 'jane.doe')).error.code, 'SUBJECT_LOCKED')
  t.match((await ask('C2')).approval_reasons, [/to 30\.00 USD/])
  t.equal((await api('GET', `/operations?subject=${PHONE}`)).items.length, 1)
  t.ok((await api('GET', `/audit?subject=jane.doe&result=ok`)).items.length > 0)
})
