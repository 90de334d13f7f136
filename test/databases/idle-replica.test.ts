// The store drops the commit count of a replica that has saved nothing for a week.
import t, { type Test } from 'tap'
import { refund } from '../operations/plain-shop.js'
import { DAY, eventually } from '../operations/scene.js'
import { DATABASES, query } from '../support/databases.js'
import { codeOf, openShopOn, optionsFor } from './pool.js'

for (const { title, skip, start } of Object.values(DATABASES)) {
  t.test(`a replica whose count was dropped, on ${title}`, { skip }, async (t) => {
    const { createDatabase, stop } = await start()
    t.teardown(stop)

    async function idleReplica(t: Test) {
      const url = await createDatabase()
      const options = { ...optionsFor(t, url), lifetimes: { sweep_seconds: 0.01 } }
      const { host, staff, shop } = await openShopOn(t, options)
      // Not a refund, whose later steps would count again.
      await host.setControls({ disabled_users: ['someone'] })
      const counts = (where: string) => query(url, `SELECT process FROM ops_mcp.commit_counts WHERE ${where}`)
      const [{ process }] = await counts("process <> 'all'")
      host.advance(8 * DAY)
      await eventually('it is dropped', async () => (await counts(`process = '${process}'`)).length === 0)
      return {
        shop,
        staff,
        preview: async () => codeOf(await staff.call('pay_back', refund('1.00'))),
        lose: (where: string) => query(url, `DELETE FROM ops_mcp.commit_counts WHERE ${where}`),
      }
    }

    t.test('reports no loss, and notices the loss of its next commits', async (t) => {
      const { staff, shop, preview, lose } = await idleReplica(t)
      t.equal(await preview(), 'preview')
      t.equal(codeOf(await staff.write('pay_back', refund('10.00'))), 'done')
      t.strictSame([await preview(), shop.refunds], ['preview', [10_00]])
      await lose("process <> 'all'")
      t.equal(await preview(), 'WRITES_NOT_ENABLED')
    })

    t.test('still notices the loss of earlier commits', async (t) => {
      const { preview, lose } = await idleReplica(t)
      await lose("process = 'all'")
      t.equal(await preview(), 'WRITES_NOT_ENABLED')
    })
  })
}
