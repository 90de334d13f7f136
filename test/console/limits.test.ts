import type { Locator, Page } from 'playwright-core'
import { inEachWorkplace, returnTo } from './workplace.js'

inEachWorkplace('a manager and a platform administrator set limits', async (t, workplace) => {
  const { signIn, refund, agent, admin, origin, say, either, press, assertAccessible } = workplace
  const REFUND = either('Order refund', '订单退款')
  const PER_ORDER = say('Per order or other subject')
  await refund('E20260920003', '95.00')
  await refund('E20260920004', '150.00', { by: 'senior2' })
  await refund('E20260920005', '400.00', { by: 'senior3' })
  const manager = await signIn(t, 'supervisor', '/limits', { tolerate: /40[09]/ })
  const platform = await signIn(t, 'admin', '/limits')

  const card = (page: Page, name = REFUND) => page.getByRole('region', { name, exact: true })
  const rowOf = (page: Page, role: string) => card(page).locator('.limits tr', { hasText: role })
  const change = (within: Locator, role: string) =>
    within.getByRole('button', { name: `${say('Change')} ${role} · USD` }).click()
  const sees = (within: Locator, text: string) => within.getByText(text).first().waitFor()
  const canSave = async (within: Locator) =>
    (await within.getByRole('button', { name: say('Save this change') }).count()) > 0
  async function tryOut(within: Locator, label?: string, text = '') {
    if (label) await within.getByLabel(label).fill(text)
    await press(within, 'Try it on this period')
    await sees(within, say('What would change, and for whom'))
  }
  async function save(within: Locator) {
    await press(within, 'Save this change')
    await within.locator('.notice.good').waitFor()
  }
  const open = (page: Page, path: string) => page.goto(`${origin}/admin/mcp${path}`)
  const resultOf = (within: Locator, english: string) => within.getByText(say(english)).innerText()
  const RAN = 'Needed approval, and would have run without it'

  t.test('what is no amount of the currency is refused at its field', async (t) => {
    const limits = card(manager)
    await change(limits, 'cs_senior')
    const field = limits.getByLabel(PER_ORDER)
    for (const typed of ['abc', '¥50', '50%', '-5', '1.000', '5 0']) {
      await field.fill(typed)
      await press(limits, 'Try it on this period')
      await sees(
        limits,
        say('Type an amount of {currency}, such as {example}.', { currency: 'USD', example: '50.00' }),
      )
      t.equal(await field.getAttribute('aria-invalid'), 'true', typed)
    }
    await assertAccessible(t, manager, 'limit-refused')
  })

  t.test('a manager tries any limit, and cannot save one that would not be in force', async (t) => {
    const limits = card(manager)
    await tryOut(limits, PER_ORDER, 'usd 200')
    t.match(await resultOf(limits, RAN), /1.*150\.00 USD/)
    await sees(
      limits,
      say('It is above the configured limit. Only a platform administrator can raise that, for a time.'),
    )
    t.equal(await canSave(limits), false)

    await limits.getByLabel(say('Per person')).fill('2,000')
    await tryOut(limits, PER_ORDER, '$500')
    t.match(await resultOf(limits, RAN), /2.*550\.00 USD/)
    await sees(limits, say('It cannot be saved, because it would not be in force.'))
    t.equal(await canSave(limits), false)
    await assertAccessible(t, manager, 'limit-out-of-reach')
    await press(limits, 'Cancel')
  })

  t.test('the platform raises a limit for a time, and the manager sees until when', async (t) => {
    const limits = card(platform)
    await change(limits, 'cs_senior')
    await tryOut(limits, PER_ORDER, '200')
    await assertAccessible(t, platform, 'limit-raise')
    await save(limits)
    t.equal((await refund('E20260920006', '180.00', { by: 'senior4' })).status, 'done')
    await returnTo(manager)
    await sees(rowOf(manager, 'cs_senior'), say('raised until {time}').trim().slice(0, 5))
    t.match(await rowOf(manager, 'cs_senior').innerText(), /\s200\.00 USD/)
  })

  t.test("one role's change copies no other's, so a global restore reaches the tenant", async (t) => {
    await change(card(platform), 'supervisor')
    await tryOut(card(platform), PER_ORDER, '40')
    await save(card(platform))

    const limits = card(manager)
    await change(limits, 'ops_admin')
    await limits.getByLabel(say('Always needs approval')).check()
    await tryOut(limits)
    await admin('admin2', 'PATCH', '/mcp/controls?level=tenant', { disabled_clients: ['old-client'] })
    await returnTo(manager)
    await sees(limits, say('Someone has changed the controls since. Try it again.'))
    t.equal(await canSave(limits), false)
    await tryOut(limits)
    await save(limits)
    t.match(await rowOf(manager, 'supervisor').innerText(), /\s40\.00 USD/)

    await admin('admin2', 'POST', '/mcp/controls/rollback', { to_version: 0 })
    t.equal((await refund('E20260920007', '90.00', { by: 'supervisor' })).status, 'done')
    await open(manager, '/controls')
    const newest = card(manager, say('History')).locator('.entries > li').first()
    await newest.locator('.differences li').waitFor()
    t.same(await newest.locator('.differences li').allInnerTexts(), [
      `${REFUND} · ops_admin · USD: ${say('not set')} → ${say('Always needs approval')}`,
    ])
  })

  t.test('compensation gets a limit', async (t) => {
    await open(platform, '/limits?tool=ticket_compensate')
    const limits = platform.getByRole('region').first()
    await change(limits, 'cs_senior')
    await tryOut(limits, say('Per request'), '20')
    await save(limits)
    const senior = await agent('senior5')
    const { items } = await senior.call('ticket_search', { user_id: 'U123456' })
    const ticket_no = items.find(({ order_no, status }: any) => order_no && status !== 'closed').ticket_no
    const preview = await senior.preview('ticket_compensate', { ticket_no, amount: '5.00', reason: 'Late' })
    t.equal(preview.needs_approval, false)
  })

  t.test('a condition is built from the form, and the trial says what it could not check', async (t) => {
    await open(manager, '/limits')
    const conditions = card(manager, say('Conditions'))
    const comparison = (number: number) =>
      conditions.getByRole('group', { name: say('Comparison {number}', { number }) })
    await press(conditions, 'Add a condition')
    await conditions.getByLabel(say('Name of the condition')).fill('Large <b>and</b> by card')
    await comparison(1).getByRole('combobox').first().selectOption('customer_refunds_30_days')
    await tryOut(conditions, say('Value'), '3')
    const unrecorded =
      'For {count} of them, what a condition compares was not recorded. They were tried without that condition.'
    await sees(conditions, say(unrecorded, { count: 5 }))

    await comparison(1).getByRole('combobox').first().selectOption('payment_method')
    await comparison(1).getByLabel(say('Value')).fill('转账（对公）Ａ')
    const trial = manager.waitForRequest(/simulate/)
    await tryOut(conditions)
    t.match((await trial).postData(), '转账（对公）a', "a backend's own brackets stay as they are")
    await comparison(1).getByLabel(say('Value')).fill('Card')
    await press(conditions, 'Add a comparison')
    await comparison(2).getByRole('combobox').first().selectOption('amount')
    await comparison(2).getByRole('combobox').last().selectOption('>')
    await comparison(2).getByLabel(say('Value')).fill('92')
    await conditions.getByLabel(either('Order cancel', '取消订单')).check()
    await tryOut(conditions)
    await assertAccessible(t, manager, 'condition-form')
    await save(conditions)
    const { policy } = (await admin('supervisor', 'GET', '/mcp/controls')).body.layers.tenant
    t.same(policy.order_cancel.conditions, {
      'Large <b>and</b> by card': 'payment_method.lowerAscii() == "card" && currency == "USD" && amount > 92',
    })
    t.equal((await refund('E20260920008', '93.00', { by: 'senior6' })).status, 'pending_approval')
  })

  t.test("the tenant's total is tried and saved", async (t) => {
    const totals = card(manager, say("The tenant's total"))
    await press(totals, 'Change the totals')
    await tryOut(totals, `${say('Refused above, whoever approves')} (USD)`, '400')
    t.match(await resultOf(totals, "Would have been refused for the tenant's total"), 'USD')
    await assertAccessible(t, manager, 'tenant-total')
    await save(totals)
    await t.rejects(refund('E20260920009', '50.00', { by: 'senior7' }), /TENANT_CEILING/)
  })

  t.test('"1,500" dinars may be one and a half, so it is refused', async (t) => {
    await admin('supervisor', 'PATCH', '/mcp/controls', { tenant_totals: { KWD: { refuse_above: '2000' } } })
    await open(manager, '/limits')
    const totals = card(manager, say("The tenant's total"))
    await press(totals, 'Change the totals')
    const field = totals.getByLabel(`${say('Refused above, whoever approves')} (KWD)`)
    await field.fill('1,500')
    await press(totals, 'Try it on this period')
    await sees(
      totals,
      say('Type an amount of {currency}, such as {example}.', { currency: 'KWD', example: '50.000' }),
    )
    t.equal(await field.getAttribute('aria-invalid'), 'true')
  })

  t.test('the Catalogue says which tools the viewer lacks, and gives their own limits', async (t) => {
    await open(manager, '/catalog')
    const row = (tool: string) => manager.locator('tr', { has: manager.locator(`code:text-is("${tool}")`) })
    for (const tool of ['order_refund', 'product_update_price'])
      await manager
        .locator('details', { has: row(tool) })
        .locator('summary')
        .click()
    const lacked = await row('product_update_price').innerText()
    t.match(lacked, say('Not open to you'))
    t.notMatch(lacked, either('Available', '可用'))
    t.match(await row('order_refund').innerText(), either('Available', '可用'))
    const own = await card(manager, say('Your limits')).locator('tr', { hasText: REFUND }).innerText()
    t.match(own, `${PER_ORDER} 100.00 USD · ${say('Per person')} 300.00 USD`)
    t.match(own, 'Large <b>and</b> by card')
    await assertAccessible(t, manager, 'catalogue')
  })
})
