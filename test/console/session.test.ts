import { atEachSize, borrowPage, press } from './browser.js'

atEachSize('signing in and out, in Chinese and English', async (t, { refund, agent, origin, viewport }) => {
  const requests = [await refund('E20260920003', '150.00'), await refund('E20260920004', '150.00')]
  const first = await borrowPage(t, { locale: 'zh-CN', viewport })
  const context = first.context()
  const second = await context.newPage()
  t.teardown(() => second.close())
  await second.setViewportSize(viewport)

  t.test(
    'two approval links opened while signed out both reach their request, even by a double click',
    async (t) => {
      await Promise.all([first, second].map((page, position) => page.goto(requests[position].approval_url)))
      t.equal(await first.getByRole('heading').innerText(), '选择账号')
      t.notMatch((await first.locator('button small').allInnerTexts()).join('\n'), /^\P{sc=Han}+$/mu)
      await first.locator('button[value=supervisor]').dblclick()
      await first.getByRole('article', { name: 'E20260920003' }).waitFor()
      await second.locator('button[value=supervisor]').click()
      await second.getByRole('article', { name: 'E20260920004' }).waitFor()
    },
  )

  t.test("a request's labels and reasons are in the browser's language", async (t) => {
    const card = await first.getByRole('article').innerText()
    for (const words of ['订单退款 · 订单 E20260920003', '已退款', '超过限额 100.00 USD', '原支付方式'])
      t.match(card, words)
    await press(first, '批准并执行')
    await first.getByText('由 supervisor 批准。').waitFor()
  })

  t.test("another domain's request is in Chinese too, with its date and its refusal", async (t) => {
    const ends_at = '2099-03-04T12:00:00.000Z'
    const merchandiser = await agent('merchandiser')
    const items = [{ sku_id: 'S-1002', price: '89.00' }]
    const promotion = await merchandiser.write('product_set_promotion', {
      items,
      ends_at,
      reason: '春季促销',
    })
    await merchandiser.call('product_set_status', { product_id: 'P-1001', status: 'on_shelf' })
    await first.goto(`${promotion.approval_url}/`)
    const card = await first.getByRole('article').innerText()
    for (const words of ['设置促销价', '促销一律需要审批。', '日常价', '2099年3月']) t.match(card, words)
    await first.goto(`${origin}/admin/mcp/audit?result=refused`)
    t.match(await first.locator('summary').first().innerText(), 'P-1001 已经是“上架”状态。')
  })

  t.test('the switch changes the language, and is remembered', async (t) => {
    await second.getByRole('link', { name: 'English' }).click()
    await second.getByRole('button', { name: 'Approve and run' }).waitFor()
    await second.getByRole('link', { name: 'Back to the admin' }).click()
    await second.getByRole('heading', { name: 'Shop admin' }).waitFor()
    t.equal(second.url(), `${origin}/admin`)
  })

  t.test('signing out ends the session, also for a copy of its cookie', async (t) => {
    const cookies = await context.cookies()
    await press(first, '退出登录')
    await first.getByRole('heading', { name: 'Choose an account' }).waitFor()
    await context.addCookies(cookies)
    t.equal((await context.request.get(`${origin}/admin/api/me`)).status(), 401)
  })
})
