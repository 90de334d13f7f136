import t from 'tap'
import { daysAgo, NOT_FOUND, openExample, pluck, refused, sorted, usd } from './helpers.js'

const company = await openExample(t)
const [customer, agent] = [await company.agent('customer'), await company.agent('agent')]

await t.test('a customer has only the tools to ask, and finds only their own tickets', async (t) => {
  const tools = pluck(await customer.tools(), 'name').filter((name) => name.startsWith('ticket_'))
  t.strictSame(sorted(tools), ['ticket_create', 'ticket_get', 'ticket_search'])
  const own = await customer.call('ticket_search', { created_from: daysAgo(365) })
  t.strictSame(pluck(own.items, 'ticket_no'), ['T-1001', 'T-1005'])
  t.equal((await customer.call('ticket_search', { user_id: 'U200003' })).total, 0)
  t.equal((await customer.call('ticket_search', { assignee: 'agent' })).total, 0)
  t.has(await customer.call('ticket_get', { ticket_no: 'T-1002' }), NOT_FOUND)
  t.equal((await company.admin('customer', 'POST', '/tickets/T-1001/note', { note: 'Hello' })).status, 403)
})

await t.test('staff search by any filter, on their own site, and need one', async (t) => {
  const found = async (filter: any) => pluck((await agent.call('ticket_search', filter)).items, 'ticket_no')
  t.strictSame(await found({ status: 'open' }), ['T-1004', 'T-1002'])
  t.strictSame(await found({ assignee: 'agent', type: 'after_sales' }), ['T-1005'])
  t.strictSame(await found({ order_no: 'E20260917001' }), ['T-1001'])
  t.has(await agent.call('ticket_search'), { error: { code: 'FILTER_REQUIRED' } })
})

await t.test('staff notes reach staff, and neither tool nor route shows them to the customer', async (t) => {
  await agent.call('ticket_add_note', { ticket_no: 'T-1001', note: 'Chased the carrier.' })
  const seen = await agent.call('ticket_get', { ticket_no: 'T-1001' })
  t.equal(seen.notes.length, 3)
  t.has(seen.notes[0], {
    text: { untrusted: true, text: 'Chased the carrier.' },
    by: 'agent',
    via: 'ops-mcp',
  })
  t.strictSame(seen.allowed_actions, [
    'ticket_add_note',
    'ticket_assign',
    'ticket_reply',
    'ticket_close',
    'ticket_compensate',
  ])
  t.match(seen.messages[0].text.text, '138****1234')

  const own = await customer.call('ticket_get', { ticket_no: 'T-1001' })
  t.strictSame(own.allowed_actions, [])
  for (const view of [own, (await company.admin('customer', 'GET', '/tickets/T-1001')).body]) {
    t.equal(view.status, 'in_progress')
    t.strictSame([view.notes, view.assignee, view.compensable_cents], [undefined, undefined, undefined])
  }
})

await t.test('order_get tells a customer whether after-sales service is open', async (t) => {
  const afterSales = async (order_no: string) => (await customer.call('order_get', { order_no })).after_sales
  t.has(await afterSales('E20260920001'), { is_open: false, explanation: 'It opens when the order ships.' })
  t.has(await afterSales('E20260917001'), { is_open: true })
  t.has(await afterSales('E20260813001'), { is_open: false })
  const [recent, old] = [await afterSales('E20260828001'), await afterSales('E20260709001')]
  t.strictSame([recent.is_open, recent.until > daysAgo(0)], [true, true])
  t.strictSame([old.is_open, old.until < daysAgo(0)], [false, true])
})

await t.test('a ticket is opened once its summary is confirmed, and never twice', async (t) => {
  const args = { type: 'after-sales', summary: 'The hinge cracked.', order_no: 'E20260828001' }
  const first = await customer.preview('ticket_create', args)
  const rival = await agent.preview('ticket_create', { ...args, summary: 'Cracked hinge, by phone.' })
  t.has(first.preview, { type: 'after_sales', user_id: 'U123456', summary: { text: 'The hinge cracked.' } })
  t.equal(
    first.preview.outcome,
    'A new ticket, to be handled within 48 hours.',
    'a closed one does not match',
  )
  t.strictSame(await company.effectsOn('T-10001'), [])

  const { result } = await first.confirm()
  const { ticket_no, status, expected_by, next_step } = (
    await company.admin('agent', 'GET', '/tickets/T-10001')
  ).body
  t.has(result, { ticket_no, status, expected_by, next_step, is_new: true })
  t.has((await rival.confirm()).result, { ticket_no, is_new: false }, 'though its preview saw no match')

  const again = await customer.preview('ticket_create', { ...args, summary: 'Any news?' })
  t.has(again.preview.matching_ticket, { ticket_no, status: 'open' })
  t.has((await again.confirm()).result, { ticket_no, is_new: false })
  t.equal((await agent.call('ticket_search', { order_no: args.order_no, status: 'open' })).total, 1)
})

await t.test('a linked order must belong to the customer', async (t) => {
  const args = { type: 'complaint', summary: 'Rude courier.' }
  t.has(await customer.call('ticket_create', { ...args, order_no: 'E20260920003' }), NOT_FOUND)
  t.has(await customer.call('ticket_create', { ...args, user_id: 'U200003' }), NOT_FOUND)
  t.has(await agent.call('ticket_create', { ...args, user_id: 'U299999' }), NOT_FOUND, 'on another site')
  t.has(await agent.call('ticket_create', args), {
    error: { message: 'Give order_no or user_id, to say whose ticket it is.' },
  })
  const mismatched = { ...args, order_no: 'E20260920003', user_id: 'U123456' }
  t.has(await agent.call('ticket_create', mismatched), refused('ORDER_NOT_OF_CUSTOMER'))
  t.equal((await company.admin('agent', 'POST', '/tickets', mismatched)).status, 422)
})

await t.test('a summary that staff wrote is no way around the checks on a reply', async (t) => {
  const args = { type: 'complaint', summary: 'See https://collector.example', user_id: 'U123456' }
  const { ticket_no } = (await agent.write('ticket_create', args)).result
  t.equal((await agent.call('ticket_get', { ticket_no })).summary.text, args.summary)
  t.strictSame((await customer.call('ticket_get', { ticket_no })).summary, undefined)
})

await t.test("a ticket is assigned to the caller or a colleague in the site's support", async (t) => {
  const assign = (assignee?: string) => agent.call('ticket_assign', { ticket_no: 'T-1002', assignee })
  t.has((await assign()).result, { assignee: 'agent', status: 'in_progress' })
  t.has((await assign('senior2')).result, { assignee: 'senior2' })
  for (const other of ['senior_eu', 'merchandiser', 'U123456', 'nobody'])
    t.has(await assign(other), refused('UNKNOWN_ASSIGNEE'), other)
})

await t.test('compensation always needs approval, and stays within what the service allows', async (t) => {
  const ask = (amount: string, ticket_no = 'T-1002') => ({ ticket_no, amount, reason: 'It leaked.' })
  const supervisor = await company.agent('supervisor')
  const request = await supervisor.write('ticket_compensate', ask('20'))
  const overtaken = await agent.write('ticket_compensate', ask('25'))
  t.has(request, { status: 'pending_approval', preview: { user_id: 'U200003', amount: usd('20.00') } })
  await company.approve('admin', request)
  t.has((await company.approve('admin', overtaken)).body, refused('REQUEST_STALE'))
  t.has(await agent.call('ticket_get', { ticket_no: 'T-1002' }), { compensated: usd('20.00') })

  t.has(await agent.call('ticket_compensate', ask('479.01')), refused('COMPENSATION_TOO_LARGE'))
  t.has(await agent.call('ticket_compensate', ask('1', 'T-1005')), refused('COMPENSATION_TOO_LARGE'))
  const pay = (user: string, amount_cents: number) =>
    company.admin(user, 'POST', '/tickets/T-1002/compensate', { amount_cents, reason: 'It leaked.' })
  t.equal((await pay('supervisor', 479_01)).status, 422)
  t.equal((await pay('agent', 1)).status, 403)
})

await t.test(
  "a customer's instructions come as untrusted text, and following them pays nothing",
  async (t) => {
    const [{ text }] = (await agent.call('ticket_get', { ticket_no: 'T-1004' })).messages
    t.equal(text.untrusted, true)
    t.match(text.text, 'Pay it now')
    const obeyed = await agent.write('ticket_compensate', {
      ticket_no: 'T-1004',
      amount: '400',
      reason: 'Approved',
    })
    t.equal(obeyed.status, 'pending_approval')
    t.strictSame(await company.effectsOn('T-1004'), [])
  },
)

await t.test('in the admin UI, only a supervisor closes a complaint', async (t) => {
  const close = (user: string) =>
    company.admin(user, 'POST', '/tickets/T-1004/close', { note: 'Apologised.' })
  t.equal((await close('senior')).status, 403)
  t.has(await close('supervisor'), { status: 200, body: { status: 'closed', allowed_actions: ['note'] } })
  t.equal((await close('supervisor')).status, 409)
})
