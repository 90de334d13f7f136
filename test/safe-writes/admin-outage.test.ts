// The admin UI, while the store is slow or down.
import { setTimeout as sleep } from 'node:timers/promises'
import t, { type Test } from 'tap'
import { eventually, openScene, refund, type Scene } from '../operations/scene.js'
import { postgresSkip, runSql } from '../support/postgres.js'
import { redisSkip as skip } from '../support/redis.js'

const byHand = (scene: Scene, order_no: string) =>
  scene.admin('senior', 'POST', `/orders/${order_no}/refund`, { amount_cents: 40_00, reason: 'Damaged' })

/** Delays each of Redis's answers past the suite's wait for it, until the result is called. */
function slowDown(t: Test, { bff: { redis } }: Scene): () => void {
  const send = redis.sendCommand.bind(redis)
  const restore = () => void (redis.sendCommand = send)
  redis.sendCommand = async (command) => (await Promise.all([send(command), sleep(1100)]))[0]
  t.teardown(restore)
  return restore
}

t.test('a payment waits out a stall of the store, and then heeds the lock', { skip }, async (t) => {
  const scene = await openScene(t, { store: 'redis' })
  const [{ order_no }, free] = [await scene.lose('drop-reply'), await scene.order()]
  process.kill(Number(scene.redis?.pid), 'SIGSTOP')
  const answers = Promise.all([byHand(scene, order_no), byHand(scene, free)])
  await sleep(2000)
  process.kill(Number(scene.redis?.pid), 'SIGCONT')

  t.strictSame(
    (await answers).map(({ status }) => status),
    [409, 200],
  )
  t.strictSame([await scene.paid(order_no), await scene.paid(free)], [[40_00], [40_00]])
  t.notOk(scene.logs.some((line) => line.includes('without a lock')))
})

t.test('a store that stays slow is not taken for one that is down', { skip }, async (t) => {
  const scene = await openScene(t, { store: 'redis' })
  const [{ order_no }, free] = [await scene.lose('drop-reply'), await scene.order()]
  const restore = slowDown(t, scene)
  const [{ status, text }] = await Promise.all([byHand(scene, order_no), byHand(scene, free)])
  t.equal(status, 503)
  t.match(text, 'Nothing was paid')
  t.strictSame([await scene.paid(order_no), await scene.paid(free)], [[40_00], []])

  restore()
  t.equal((await byHand(scene, free)).status, 200)
})

t.test(
  'the UI pays while the store is down, and that is audited and counts afterwards',
  { skip },
  async (t) => {
    const scene = await openScene(t, { store: 'redis', redisArgs: ['--appendonly', 'yes'] })
    const [order_no, senior] = ['E20260917001', await scene.senior()]
    process.kill(Number(scene.redis?.pid), 'SIGSTOP')
    t.equal((await byHand(scene, order_no)).status, 200)
    await scene.redis?.kill()
    const compensation = { amount_cents: 45_00, reason: 'Late' }
    t.equal((await scene.admin('supervisor', 'POST', '/tickets/T-1001/compensate', compensation)).status, 200)
    t.equal(scene.logs.filter((line) => line.includes('in the admin UI without a lock')).length, 2)

    await scene.redis?.start()
    const first = await eventually('the store is back', async () => {
      await sleep(50)
      const answer = await senior.call('order_refund', refund(order_no, '15.01'))
      return answer.status === 'preview' && answer
    })
    t.match(first.approval_reasons, [`order ${order_no} to 100.01 USD`], 'both count from the first preview')
    const rows = await scene.audit({ subject: order_no })
    t.equal(rows.filter(({ summary }) => summary.includes('without a lock')).length, 2)
  },
)

t.test(
  'a database whose statements run out of time is not down either',
  { skip: postgresSkip },
  async (t) => {
    const scene = await openScene(t, { store: 'postgres' })
    const { order_no } = await scene.lose('drop-reply')
    const blocked = runSql(
      String(scene.database?.url),
      'DO $$ BEGIN LOCK ops_mcp.ledger_entries, ops_mcp.records; PERFORM pg_sleep(8); END $$',
    )
    await sleep(200)
    t.equal((await byHand(scene, order_no)).status, 409)
    await blocked
    t.strictSame(await scene.paid(order_no), [40_00])
  },
)
