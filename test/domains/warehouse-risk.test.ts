import t from 'tap'
import { openExample, pluck, refused } from './helpers.js'

const company = await openExample(t)
const [clerk, analyst] = [await company.agent('warehouse'), await company.agent('risk')]
const reason = 'Asked for'

const count = (sku_id: string, warehouse_id: string, counted: number) =>
  clerk.write('stock_take', { sku_id, warehouse_id, counted, reason })
const stockOf = (sku_id: string) => clerk.call('stock_get', { sku_id })

await t.test(
  'a stock-take replaces one total, serves waiting orders, and changes what can be sold',
  async (t) => {
    t.has(await stockOf('S-1001'), { on_hand: 0, available: 0, backordered: 2 })
    const request = await count('S-1001', 'seattle', 10)
    t.has(request, { status: 'pending_approval', preview: { warehouse_id: 'W-SEA', difference: 10 } })
    await company.approve('warehouse_lead', request)
    t.has(await stockOf('S-1001'), { on_hand: 10, reserved: 2, available: 8, backordered: 0 })
    t.has((await company.admin('admin', 'GET', '/products/P-1001')).body.skus, [{ stock: 8 }])
  },
)

await t.test('a count below what is reserved warns, and leaves the other warehouse alone', async (t) => {
  const request = await count('S-1002', 'W-SEA', 1)
  t.match(request.preview.warning, '1 reserved units are missing')
  await company.approve('warehouse_lead', request)
  t.has(await stockOf('S-1002'), {
    backordered: 1,
    warehouses: [
      { on_hand: 1, available: 0 },
      { on_hand: 10, available: 10 },
    ],
  })
})

await t.test('a count is not applied after goods have moved', async (t) => {
  const request = await count('S-1003', 'W-SEA', 150)
  await company.admin('admin', 'PUT', '/skus/S-1003/stock', { stock: 300 })
  await company.approve('warehouse_lead', request)
  t.has(await clerk.call('operation_get', { operation_id: request.operation_id }), { status: 'stale' })
  t.has(await stockOf('S-1003'), { available: 300 })
})

await t.test('the warehouse is never chosen for the user', async (t) => {
  for (const warehouse_id of [undefined, 'W-DUB']) {
    const { error } = await clerk.call('stock_take', { sku_id: 'S-1003', warehouse_id, counted: 5, reason })
    t.match(error, { code: 'WAREHOUSE_REQUIRED', message: 'W-SEA (Seattle), W-NJ (Newark)' })
  }
})

await t.test("deliveries and cases are found by each filter, on the caller's site alone", async (t) => {
  const deliveries = async (filter: object) =>
    pluck((await clerk.call('inbound_search', filter)).items, 'inbound_id')
  t.strictSame(await deliveries({ sku_id: 's-1002' }), ['IN-1001', 'IN-1004'])
  t.strictSame(await deliveries({ status: 'delayed' }), ['IN-1002'])
  t.strictSame(await deliveries({ warehouse_id: 'W-DUB' }), [])
  t.has(await clerk.call('inbound_search'), { error: { code: 'FILTER_REQUIRED' } })

  const cases = async (filter: object) => pluck((await analyst.call('case_search', filter)).items, 'case_id')
  t.strictSame(await cases({ status: 'open' }), ['RC-1001', 'RC-1002'])
  t.strictSame(await cases({ rule_id: 'RR-1002', min_score: 80 }), ['RC-1002'])
  t.strictSame(await cases({ order_no: 'E20260920009', user_id: 'U200009' }), ['RC-1001'])
  t.has(await analyst.call('case_search'), { error: { code: 'FILTER_REQUIRED' } })
})

await t.test('a verdict can be taken back, and both marks stay on record', async (t) => {
  for (const status of ['fraud', 'open'])
    await analyst.write('case_mark', { case_id: 'RC-1001', status, reason })
  t.strictSame(pluck((await analyst.call('case_get', { case_id: 'RC-1001' })).marks, 'status'), [
    'open',
    'fraud',
  ])
  t.has(await analyst.call('case_mark', { case_id: 'RC-1001', status: 'open', reason }), refused('NO_CHANGE'))
})

await t.test('a rule change shows a diff, and does not outlive another change to the rule', async (t) => {
  const update = (settings: object) =>
    analyst.write('risk_rule_update', { rule_id: 'RR-1001', ...settings, reason })
  const [first, second] = [
    await update({ threshold: 5, action: 'review' }),
    await update({ is_enabled: false }),
  ]
  const changes = [{ field: 'threshold', from: '3', to: '5' }]
  t.strictSame(first.preview.changes, changes)
  for (const request of [first, second]) await company.approve('risk_lead', request)
  const outcomeOf = ({ operation_id }: any) => analyst.call('operation_get', { operation_id })
  t.strictSame((await outcomeOf(first)).result.changes, changes)
  t.has(await outcomeOf(second), { status: 'stale' })
  t.has((await analyst.call('risk_rule_list')).items, [{ settings: { threshold: 5, is_enabled: true } }])
  t.has(
    await analyst.call('risk_rule_update', { rule_id: 'RR-1002', window_hours: 5, reason }),
    refused('NO_WINDOW'),
  )
})
