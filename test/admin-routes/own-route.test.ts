// A host's own route, which a tool may also use as its backend.
import t, { type Test } from 'tap'
import { guardRoute, type Call, type Money } from '../../index.js'
import { openPlainShop, refund, usd } from '../operations/plain-shop.js'

// The tool spells it A1.
const subject = { type: 'order', id: 'a1' }

async function openShop(
  t: Test,
  { viaRoute = false, gets = undefined as Money | undefined, lock = undefined as 'none' | undefined } = {},
) {
  const route = { handle: async (_reply: any): Promise<unknown> => ({ ok: true }) }
  const post = (key?: string) =>
    parts.host.app.inject({
      method: 'POST',
      url: '/refund',
      body: { cents: 500, phone: '13812341234' },
      headers: key ? { 'idempotency-key': key } : {},
    })
  async function commit(call: Call) {
    const { statusCode } = await post(call.write?.key)
    if (statusCode !== 200) throw new Error(`The route answered ${statusCode}`)
    return usd(100)
  }
  const parts = await openPlainShop(t, viaRoute ? { commit } : {}, {
    register: (app) =>
      void app.post('/refund', (_request, reply) =>
        guardRoute(
          reply,
          { by: { principal: { userId: 'ui', tenant: 'test' } }, subject: { ...subject, gets }, lock },
          () => route.handle(reply),
        ),
      ),
  })
  const rows = () => parts.host.audit.filter(({ resource }) => resource === 'POST /refund')
  return { ...parts, route, post, rows }
}

t.test('its answers and errors stay as they are, and the audit tells them apart', async (t) => {
  const { route, post, rows, staff } = await openShop(t)
  t.strictSame((await post()).json(), { ok: true })
  route.handle = async (reply) => reply.code(422).send({ no: 'way' })
  t.strictSame((await post()).json(), { no: 'way' })
  route.handle = () => Promise.reject(Object.assign(new Error('Too much'), { statusCode: 400 }))
  t.match((await post()).json(), { statusCode: 400, message: 'Too much' })
  t.equal((await staff.call('pay_back', refund('1.00'))).status, 'preview')

  route.handle = () => Promise.reject(new Error('Broken'))
  t.match((await post()).json(), { statusCode: 500, message: 'Broken' })
  t.equal((await staff.call('pay_back', refund('1.00'))).error?.code, 'SUBJECT_LOCKED', 'it may have paid')
  t.strictSame(
    rows().map(({ error_code }) => error_code),
    [undefined, 'HTTP_422', 'HTTP_400', 'INTERNAL_ERROR'],
  )
  t.strictSame(rows()[0]?.args, { cents: 500, phone: '138****1234' })
})

t.test('a tool that loaded the order before a refund by hand loads it again', async (t) => {
  const { route, post, shop, staff } = await openShop(t)
  const preview = await staff.preview('pay_back', refund('5.00'))
  route.handle = async () => shop.refunds.push(500)
  shop.afterLoad = async () => {
    shop.afterLoad = async () => {}
    await post()
  }
  t.equal((await preview.confirm()).error?.code, 'PREVIEW_STALE')
  t.strictSame(shop.refunds, [500])
})

t.test('what it gives counts if it is never refused, and tools wait for that', async (t) => {
  const { route, post, staff } = await openShop(t, { gets: usd(40_00), lock: 'none' })
  route.handle = async () => {
    route.handle = async () => ({})
    return [(await post()).statusCode, (await staff.call('pay_back', refund('21.00'))).error?.code]
  }
  t.strictSame((await post()).json(), [200, 'SUBJECT_LOCKED'])
  t.match((await staff.call('pay_back', refund('21.00'))).approval_reasons, [/to 101\.00 USD/])
})

t.test('what it gives counts once for each key, also if its reply is lost', async (t) => {
  const { route, post, staff, host } = await openShop(t, { gets: usd(40_00) })
  await post('first')
  await post('first')
  route.handle = () => Promise.reject(new Error('Lost'))
  await post('second')
  host.advance(60)
  t.match((await staff.call('pay_back', refund('21.00'))).approval_reasons, [/to 101\.00 USD/])
})

t.test('a repeat with the same idempotency key is left to the backend', async (t) => {
  const { route, post } = await openShop(t)
  const statuses: number[] = []
  route.handle = async () => {
    route.handle = async () => ({})
    for (const key of ['same', 'other', undefined]) statuses.push((await post(key)).statusCode)
    return {}
  }
  await post('same')
  t.strictSame(statuses, [200, 409, 409])
})

t.test('a tool that calls the route is not stopped by its own lock', async (t) => {
  const { staff, rows } = await openShop(t, { viaRoute: true })
  t.equal((await staff.write('pay_back', refund('1.00'))).status, 'done')
  t.strictSame(rows(), [])
})
