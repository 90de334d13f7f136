import type { Page } from 'playwright-core'
import type { Test } from 'tap'
import { axeViolations, DESKTOP, PHONE } from './browser.js'

/** A folder for screenshots of each page. */
const { SCREENSHOTS } = process.env

export const CONTRAST = ['color-contrast']

const [LIGHT, DARK] = ['light', 'dark'] as const

/** Between them, each language is seen at both sizes and in both themes. */
export const VIEWS = [
  {
    locale: 'en-US',
    looks: [
      [PHONE, DARK],
      [DESKTOP, LIGHT],
    ],
  },
  {
    locale: 'zh-CN',
    looks: [
      [DESKTOP, DARK],
      [PHONE, LIGHT],
    ],
  },
] as const

/** The page is in the browser's language, has no fault that axe can find, and does not scroll sideways. */
export async function assertWellMade(
  t: Test,
  page: Page,
  { locale, looks }: (typeof VIEWS)[number],
  name: string,
) {
  t.equal(/\p{sc=Han}/u.test(await page.locator('h1').innerText()), locale === 'zh-CN', `${name}: language`)
  for (const [position, [viewport, colorScheme]] of looks.entries()) {
    const title = `${name}-${locale}-${viewport.width}-${colorScheme}`
    await page.setViewportSize(viewport)
    await page.emulateMedia({ colorScheme })
    if (SCREENSHOTS)
      await page.screenshot({ path: `${SCREENSHOTS}/${title}.png`, fullPage: true, caret: 'initial' })
    // A theme changes only colours, and the two languages have all rules run at different sizes.
    t.same(await axeViolations(page, position === 0 ? CONTRAST : undefined), [], `${title}: axe`)
    t.equal(await page.evaluate('document.documentElement.scrollWidth'), viewport.width, `${title}: fits`)
  }
}
