import { once } from 'node:events'
import type { Redis } from 'ioredis'
import t from 'tap'
import { opsMcp } from '../cli/command.js'
import { dump, restore } from '../formats/dump.js'
import { refund, type openPlainShop } from '../operations/plain-shop.js'
import { DAY, eventually } from '../operations/scene.js'
import { redisSkip as skip, startRedis } from '../support/redis.js'
import { codeOf, openRedis } from './shop-on-redis.js'

const BOSS = { userId: 'boss', roles: ['boss'] }
const UNMASK = { unmask_reason: 'To call back' }

async function cutOff(client: Redis) {
  client.disconnect()
  await once(client, 'end')
}

/** A command that was cut off makes the replica rest for a moment. Gives the controls that it first shows. */
async function reconnect(client: Redis, { asPlatform }: Awaited<ReturnType<typeof openPlainShop>>) {
  await client.connect()
  return eventually('it answers', async () => {
    const controls = await asPlatform('GET', '/controls')
    return !controls.error && controls
  })
}

t.test('a store that goes back', { skip }, async (t) => {
  t.test('switches writes off on every replica, until a platform role enables them', async (t) => {
    const { redis, replica } = await openRedis(t)
    const [one, other] = [await replica(), await replica()]
    const before = await dump(redis)
    await one.staff.write('pay_back', refund('80.00'))
    await restore(redis, before)

    t.match((await one.staff.call('pay_back', refund('80.00'))).error, {
      code: 'WRITES_NOT_ENABLED',
      message: /gone back/,
    })
    t.equal(codeOf(await other.staff.call('pay_back', refund('80.00'))), 'WRITES_NOT_ENABLED')
    t.equal(
      one.host.audit.filter(({ summary }) => summary.includes('has gone back or been emptied')).length,
      1,
    )
    await one.host.setControls({ disabled_users: ['someone'] })
    t.equal(codeOf(await one.staff.call('pay_back', refund('1.00'))), 'WRITES_NOT_ENABLED')
    await other.host.setControls({ writes_enabled: true })
    t.equal(codeOf(await one.staff.write('pay_back', refund('1.00'))), 'done')
  })

  t.test("is noticed by an idle replica, even after another's writes have made up the count", async (t) => {
    const { redis, replica } = await openRedis(t)
    const [one, other] = [await replica(), await replica()]
    const before = await dump(redis)
    await one.staff.write('pay_back', refund('80.00'))
    await restore(redis, { ...before, records: { ...before.records, 'ops-mcp:{ops}:commits:all': 100 } })
    await eventually(
      'writes are off',
      async () => !(await other.asPlatform('GET', '/controls')).writes_enabled,
    )
    t.pass('writes are off')
  })

  t.test(
    'is noticed by a replica that only saw the payment, after a new one made up the count',
    async (t) => {
      const { redis, ready, replica } = await openRedis(t)
      const client = await ready()
      const [witness, payer] = [await replica({}, client), await replica()]
      const requested = await payer.request('150.00')
      const before = await dump(redis)
      await payer.decide(requested, 'approve')
      t.strictSame(payer.shop.refunds.splice(0), [150_00])
      await payer.host.close()
      // Each check ends by writing this record. The second one began after the payment.
      const [health] = await redis.keys('*health')
      for (let checks = 0; checks < 2; checks++) {
        await redis.del(health)
        await eventually('it has checked the store', () => redis.exists(health))
      }

      await cutOff(client)
      await restore(redis, before)
      const { staff } = await replica()
      for (const order_no of ['A2', 'A3', 'A4'])
        await staff.write('pay_back', { ...refund('1.00'), order_no })
      await reconnect(client, witness)
      t.equal(codeOf(await witness.staff.call('pay_back', refund('1.00'))), 'WRITES_NOT_ENABLED')
      t.match((await witness.follow(requested)).message, 'it is not known whether')
    },
  )

  t.test('is noticed when the time jumps past the life of a count', async (t) => {
    const { redis, replica } = await openRedis(t)
    const { host, staff } = await replica()
    const before = await dump(redis)
    await staff.write('pay_back', refund('80.00'))
    await restore(redis, before)
    host.advance(8 * DAY)
    t.equal(codeOf(await staff.call('pay_back', refund('1.00'))), 'WRITES_NOT_ENABLED')
  })

  t.test('is not reported again by a replica that comes back after it was dealt with', async (t) => {
    const { redis, ready, replica } = await openRedis(t)
    const client = await ready()
    const [late, other] = [await replica({}, client), await replica()]
    const before = await dump(redis)
    for (const { staff } of [late, other]) await staff.write('pay_back', refund('10.00'))
    await cutOff(client)
    await restore(redis, before)
    t.equal(codeOf(await other.staff.call('pay_back', refund('1.00'))), 'WRITES_NOT_ENABLED')
    await other.host.setControls({ writes_enabled: true })
    const requested = await other.request('150.00')

    await reconnect(client, late)
    const afterwards = await dump(redis)
    t.equal((await late.follow(requested)).status, 'pending_approval')
    t.equal(codeOf(await late.staff.write('pay_back', { ...refund('1.00'), order_no: 'A2' })), 'done')
    await restore(redis, afterwards)
    t.equal(codeOf(await late.staff.call('pay_back', refund('2.00'))), 'WRITES_NOT_ENABLED', 'a new loss is')
  })

  t.test('voids what was open, and does not say that nothing happened', async (t) => {
    const { redis, replica } = await openRedis(t)
    const { host, staff, shop, request, decide, follow } = await replica()
    const requested = await request('150.00')
    const previewed = await staff.preview('pay_back', { ...refund('80.00'), order_no: 'A2' })
    const before = await dump(redis)
    await previewed.confirm()
    await decide(requested, 'approve', { seen: (await host.as(BOSS).present(requested)).seen })
    const later = await staff.preview('pay_back', { ...refund('1.00'), order_no: 'A3' })
    await later.confirm()
    await restore(redis, before)
    // A subject that does not show the payments, like the quote for a coupon.
    t.strictSame(shop.refunds.splice(0), [80_00, 150_00, 1_00])

    const assertNotKnown = async () => {
      const answers = [
        await previewed.confirm(),
        await later.confirm(),
        await decide(requested, 'approve'),
        await follow(requested),
        await follow(previewed.operation_id),
      ]
      for (const answer of answers) t.match((answer.error ?? answer).message, 'it is not known whether')
    }
    await assertNotKnown()
    await host.setControls({ writes_enabled: true })
    await assertNotKnown()
    t.has(await staff.call('pay_back', refund('150.00')), { status: 'preview', repeat_of: requested })
    host.advance(600)
    await assertNotKnown()
    t.strictSame(shop.refunds, [])
  })

  t.test('gets back the switches that it lost', async (t) => {
    const { redis, replica } = await openRedis(t)
    const { host, staff, asPlatform } = await replica()
    await host.setControls({ disabled_users: ['tester'] })
    await asPlatform('PATCH', '/controls?level=tenant', { disabled_tools: ['pay_other'] })
    await redis.flushall()
    t.equal(codeOf(await staff.call('thing_get', UNMASK)), 'USER_DISABLED')
    t.strictSame((await asPlatform('GET', '/controls')).disabled_tools, ['pay_other'])
    t.equal(
      codeOf(await host.as({ userId: 'bob', roles: ['staff'] }).call('thing_get', UNMASK)),
      'UNMASKING_OFF',
    )
  })

  t.test('gets back a switch from the only replica that knew it, though another came first', async (t) => {
    async function loseASwitch() {
      const { redis, ready, replica } = await openRedis(t)
      const clients = [await ready(), await ready()]
      const [first, knowing] = [await replica({}, clients[0]), await replica({}, clients[1])]
      const before = await dump(redis)
      await first.staff.write('pay_back', refund('10.00'))
      await cutOff(clients[0])
      await knowing.host.setControls({ disabled_users: ['cat'] })
      await cutOff(clients[1])
      await restore(redis, before)
      await reconnect(clients[0], first)
      async function bringBackTheOther() {
        const { writes_enabled, disabled_users } = await reconnect(clients[1], knowing)
        return [writes_enabled, disabled_users]
      }
      return { host: first.host, bringBackTheOther }
    }
    t.strictSame(await (await loseASwitch()).bringBackTheOther(), [false, ['cat']])

    const { host, bringBackTheOther } = await loseASwitch()
    await host.setControls({ writes_enabled: true, disabled_users: ['dog'] })
    t.strictSame(await bringBackTheOther(), [false, ['cat', 'dog']], 'and keeps one that was set since')
  })

  t.test('stays stopped when a slow restore overwrites the record of the loss', async (t) => {
    const { redis, replica } = await openRedis(t)
    const { host, shop, request, decide, follow } = await replica()
    await host.setControls({ writes_enabled: true })
    const requested = await request('150.00')
    const before = await dump(redis)
    await decide(requested, 'approve')
    await restore(redis, before)
    t.equal((await follow(requested)).status, 'stale')

    const counts = Object.entries((await dump(redis)).records).filter(([key]) => key.includes(':commits:'))
    await restore(redis, { ...before, records: { ...before.records, ...Object.fromEntries(counts) } })
    t.equal(codeOf(await decide(requested, 'approve')), 'OUTCOME_NOT_KNOWN')
    t.strictSame(shop.refunds, [150_00])
  })

  t.test('voids what was open when it is named as restored, with all replicas stopped', async (t) => {
    const { server, redis, replica } = await openRedis(t)
    const earlier = await replica()
    const requested = await earlier.request('150.00')
    const before = await dump(redis)
    await earlier.decide(requested, 'approve')
    await earlier.host.close()
    await restore(redis, before)
    const stop = ['controls', 'writes', 'off', '--after-restore', '--note', 'Restored']
    t.equal((await opsMcp([...stop, '--url', 'http://127.0.0.1:1'])).code, 2, 'it goes with a store')
    t.equal((await opsMcp([...stop, '--redis', server.url, '--tenant', 'test'])).code, 2)
    t.equal((await opsMcp([...stop, '--redis', server.url])).code, 0)

    const { host, shop, staff, decide } = await replica()
    t.equal(codeOf(await staff.call('pay_back', refund('1.00'))), 'WRITES_NOT_ENABLED')
    await host.setControls({ writes_enabled: true })
    t.equal(codeOf(await decide(requested, 'approve')), 'OUTCOME_NOT_KNOWN')
    t.equal(codeOf(await staff.write('pay_back', { ...refund('1.00'), order_no: 'A2' })), 'done')
    t.strictSame([earlier.shop.refunds, shop.refunds], [[150_00], [1_00]])
  })

  t.test('is not seen where a restart kept everything', async (t) => {
    const { server, replica } = await openRedis(t, ['--appendonly', 'yes', '--appendfsync', 'always'])
    const { staff } = await replica()
    await staff.write('pay_back', refund('10.00'))
    await server.kill()
    await server.start()
    const answer = await eventually('it is back', async () => {
      const code = codeOf(await staff.call('pay_back', refund('20.00')))
      return code !== 'STORE_UNAVAILABLE' && code
    })
    t.equal(answer, 'preview')
  })

  t.test('unmasks nothing in production for a replica that starts afterwards', async (t) => {
    const { staff } = await (await openRedis(t)).replica({ production: true })
    t.strictSame(
      [codeOf(await staff.call('thing_get', UNMASK)), codeOf(await staff.call('thing_get'))],
      ['UNMASKING_OFF', 'ok'],
    )
  })

  t.test('leaves a gap in the audit, which hides no later edit and can be acknowledged', async (t) => {
    const { redis, replica } = await openRedis(t)
    const { host, staff, api, asPlatform } = await replica()
    const verify = () => asPlatform('POST', '/audit/verify', {})
    const read = async () => (
      await staff.call('thing_get'),
      await verify(),
      host.audit.findLast(({ tool }) => tool)?.id
    )
    const keyOf = (id?: string) => `ops-mcp:{audit-reads}:row:${id}`
    const remove = (id?: string) =>
      redis.multi().del(keyOf(id)).zrem('ops-mcp:{audit-reads}:rows', String(id)).exec()
    const [, lost, edited] = [await read(), await read(), await read()]
    await remove(lost)
    const original = String(await redis.get(keyOf(edited)))
    await redis.set(keyOf(edited), original.replace('thing_get', 'thing_set'))
    const { faults } = await verify()
    t.match(faults, [
      { id: lost, problem: 'removed' },
      { id: edited, problem: 'changed' },
    ])

    const acknowledge = (id?: string, as = asPlatform) =>
      as('POST', '/audit/acknowledge', { ids: [id], note: 'The failover.' })
    t.equal(codeOf(await acknowledge(lost, api as any)), 'ROLE_REQUIRED')
    t.equal(codeOf(await acknowledge(edited)), 'NOT_A_GAP')
    await acknowledge(lost)
    await redis.set(keyOf(edited), original)
    t.match(await verify(), { ok: true, acknowledged: [{ id: lost }] })
    t.match(
      host.audit.findLast((row) => row.acknowledged),
      { user_id: 'root' },
    )

    await remove(faults[0].after)
    t.equal((await verify()).ok, false, 'a gap that has grown is a fault again')
  })
})

t.test('with "redis.replicas", a replica that only watches does not wait for one', { skip }, async (t) => {
  const { redis, replica } = await openRedis(t)
  await (await replica()).staff.write('pay_back', refund('10.00'))
  const all = await redis.get('ops-mcp:{ops}:commits:all')
  const counts = await redis.keys('*:commits:*')
  await replica({ redis: { replicas: 1 } })
  t.equal((await redis.keys('*:commits:*')).length, counts.length + 1, 'it has a count of its own')
  t.equal(await redis.get('ops-mcp:{ops}:commits:all'), all)
  t.notMatch(await redis.info('commandstats'), 'cmdstat_wait')
})

t.test('with "redis.replicas", nothing is sent until a replica has the claim', { skip }, async (t) => {
  const { server, redis, replica } = await openRedis(t, ['--repl-diskless-sync-delay', '0'])
  const { shop, staff, follow } = await replica({
    redis: { replicas: 1 },
    lifetimes: { sweep_seconds: 0.05 },
  })
  const { confirm, operation_id } = await staff.preview('pay_back', refund('10.00'))
  t.match((await confirm()).error, { code: 'STORE_UNAVAILABLE', message: /may or may not have been saved/ })
  t.strictSame(shop.refunds, [])

  const follower = await startRedis({ args: ['--replicaof', '127.0.0.1', String(server.port)] })
  t.teardown(follower.stop)
  await eventually('the replica is in step', async () =>
    (await redis.info('replication')).includes('state=online'),
  )
  await eventually('the claim is released', async () => (await follow(operation_id)).status === 'failed')
  await redis
    .multi()
    .set('host:key', 1)
    .exec()
    .then(() => redis.wait(1, 5000))
  t.equal(codeOf(await staff.write('pay_back', refund('10.00'))), 'done')
})
