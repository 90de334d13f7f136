import type { Page } from 'playwright-core'
import t from 'tap'
import { DESKTOP, openScene, PHONE, seriousViolations, settled, skip } from './browser.js'
import { busyDay } from './busy-day.js'

/** A folder for a screenshot of each page. */
const { SCREENSHOTS } = process.env
const CONTRAST = ['color-contrast']

/** Opens what a page shows only on request. */
async function unfold(page: Page, path: string) {
  if (path === '/limits') {
    await page.locator('.limits button').first().click()
    await page.locator('input[name=per_subject]').fill('50')
    await page.keyboard.press('Enter')
    await page.locator('.editor .differences').waitFor()
  }
  if (path === '/controls') await page.locator('[aria-expanded]').first().click()
  await page.locator('details').evaluateAll(([first]) => first?.setAttribute('open', ''))
}

t.test('every page of the console', { skip }, async (t) => {
  const scene = await openScene(t)
  const { signIn, origin } = scene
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

  for (const [locale, viewport, colorScheme, otherScheme] of [
    ['en-US', DESKTOP, 'light', 'dark'],
    ['zh-CN', PHONE, 'dark', 'light'],
  ] as const) {
    t.test(
      `is accessible in both themes, fits and is self-contained: ${locale}, ${viewport.width} wide`,
      async (t) => {
        const page = await signIn(t, 'admin', '', { locale, viewport })
        const origins = new Set<string>()
        page.on('request', (request) => origins.add(new URL(request.url()).origin))

        for (const [position, path] of paths.entries()) {
          await page.emulateMedia({ colorScheme })
          await page.goto(`${origin}/admin/mcp${path}`)
          await settled(page)
          await unfold(page, path)
          if (SCREENSHOTS)
            await page.screenshot({ path: `${SCREENSHOTS}/${locale}-${position}.png`, fullPage: true })
          t.same(await seriousViolations(page), [], `axe on ${path || '/'}`)
          await page.emulateMedia({ colorScheme: otherScheme })
          t.same(await seriousViolations(page, CONTRAST), [], `contrast when ${otherScheme}`)
          t.equal(await page.locator('[style], style, script:not([src])').count(), 0, 'nothing inline')
          for (const size of [viewport === PHONE ? DESKTOP : PHONE, viewport]) {
            await page.setViewportSize(size)
            t.equal(
              await page.evaluate('document.documentElement.scrollWidth'),
              size.width,
              `${path} does not scroll sideways`,
            )
          }
        }
        t.same([...origins], [origin])
      },
    )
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
          t.same(await seriousViolations(page, CONTRAST, ':focus'), [], `${kind}, ${colorScheme}`)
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
    const card = await page.getByRole('region', { name: 'Order', exact: true }).innerText()
    for (const shown of [
      'Order team',
      'order_refund',
      'policy://refunds',
      'triage, late_parcel',
      'seven years',
    ])
      t.match(card, shown)
    t.match(
      await page.getByRole('region', { name: 'Connect an assistant' }).textContent(),
      `claude mcp add --transport http ops ${origin}/mcp`,
    )
  })
})
