import t from 'tap'
import { startCompany } from '../../example/company.js'
import { readConfig } from '../../example/config.js'
import { freeCompanyPort } from '../../example/ports.js'
import { borrowPage, goTo, press, settled, skip } from './browser.js'
import { assertWellMade, VIEWS } from './well-made.js'

t.test(
  "the example's week of history shows who refunded most, and what a lower limit would do",
  { skip },
  async (t) => {
    const config = readConfig({ PORT: String(await freeCompanyPort()) })
    const company = await startCompany(config, { withHistory: true })
    t.teardown(company.close)
    const page = await borrowPage(t)
    await page.goto(`${config.publicUrl}/admin/mcp/reports`)
    await page.locator('button[value=supervisor]').click()
    await page.locator('.sidebar').waitFor()
    await settled(page)
    const people = page.getByRole('region', { name: 'By person' }).getByRole('listitem')
    t.match(await people.allInnerTexts(), { length: 3, 0: /senior02[^]*490.50 USD/ })
    await assertWellMade(t, page, VIEWS[0], 'week')

    await goTo(page, 'Limits')
    await press(page, 'Change cs_senior · USD')
    await page.getByLabel('Per order or other subject').fill('60')
    await press(page, 'Try it on this period')
    t.match(await page.getByText('would have needed it').innerText(), '5, worth 431.90 USD')
  },
)
