import type { Page } from 'playwright-core'
import t from 'tap'
import { openHost } from '../sign-in/host.js'
import { axeViolations, borrowPage, openScene, settled, skip } from './browser.js'
import { busyDay } from './busy-day.js'
import { assertWellMade, CONTRAST, VIEWS } from './well-made.js'

/** Opens what a page shows only on request. */
async function unfold(page: Page, path: string) {
  if (path === '/limits') {
    await page.locator('.limits button').first().click()
    await page.locator('input[name=per_subject]').fill('50')
    await page.keyboard.press('Enter')
    await page.locator('.editor .differences').waitFor()
  }
  if (path === '/controls') await page.locator('[aria-expanded]').first().click()
  await page
    .locator(path === '/catalog' ? 'details:has(.tools)' : 'details')
    .evaluateAll(([first]) => first?.setAttribute('open', ''))
}

t.test('every page of the console', { skip }, async (t) => {
  const scene = await openScene(t)
  const { signIn, origin } = scene
  const host = await openHost(t)
  const operations = Object.values(await busyDay(scene)).map(
    ({ operation_id }) => `/operations/${operation_id}`,
  )
  const paths = [
    '',
    '/approvals',
    '/operations',
    ...operations,
    '/reviews',
    '/reports',
    '/search?q=E20260920008',
    '/audit?user_id=senior2',
    '/limits',
    '/controls',
    '/catalog',
  ]

  for (const view of VIEWS) {
    t.test(`is accessible, fits and is self-contained in ${view.locale}`, async (t) => {
      const page = await signIn(t, 'admin', '', view)
      const origins = new Set<string>()
      page.on('request', (request) => origins.add(new URL(request.url()).origin))
      for (const [position, path] of paths.entries()) {
        await page.goto(`${origin}/admin/mcp${path}`)
        await settled(page)
        await unfold(page, path)
        t.equal(await page.locator('[style], style, script:not([src])').count(), 0, 'nothing inline')
        await assertWellMade(t, page, view, `${position}-${path.split(/\W/)[1] ?? 'overview'}`)
      }
      t.same([...origins], [origin])
    })

    t.test(`so are the sign-in, the consent page and the connected clients in ${view.locale}`, async (t) => {
      const page = await borrowPage(t, view)
      await page.goto(`${origin}/admin/mcp`)
      await assertWellMade(t, page, view, 'sign-in')

      await host.connect('ann')
      const { browser, page: consent } = await host.start('ann')
      const cookies = Array.from(browser.cookies, ([name, value]) => ({ name, value, url: host.origin }))
      await page.context().addCookies(cookies)
      await page.goto(consent.url.href)
      await page.getByText(view.locale === 'zh-CN' ? '查看便签。' : 'Shows a note.').waitFor()
      await assertWellMade(t, page, view, 'consent')

      await page.goto(`${host.origin}/admin/mcp/clients`)
      await page.getByText('Test client').first().waitFor()
      await assertWellMade(t, page, view, 'clients')
    })
  }

  t.test('keeps each kind of button readable under the pointer and in focus', async (t) => {
    const page = await signIn(t, 'admin', '/controls')
    for (const [path, kinds] of [
      ['/controls', ['button.danger', 'button.slim', 'button.link', '.tabs a', 'nav a']],
      ['/approvals', ['button.primary', 'main button', 'a.button']],
    ] as const) {
      await page.goto(`${origin}/admin/mcp${path}`)
      await settled(page)
      for (const colorScheme of ['light', 'dark'] as const) {
        await page.emulateMedia({ colorScheme })
        for (const kind of kinds) {
          await page.locator(kind).first().focus()
          await page.locator(kind).first().hover()
          t.same(await axeViolations(page, CONTRAST, ':focus'), [], `${kind}, ${colorScheme}`)
        }
      }
    }
  })

  t.test('can be reached by keyboard, and by the back button', async (t) => {
    const page = await signIn(t, 'admin')
    const focused = () => page.locator(':focus').innerText()
    await page.keyboard.press('Tab')
    t.equal(await focused(), 'Skip to content')
    for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key)

    await page.locator('h1:focus').waitFor()
    t.equal(await focused(), 'Approvals')
    t.equal(await page.title(), 'Approvals · MCP console')
    t.equal(page.url(), `${origin}/admin/mcp/approvals`)

    await page.goBack()
    await page.getByRole('heading', { name: 'Overview' }).waitFor()
    t.match(await page.locator('[aria-current=page]').innerText(), 'Overview')
  })

  t.test("shows whatever else a domain's card carries", async (t) => {
    const page = await signIn(t, 'admin')
    await page.route('**/api/mcp/catalog', async (route) => {
      const json = await (await route.fetch()).json()
      Object.assign(json.domains[0], {
        resources: [{ uri: 'policy://refunds' }],
        skills: ['triage', 'late_parcel'],
        audit_needs: 'Keep for seven years',
      })
      await route.fulfill({ json })
    })
    await page.getByRole('link', { name: 'Catalogue' }).click()
    const card = await page.getByRole('region', { name: 'Order', exact: true }).textContent()
    for (const shown of [
      'Order team',
      'order_refund',
      'policy://refunds',
      'triage, late_parcel',
      'seven years',
    ])
      t.match(card, shown)
    t.match(
      await page.getByRole('region', { name: 'What the terms mean' }).innerText(),
      /R3\s+Money[^]*By the assistant/,
    )
    t.match(
      await page.getByRole('region', { name: 'Connect an assistant' }).textContent(),
      `claude mcp add --transport http ops ${origin}/mcp`,
    )
  })
})
