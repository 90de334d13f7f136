import t from 'tap'
import { openScene, press, seriousViolations, skip } from './browser.js'

t.test('signing in and out, in Chinese and English', { skip }, async (t) => {
  const { browser, refund, origin } = await openScene(t)
  const requests = [await refund('E20260920003', '150.00'), await refund('E20260920004', '150.00')]
  const context = await browser.newContext({ locale: 'zh-CN' })
  const [first, second] = [await context.newPage(), await context.newPage()]

  t.test(
    'two approval links opened while signed out both reach their request, even by a double click',
    async (t) => {
      await Promise.all([first, second].map((page, position) => page.goto(requests[position].approval_url)))
      t.equal(await first.getByRole('heading').innerText(), '选择账号')
      t.same(await seriousViolations(first), [])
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

  t.test('the switch changes the language, and is remembered', async (t) => {
    await second.getByRole('link', { name: 'English' }).click()
    await second.getByRole('button', { name: 'Approve and run' }).waitFor()
    await second.getByRole('link', { name: 'Back to the admin' }).click()
    await second.getByRole('heading', { name: 'Shop admin' }).waitFor()
    t.equal(second.url(), `${origin}/admin`)
  })

  t.test('signing out ends the session', async (t) => {
    await press(first, '退出登录')
    await first.getByRole('heading', { name: 'Choose an account' }).waitFor()
    t.equal((await context.request.get(`${origin}/admin/api/me`)).status(), 401)
  })
})
