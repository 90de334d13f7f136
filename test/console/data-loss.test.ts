import { Redis } from 'ioredis'
import t from 'tap'
import { redisSkip } from '../support/redis.js'
import { goTo, openScene, press, skip } from './browser.js'
import { assertWellMade, VIEWS } from './well-made.js'

t.test('a store that has lost data, in the console', { skip: skip || redisSkip }, async (t) => {
  const { signIn, refund, agent, admin, redis: server, origin } = await openScene(t, { store: 'redis' })
  const redis = new Redis(String(server?.url))
  t.teardown(() => redis.disconnect())
  const keyOf = (id: string) => `ops-mcp:{audit-reads}:row:${id}`

  t.test('a verification lists every fault, and a gap can be acknowledged', async (t) => {
    const senior = await agent('senior')
    for (let count = 0; count < 4; count++) await senior.call('order_get', { order_no: 'E20260920001' })
    const [changed, , removed] = (await admin('admin', 'GET', '/mcp/audit?tool=order_get')).body.items
    const original = String(await redis.get(keyOf(changed.id)))
    await redis.set(keyOf(changed.id), original.replace('order_get', 'order_set'))
    await redis.multi().del(keyOf(removed.id)).zrem('ops-mcp:{audit-reads}:rows', removed.id).exec()

    const page = await signIn(t, 'admin', '/audit?user_id=nobody')
    await press(page, 'Verify the hash chain')
    await page.getByText('The chain is broken. Faults: 2.').waitFor()
    t.match(await page.getByRole('list', { name: 'Faults' }).getByRole('listitem').allInnerTexts(), [
      new RegExp(`${removed.id}.*It was removed[^]*Acknowledge`),
      new RegExp(`${changed.id}.*It was changed.$`),
    ])
    await assertWellMade(t, page, VIEWS[0], 'faults')

    await redis.set(keyOf(changed.id), original)
    await page.getByLabel('Why the rows are missing').fill('The failover on Monday')
    await press(page, 'Acknowledge the gap')
    await page.getByText('There is no new fault.').waitFor()
    t.match(await page.getByRole('status').innerText(), removed.id)
    t.match(
      (await admin('admin', 'GET', '/mcp/audit?user_id=admin')).body.items.find(
        (row: any) => row.acknowledged,
      ),
      {
        args: { note: { text: 'The failover on Monday' } },
      },
    )
  })

  t.test('every page says why writes are off, until they are switched on', async (t) => {
    await refund('E20260920003', '20.00')
    await redis.flushall()
    const page = await signIn(t, 'admin2')
    const warning = page.getByRole('alert').getByText('Writes are off, because the store has lost data.')
    await warning.waitFor()
    await page.goto(`${origin}/admin/mcp/approvals`)
    await warning.waitFor()
    await goTo(page, 'Controls')
    await assertWellMade(t, page, VIEWS[0], 'data-loss')

    await press(page, 'Switch writes on')
    await warning.waitFor({ state: 'detached' })
    t.match(await refund('E20260920004', '20.00'), { status: 'done' })
  })
})
