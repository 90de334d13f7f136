// A record without `site` is one record, whichever tenant reaches it.
import t, { type Test } from 'tap'
import order from '../../domains/order/index.js'
import { guardRoute } from '../../index.js'
import { createTestHost } from '../../testing/index.js'
import { anOrder, hostWith, STAFF } from './adapters.js'

const reason = 'Damaged'
const policy = {
  order_refund: { rules: [{ roles: STAFF.roles, currency: 'USD', per_subject: '100.00' }] },
  order_cancel: { rules: [] },
}
const refund = (amount: string) => ({ order_no: 'A1', amount, reason })

async function openShop(t: Test, adapter: object = {}) {
  const shop = { refunded_cents: 0, isDown: false }
  const get = async () => anOrder({ refunded_cents: shop.refunded_cents })
  const backend = {
    get,
    async refund(_call: unknown, _no: string, { amount_cents }: any) {
      if (shop.isDown) throw new Error('The connection was lost')
      shop.refunded_cents += amount_cents
      return get()
    },
    ...adapter,
  }
  const { host } = await hostWith(t, 'order', backend, {}, { policy })
  const [us, eu] = ['us', 'eu'].map((tenant): any => host.as({ ...STAFF, tenant, userId: `${tenant}-staff` }))
  return { host, shop, us, eu }
}

/** All that a tenant was told, in answers and in its audit. */
function assertHidden(t: Test, host: any, answers: unknown[], { operation_id }: any) {
  const rows = host.audit.filter((row: any) => row.tenant === 'eu')
  t.notMatch(JSON.stringify([answers, rows]), new RegExp(`${operation_id}|us-staff`))
}

t.test('tenants share one budget', async (t) => {
  const { shop, us, eu } = await openShop(t)
  t.equal((await us.write('order_refund', refund('80.00'))).status, 'done')
  t.equal((await eu.write('order_refund', refund('20.00'))).status, 'done')
  t.equal((await eu.write('order_refund', refund('1.00'))).status, 'pending_approval')
  t.equal(shop.refunded_cents, 10_000)
})

t.test('of two tenants that confirm together, one spends the budget', async (t) => {
  const { shop, us, eu } = await openShop(t)
  const previews = [
    await us.preview('order_refund', refund('70.00')),
    await eu.preview('order_refund', refund('70.00')),
  ]
  await Promise.all(previews.map(({ confirm }) => confirm()))
  t.equal(shop.refunded_cents, 7000)
})

t.test("a lock holds for every tenant, and names no other tenant's operation", async (t) => {
  const { host, shop, us, eu } = await openShop(t)
  shop.isDown = true
  const unknown = await us.write('order_refund', refund('10.00'))
  t.equal(unknown.status, 'unknown')
  const [locked, read] = [
    await eu.call('order_refund', refund('5.00')),
    await eu.call('order_get', { order_no: 'A1' }),
  ]
  t.hasStrict(locked.error, { code: 'SUBJECT_LOCKED', message: 'The order A1 is locked for now.' })
  t.equal(read.open_operations, undefined)
  assertHidden(t, host, [locked, read], unknown)
  t.match((await us.call('order_refund', refund('5.00'))).error.message, unknown.operation_id)
  await t.rejects((host.app.mcp as any).assertSettled(eu, { type: 'order', id: 'A1' }), {
    code: 'SUBJECT_LOCKED',
  })
})

t.test("another tenant's waiting request counts, and is not given as a duplicate", async (t) => {
  const { host, us, eu } = await openShop(t)
  const waiting = await us.write('order_refund', refund('200.00'))
  const same = await eu.write('order_refund', refund('200.00'))
  t.equal(same.status, 'pending_approval')
  const tooMuch = await eu.call('order_refund', refund('100.00'))
  t.equal(tooMuch.error.message, '100.00 USD is more than the 99.00 USD that is left.')
  assertHidden(t, host, [same, tooMuch], waiting)
})

t.test("a repeat of another tenant's payment needs approval", async (t) => {
  const { host, us, eu } = await openShop(t)
  const done = await us.write('order_refund', refund('10.00'))
  const repeat = await eu.write('order_refund', refund('10.00'))
  t.equal(repeat.status, 'pending_approval')
  assertHidden(t, host, [repeat], done)
})

t.test('an adapter whose ids are per tenant gives each tenant its own lock', async (t) => {
  const { shop, us, eu } = await openShop(t, { idsPerTenant: true })
  shop.isDown = true
  t.equal((await us.write('order_refund', refund('10.00'))).status, 'unknown')
  shop.isDown = false
  t.equal((await eu.write('order_refund', refund('10.00'))).status, 'done')
})

t.test("what a host's own route gives counts for the tenants that share the record", async (t) => {
  for (const idsPerTenant of [false, true]) {
    const backend = { idsPerTenant, get: async () => anOrder(), refund: async () => anOrder() }
    const write = {
      by: { principal: { userId: 'ui', tenant: 'eu' } },
      subject: { type: 'order', id: 'A1', gets: { minor: 80_00, currency: 'USD' } },
    }
    const host = await createTestHost({
      policy,
      async register(app) {
        await app.register(order, { backend })
        app.post('/coupon', (_request, reply) => guardRoute(reply, write, () => ({})))
      },
    })
    t.teardown(() => host.close())
    await host.app.inject({ method: 'POST', url: '/coupon' })
    const preview: any = await host.as({ ...STAFF, tenant: 'us' }).call('order_refund', refund('40.00'))
    t.equal(preview.needs_approval, !idsPerTenant)
  }
})
