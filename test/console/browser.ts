// Real Chromium on the example company. A console error or a CSP violation fails the test that caused it.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import axe from 'axe-core'
import { chromium, type BrowserContextOptions, type Cookie, type Locator, type Page } from 'playwright-core'
import tap, { type Test } from 'tap'
import { NO_LIMITS, openCompany, type CompanyOptions } from '../support/company.js'

const executablePath =
  process.env.CHROMIUM ||
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
    .find(existsSync)

const MISSING = 'Chromium is not installed: put it on PATH, or name it in CHROMIUM'
if (!executablePath && process.env.CI === 'true') throw new Error(MISSING)
export const skip = executablePath ? false : MISSING

// A browser on a busy machine needs more than a file's usual time.
tap.setTimeout(600_000)

export const DESKTOP = { width: 1280, height: 800 }
export const PHONE = { width: 375, height: 740 }

export async function launchBrowser(t: Test) {
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] })
  t.teardown(() => browser.close())
  return browser
}

export type Scene = Awaited<ReturnType<typeof openScene>>

export async function openScene(t: Test, { options, ...rest }: CompanyOptions = {}) {
  const company = await openCompany(t, { ...rest, options: { limits: NO_LIMITS, ...options } })
  const browser = await launchBrowser(t)

  const sessions = new Map<string, Cookie[]>()

  /** Opens a console address. An account's first visit signs in through the provider's account picker. */
  async function signIn(t: Test, account: string, path = '', { tolerate, ...how }: SignInOptions = {}) {
    const context = await browser.newContext({ viewport: DESKTOP, locale: 'en-US', ...how })
    await context.addCookies(sessions.get(account) ?? [])
    const page = await context.newPage()

    const complaints: string[] = []
    page.on('pageerror', (error) => complaints.push(error.message))
    page.on('console', (message) => {
      const isOurs = page.url().startsWith(company.origin) && !message.location().url.includes('favicon')
      if (isOurs && message.type() === 'error' && !tolerate?.test(message.text()))
        complaints.push(message.text())
    })
    t.teardown(async () => {
      await context.close()
      if (complaints.length > 0) throw new Error(`The browser complained: ${complaints.join('\n')}`)
    })

    await page.goto(new URL(path.startsWith('http') ? path : `/admin/mcp${path}`, company.origin).href)
    if (!sessions.has(account)) await page.locator(`button[value="${account}"]`).click()
    await page.locator('.sidebar').waitFor()
    await settled(page)
    sessions.set(account, await context.cookies(`${company.origin}/admin`))
    return page
  }

  /** Has an agent ask for a refund. Over 100.00, it awaits approval. */
  async function refund(
    order_no: string,
    amount: string,
    { by = 'senior', reason = 'Arrived damaged' } = {},
  ) {
    return (await company.agent(by)).write('order_refund', { order_no, amount, reason })
  }

  const operation = async (id: string) => (await company.admin('admin', 'GET', `/mcp/operations/${id}`)).body
  const refunds = async (order: string) =>
    (await company.ledger()).filter(({ action, subject }) => action === 'refund' && subject === order)

  return { ...company, browser, signIn, refund, operation, refunds }
}

interface SignInOptions extends BrowserContextOptions {
  /** Chromium logs every refused request as an error, and some tests provoke one. */
  tolerate?: RegExp
}

export const press = (within: Locator | Page, name: string) =>
  within.getByRole('button', { name, exact: true }).click()

export async function settled(page: Page) {
  await page.locator('main:has(h1):not(:has(.loading))').waitFor()
}

/** Follows a link of the main navigation. */
export async function goTo(page: Page, name: string) {
  await page.getByRole('navigation', { name: 'Console' }).getByRole('link', { name }).click()
  await page.getByRole('heading', { level: 1, name }).waitFor()
  await settled(page)
}

export async function seriousViolations(page: Page, rules?: string[], within = 'html') {
  // Evaluated by the debugger, as the page's policy would refuse a script element.
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source)
  const options = JSON.stringify({ resultTypes: ['violations'], runOnly: rules })
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run('${within}', ${options})`)
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))
}
