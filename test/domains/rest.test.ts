import t from 'tap'
import { openCompany, type Company } from '../support/company.js'

const [withSuite, without] = [await openCompany(t), await openCompany(t, { withSuite: false })]

const STUCK = '/orders/E20260920001'
const refund = (amount_cents: unknown) => ({ amount_cents, reason: 'Dented' })
const lamp = {
  title: 'Lamp',
  currency: 'USD',
  skus: [{ title: 'Red', price_cents: 900, cost_cents: 400, stock: 3 }],
}

type Step = [user: string, request: string, body: unknown, status: number, answer?: object]

/** Each route, then each way of being refused. Later steps build on earlier ones. */
const STEPS: Step[] = [
  [
    'agent',
    'GET /orders?user_id=U123456&limit=1',
    undefined,
    200,
    { total: 6, items: [{ order_no: 'E20260920002' }] },
  ],
  [
    'agent',
    `GET ${STUCK}`,
    undefined,
    200,
    { status: 'paid', refunded_cents: 0, buyer: { name: '张伟', phone: '13812341234' } },
  ],
  [
    'agent',
    `POST ${STUCK}/remark`,
    { remark: 'Ring 13812341234' },
    200,
    { remarks: [{ text: 'Ring 13812341234', via: 'admin' }] },
  ],
  [
    'senior',
    `POST ${STUCK}/cancel`,
    { reason: 'risk' },
    200,
    { status: 'cancelled', refunded_cents: 19_900 },
  ],
  [
    'senior',
    'POST /orders/E20260920003/refund',
    refund(40_000),
    200,
    { refunds: [{ amount_cents: 40_000, by: 'senior' }] },
  ],
  [
    'admin',
    'POST /orders/batch-ship',
    { order_nos: ['E20260920002', 'E1'] },
    200,
    { shipped: ['E20260920002'], skipped: [{ order_no: 'E1' }] },
  ],
  ['admin', `DELETE ${STUCK}`, undefined, 204],
  ['agent', 'GET /products?keyword=P-1001', undefined, 200, { items: [{ product_id: 'P-1001' }] }],
  ['merchandiser', 'GET /products/P-1002', undefined, 200, { version: 1, skus: [{ cost_cents: 30_000 }] }],
  ['merchandiser', 'POST /products/P-1002/off-shelf', undefined, 200, { version: 2, status: 'off_shelf' }],
  ['merchandiser', 'POST /products/P-1002/on-shelf', undefined, 200, { version: 3, status: 'on_shelf' }],
  ['merchandiser', 'PUT /skus/S-1003/stock', { stock: 7 }, 200, { version: 4, skus: [{ stock: 7 }] }],
  [
    'merchandiser',
    'PUT /skus/S-1003/price',
    { price_cents: 99_900 },
    200,
    { version: 5, skus: [{ price_cents: 99_900 }] },
  ],
  ['merchandiser', 'POST /products/import', { products: [lamp] }, 200],

  ['agent', `GET ${STUCK}`, undefined, 404],
  ['agent', 'GET /orders/E20269999999', undefined, 403],
  ['agent', 'GET /orders/..%2Fledger', undefined, 400],
  ['agent', 'GET /orders?status=lost', undefined, 400, { code: 'FST_ERR_VALIDATION' }],
  ['agent', 'GET /nothing', undefined, 404, { code: 'NOT_FOUND' }],
  ['agent', 'DELETE /orders/E20260920004', undefined, 403],
  ['agent', 'POST /orders/E20260920004/refund', refund(1), 403],
  ['agent', 'POST /orders/E20260920003/refund', refund(1), 403],
  ['customer', 'POST /orders/E20260920004/cancel', { reason: 'other' }, 403],
  ['senior', 'POST /orders/E1/refund', refund(1), 404],
  ['senior', 'POST /orders/E20260920004/refund', refund('all'), 400, { code: 'FST_ERR_VALIDATION' }],
  ['senior', 'POST /orders/E20260920004/cancel', { reason: 'other' }, 409, { code: 'INVALID_ORDER_STATE' }],
  ['agent', 'PUT /skus/S-1003/price', { price_cents: 1 }, 403],
]

// The two shops were seeded moments apart.
const VARYING_HEADERS = ['date', 'x-ratelimit-reset']
const comparable = ({ status, headers, text }: Awaited<ReturnType<Company['admin']>>) => ({
  status,
  headers: [...headers].filter(([name]) => !VARYING_HEADERS.includes(name)),
  text: text.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, '<time>'),
})

t.test(
  'every admin route answers as the UI expects, and just the same without the core plugin',
  async (t) => {
    t.strictSame([withSuite.bff.hasDecorator('mcp'), without.bff.hasDecorator('mcp')], [true, false])
    for (const [user, request, body, status, answer] of STEPS) {
      const [method, path] = request.split(' ')
      const [ours, theirs] = await Promise.all(
        [withSuite, without].map(({ admin }) => admin(user, method, path, body)),
      )
      t.has(ours, { status, ...(answer && { body: answer }) }, `${user}: ${request}`)
      t.strictSame(comparable(ours), comparable(theirs), 'and the same without')
    }
  },
)

t.test("the UI's idempotency key and version reach the backend", async (t) => {
  const path = '/orders/E20260920006'
  const { version } = (await withSuite.admin('senior', 'GET', path)).body
  const authorization = `Bearer ${await withSuite.token('senior', { audience: 'admin' })}`
  const statusWith = async (headers: Record<string, string>) => {
    const url = `/admin/api${path}/refund`
    return (
      await withSuite.bff.inject({
        method: 'POST',
        url,
        headers: { authorization, ...headers },
        payload: refund(100),
      })
    ).statusCode
  }
  const once = { 'idempotency-key': 'click-1', 'if-match': `"${version}"` }
  t.strictSame([await statusWith(once), await statusWith(once)], [200, 200])
  t.equal(await statusWith({ 'if-match': `"${version}"` }), 412)
  t.equal(await statusWith({ 'if-match': '*' }), 200)
  t.has((await withSuite.admin('senior', 'GET', path)).body, { version: version + 2, refunded_cents: 200 })
})

t.test("an agent's failing calls do not open the UI's breaker", async (t) => {
  const agent = await withSuite.agent('agent')
  const get = () => agent.call('product_get', { product_id: 'P-1001' })
  withSuite.proxy.inject({ times: Infinity, fault: { status: 500 } })
  for (let count = 0; count < 3; count++) await get()
  withSuite.proxy.clear()
  t.match((await get()).error.message, 'has been failing')
  t.equal((await withSuite.admin('agent', 'GET', '/products/P-1001')).status, 200)
})
