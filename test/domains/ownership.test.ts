// Every backend here hands out whatever is asked for, and applies every write.
import t from 'tap'
import {
  aCampaign,
  aGrant,
  anExport,
  anOrder,
  aPolicy,
  aProduct,
  aTicket,
  CUSTOMER,
  hostWith,
  NOT_FOUND,
  pageOf,
} from './adapters.js'

const reason = 'Asked for'
const eu = { site: 'eu' }

/** Reads give `reads`; any other method records that it was called. */
function careless(reads: Record<string, unknown>, writes: string[]) {
  const applied: string[] = []
  const backend = Object.fromEntries([
    ...Object.entries(reads).map(([name, reply]) => [name, async () => reply]),
    ...writes.map((name) => [name, async () => void applied.push(name)]),
  ])
  return { backend, applied }
}

const CASES = {
  order: {
    ...careless({ get: anOrder(eu) }, ['remark', 'cancel', 'refund', 'delete']),
    key: 'order_no',
    tools: {
      order_get: {},
      order_add_remark: { remark: reason },
      order_cancel: { reason: 'other' },
      order_refund: { amount: 1, reason },
    },
    routes: {
      'GET /orders/A1': undefined,
      'DELETE /orders/A1': undefined,
      'POST /orders/A1/refund': { amount_cents: 1, reason },
    },
  },
  product: {
    ...careless({ get: aProduct(eu), getBySku: aProduct(eu) }, [
      'setStatus',
      'setPrice',
      'setStock',
      'adjustStock',
    ]),
    key: 'sku_id',
    tools: {
      product_get: {},
      product_adjust_stock: { delta: -9, reason },
      product_update_price: { new_price: 100, reason },
    },
    routes: {
      'GET /products/A1': undefined,
      'POST /products/A1/off-shelf': undefined,
      'PUT /skus/A1/stock': { stock: 1 },
    },
  },
  ticket: {
    ...careless({ get: aTicket(eu) }, ['note', 'assign', 'reply', 'close']),
    key: 'ticket_no',
    tools: {
      ticket_get: {},
      ticket_add_note: { note: reason },
      ticket_assign: {},
      ticket_reply: { text: reason },
    },
    routes: { 'GET /tickets/A1': undefined, 'POST /tickets/A1/close': { note: reason } },
  },
  marketing: {
    ...careless({ get: aCampaign(eu), quote: aGrant(eu) }, ['setRule', 'grant']),
    key: 'coupon_id',
    tools: { coupon_grant: { user_id: 'u1', reason } },
    routes: {
      'PUT /campaigns/A1/rule': { rule: aCampaign().rule, reason },
      'POST /coupons/A1/grants': { user_id: 'u1', reason },
    },
  },
  report: {
    ...careless({ getExport: anExport({ started_by: 'someone-else' }) }, [
      'startExport',
      'cancelExport',
      'rows',
    ]),
    key: 'job_id',
    tools: { report_export_status: {}, report_export_cancel: {} },
    routes: { 'GET /reports/exports/A1/download': undefined },
  },
  knowledge: {
    ...careless({ get: aPolicy(eu) }, ['save', 'delete']),
    key: '',
    tools: {},
    routes: {
      'GET /policies/a1': undefined,
      'DELETE /policies/a1': undefined,
      'PUT /policies/a1': aPolicy({
        roles: ['customer'],
        texts: [{ ...aPolicy().texts[0], language: 'en' }],
      }),
    },
  },
}

for (const [domain, { backend, applied, key, tools, routes }] of Object.entries(CASES)) {
  t.test(`${domain}: someone else's record cannot be read or changed`, async (t) => {
    const { staff } = await hostWith(t, domain as any, backend)
    for (const [tool, args] of Object.entries(tools))
      t.has(await staff.call(tool, { [key]: 'A1', ...args }), NOT_FOUND, tool)
    for (const [route, body] of Object.entries(routes))
      t.has(await staff.rest(...route.split(' '), body), { status: 404, body: NOT_FOUND.error }, route)
    t.strictSame(applied, [])
  })
}

t.test("a search leaves out another tenant's records, and does not count them", async (t) => {
  const passage = (policy: unknown) => ({ policy, language: 'de', title: 'T', section: 1, text: 'T' })
  const cases = [
    ['order', 'order_search', { status: 'paid' }, anOrder],
    ['product', 'product_search', { keyword: 'lamp' }, aProduct],
    ['ticket', 'ticket_search', { status: 'open' }, aTicket],
    ['marketing', 'campaign_search', { status: 'running' }, aCampaign],
    ['knowledge', 'policy_search', { query: 'T' }, (fields: object) => passage(aPolicy(fields))],
  ] as const
  for (const [domain, tool, args, make] of cases) {
    const { staff } = await hostWith(t, domain, {
      search: async () => ({ items: [make(eu), make({ site: 'us' })], total: 90 }),
    })
    const { items, total = 1 } = await staff.call(tool, args)
    t.strictSame([items.length, total], [1, 1], tool)
  }
})

t.test("a batch skips another tenant's orders without sending them", async (t) => {
  const { staff } = await hostWith(t, 'order', {
    get: async (_: unknown, site: string) => anOrder({ site }),
    batchShip: async (_: unknown, { order_nos }: any) => ({ shipped: order_nos, skipped: [] }),
  })
  t.strictSame((await staff.rest('POST', '/orders/batch-ship', { order_nos: ['us', 'eu'] })).body, {
    shipped: ['us'],
    skipped: [{ order_no: 'eu', reason: 'NOT_FOUND' }],
  })
})

t.test(
  "a customer gets only their own orders and tickets, without staff's text, under the host's name for the role",
  async (t) => {
    const staffText = [{ text: 'Suspicious' }]
    const cases = [
      ['order', 'order_no', (user_id?: string) => anOrder({ buyer: { user_id }, remarks: staffText })],
      ['ticket', 'ticket_no', (user_id?: string) => aTicket({ customer: { user_id }, notes: staffText })],
    ] as const
    for (const [domain, key, make] of cases) {
      const backend = {
        get: async (_: unknown, id: string) => make(id === 'guest' ? undefined : id),
        search: async () => pageOf(make('u1'), make('u2'), make()),
      }
      const { host } = await hostWith(t, domain, backend, { roles: { customer: ['shopper'] } })
      const shopper = host.as({ ...CUSTOMER, roles: ['shopper'] })
      const own = await shopper.call(`${domain}_get`, { [key]: 'u1' })
      t.equal(own[key], 'A1')
      t.notMatch(JSON.stringify(own), 'Suspicious')
      for (const id of ['u2', 'guest']) t.has(await shopper.call(`${domain}_get`, { [key]: id }), NOT_FOUND)
      t.has(await shopper.call(`${domain}_search`, { user_id: 'u1' }), { total: 1 })
      t.has(await shopper.call(`${domain}_search`, { user_id: 'u2' }), { total: 0 })
      t.has(await shopper.rest('GET', `/${domain}s/u2`), { status: 404 })
    }
  },
)

t.test('a customer opens no ticket for someone else, and reads no internal policy', async (t) => {
  const { backend, applied } = careless({ draft: { user_id: 'u2' } }, ['open'])
  const { customer } = await hostWith(t, 'ticket', backend)
  for (const whose of [{ user_id: 'u2' }, { order_no: 'of-u2' }]) {
    const request = { type: 'complaint', summary: reason, ...whose }
    t.has(await customer.call('ticket_create', request), NOT_FOUND)
    t.has(await customer.rest('POST', '/tickets', request), { status: 404 })
  }
  t.strictSame(applied, [])

  const library = await hostWith(t, 'knowledge', { get: async () => aPolicy({ sensitivity: 'internal' }) })
  t.has(await library.customer.rest('GET', '/policies/a1'), { status: 404 })
  t.has(await library.staff.rest('GET', '/policies/a1'), { status: 200 })
})

t.test(
  'when the check before a remark cannot be made, nothing is sent and the remark can be tried again',
  async (t) => {
    const failures = [new Error('Connection lost')]
    const get = async () => (failures.length > 0 ? Promise.reject(failures.pop()) : anOrder())
    const { staff } = await hostWith(t, 'order', { get, remark: get })
    const remark = { order_no: 'A1', remark: reason }
    t.has(await staff.call('order_add_remark', remark), { error: { kind: 'unavailable' } })
    t.has(await staff.call('order_add_remark', remark), { status: 'done' })
  },
)
