// Each domain's routes must name a subject exactly as its tools do.
import t from 'tap'
import {
  aCampaign,
  aCase,
  aGrant,
  aMember,
  anExport,
  anOrder,
  APPROVER,
  aProduct,
  aRule,
  aStock,
  aTicket,
  hostWith,
  STAFF,
} from '../domains/adapters.js'

const reason = 'Asked for'
const ids = { user_id: { personal: true } }
const give = (record: unknown) => async () => record

/** The domain, its reads, the write that is lost, the tool's call, and the same write by hand. */
const CASES: [
  Parameters<typeof hostWith>[1],
  object,
  string,
  [string, object],
  [string, string, object],
  object?,
][] = [
  [
    'order',
    { get: give(anOrder()) },
    'refund',
    ['order_refund', { order_no: 'A1', amount: '1.00' }],
    ['POST', '/orders/a1/refund', { amount_cents: 100 }],
  ],
  [
    'product',
    { get: give(aProduct()), getBySku: give(aProduct()) },
    'setPrice',
    ['product_update_price', { sku_id: 'A1', new_price: '99.00' }],
    ['PUT', '/skus/A1/price', { price_cents: 9900 }],
  ],
  [
    'ticket',
    { get: give(aTicket({ currency: 'USD', customer: { user_id: '1' } })) },
    'compensate',
    ['ticket_compensate', { ticket_no: 'A1', amount: '1.00' }],
    ['POST', '/tickets/A1/compensate', { amount_cents: 100 }],
    { ids },
  ],
  [
    'member',
    { get: give(aMember({ points: 5 })) },
    'adjustPoints',
    ['user_adjust_points', { user_id: 'A1', delta: 5 }],
    ['POST', '/users/a1/points', { delta: 5 }],
    { ids },
  ],
  [
    'member',
    { get: give(aMember()) },
    'updateAddress',
    ['user_update_address', { user_id: 'A1', address: '1 Park Drive' }],
    ['POST', '/users/a1/address', { address: '2 Oak Avenue' }],
    { ids },
  ],
  [
    'marketing',
    { quote: give(aGrant()) },
    'grant',
    ['coupon_grant', { coupon_id: 'A1', user_id: 'U1' }],
    ['POST', '/coupons/A1/grants', { user_id: 'U1' }],
    { ids },
  ],
  [
    'marketing',
    { get: give(aCampaign()), start: give(aCampaign()) },
    'stop',
    ['campaign_set_status', { campaign_id: 'A1', action: 'stop' }],
    ['POST', '/campaigns/A1/stop', {}],
  ],
  [
    'ticket',
    { get: give(aTicket({ currency: 'USD' })) },
    'compensate',
    ['ticket_compensate', { ticket_no: 'A1', amount: '1.00' }],
    ['POST', '/tickets/A1/compensate', { amount_cents: 100 }],
  ],
  [
    'warehouse',
    { getStock: give(aStock({ product_id: 'P1' })) },
    'takeStock',
    ['stock_take', { sku_id: 'A1', counted: 4 }],
    ['POST', '/inventory/A1/stock-take', { warehouse_id: 'W1', counted: 4 }],
  ],
  [
    'risk',
    { getCase: give(aCase()), getRule: give(aRule()) },
    'setRule',
    ['risk_rule_update', { rule_id: 'A1', threshold: 5 }],
    ['PUT', '/risk-rules/A1', { settings: aRule(5).settings }],
  ],
]

for (const [domain, reads, method, [tool, args], [verb, path, body], options] of CASES) {
  t.test(`${verb} ${path} is refused while ${tool} is unknown`, async (t) => {
    let sent = 0
    const lose = async () => Promise.reject(new Error(`Request ${++sent} was lost`))
    const { host, staff } = await hostWith(t, domain, { ...reads, [method]: lose }, options)
    const { operation_id, status, error } = await staff.write(tool, { ...args, reason })
    t.equal(error, undefined)
    if (status === 'pending_approval')
      await host.as(APPROVER).rest('POST', `/ops-mcp-governance/operations/${operation_id}/approve`, {})

    const answer = await staff.rest(verb, path, { ...body, reason })
    t.match(answer.body, { code: 'SUBJECT_LOCKED', message: operation_id })
    t.equal(sent, 1)
    t.equal(host.audit.at(-1)?.subject, host.audit.find((row) => row.operation_id)?.subject)
  })
}

t.test('assertSettled finds the lock on a personal id, in any letter case', async (t) => {
  const adjustPoints = () => Promise.reject(new Error('Lost'))
  const { host, staff } = await hostWith(
    t,
    'member',
    { get: give(aMember({ points: 5 })), adjustPoints },
    { ids },
  )
  const { operation_id, status } = await staff.write('user_adjust_points', {
    user_id: 'A1',
    delta: 5,
    reason,
  })
  if (status === 'pending_approval')
    await host.as(APPROVER).rest('POST', `/ops-mcp-governance/operations/${operation_id}/approve`, {})

  const check = (id: string) => (host.app.mcp as any).assertSettled(staff, { type: 'customer', id })
  for (const id of ['A1', 'a1']) await t.rejects(check(id), { code: 'SUBJECT_LOCKED', message: operation_id })
  await t.resolves(check('A2'))
})

t.test(
  "assertSettled takes the tenant as the host's login names it, whether or not the order does",
  async (t) => {
    for (const site of [undefined, 'us']) {
      const backend = { get: give(anOrder({ site })), refund: () => Promise.reject(new Error('Lost')) }
      const { host, staff } = await hostWith(t, 'order', backend, {}, { tenant: 'us' })
      const { operation_id } = await staff.write('order_refund', { order_no: 'A1', amount: '1.00', reason })

      for (const principal of [staff.principal, { tenant: 'us' }, {}]) {
        for (const tenant of new Set([undefined, site])) {
          const check = (host.app.mcp as any).assertSettled(
            { principal },
            { type: 'order', id: 'A1', tenant },
          )
          await t.rejects(check, { code: 'SUBJECT_LOCKED', message: operation_id })
        }
      }
    }
  },
)

t.test('an accepted refund stops payments by hand, until the backend has finished it', async (t) => {
  const refunds: any[] = []
  const get = async () => anOrder({ refunds })
  async function refund(_call: unknown, _no: string, { amount_cents }: any) {
    refunds.push({ refund_id: `R${refunds.length}`, amount_cents, state: 'pending', at: new Date() })
    return get()
  }
  const { host, staff } = await hostWith(t, 'order', { get, refund, delete: give({}) })
  const byHand = () => staff.rest('POST', '/orders/A1/refund', { amount_cents: 100, reason })
  t.equal((await staff.write('order_refund', { order_no: 'A1', amount: '1.00', reason })).status, 'accepted')

  t.match((await byHand()).body, { code: 'SUBJECT_LOCKED', message: 'could pay twice' })
  for (const id of ['A1', 'a1'])
    await t.rejects((host.app.mcp as any).assertSettled(staff, { type: 'order', id }), {
      code: 'SUBJECT_LOCKED',
    })
  t.equal((await staff.rest('DELETE', '/orders/A1')).status, 204, 'what pays nothing goes ahead')
  refunds[0].state = 'settled'
  t.equal((await byHand()).status, 200)
  t.equal(refunds.length, 2)
})

t.test("a write by hand on a shared record stops another tenant's tool", async (t) => {
  let during: any
  async function refund() {
    during = await host
      .as({ ...STAFF, tenant: 'eu' })
      .call('order_refund', { order_no: 'A1', amount: '1.00', reason })
    return anOrder()
  }
  const { host, staff } = await hostWith(t, 'order', { get: give(anOrder()), refund })
  await staff.rest('POST', '/orders/A1/refund', { amount_cents: 100, reason })
  t.hasStrict(during.error, { code: 'SUBJECT_LOCKED', message: 'The order A1 is locked for now.' })
})

t.test("an export's download is in the audit", async (t) => {
  const job = give(anExport({ state: 'completed' }))
  const { host, staff } = await hostWith(t, 'report', {
    startExport: job,
    getExport: job,
    rows: give({ rows: [] }),
  })
  t.equal((await staff.rest('GET', '/reports/exports/A1/download')).status, 200)
  t.match(host.audit.at(-1), {
    user_id: 'sam',
    phase: 'read',
    resource: 'GET /reports/exports/:id/download',
    subject: /A1$/,
    result: 'ok',
  })
})
