// The store drops the commit count of a replica that has saved nothing for a week.
import { setTimeout as sleep } from 'node:timers/promises'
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
      // On MariaDB a replica relies on a count only after it has seen it for a second.
      const preview = async () => codeOf(await staff.call('pay_back', refund('1.00')))
      for (const ms of [1000, 1000, 0]) await preview().then(() => sleep(ms))
      host.advance(8 * DAY)
      const counts = () => query(url, 'SELECT process FROM ops_mcp.commit_counts')
      await eventually('only the count of all is left', async () => (await counts()).length === 1)
      return {
        shop,
        preview,
        staff,
        loseACommit: (where: string) =>
          query(url, `UPDATE ops_mcp.commit_counts SET count = count - 1 WHERE ${where}`),
      }
    }

    t.test('reports no loss, and notices the loss of its next commit', async (t) => {
      const { staff, shop, preview, loseACommit } = await idleReplica(t)
      t.equal(await preview(), 'preview')
      t.equal(codeOf(await staff.write('pay_back', refund('10.00'))), 'done')
      t.strictSame([await preview(), shop.refunds], ['preview', [10_00]])
      await loseACommit("process <> 'all'")
      t.equal(await preview(), 'WRITES_NOT_ENABLED')
    })

    t.test('still notices the loss of an earlier commit', async (t) => {
      const { preview, loseACommit } = await idleReplica(t)
      await loseACommit("process = 'all'")
      t.equal(await preview(), 'WRITES_NOT_ENABLED')
    })
  })
}
