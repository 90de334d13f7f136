// test/formats also copies what earlier releases stored, and checks that all of it still holds.
import { once } from 'node:events'
import { join } from 'node:path'
import { Cluster, Redis } from 'ioredis'
import t, { type Test } from 'tap'
import { verifyAudit } from '../../plugins/audit/verify.js'
import { Signer } from '../../plugins/core/signer.js'
import { redisKeyValue } from '../../plugins/store/key-value/redis.js'
import { keyValueStore } from '../../plugins/store/key-value/store.js'
import { opsMcp, scratch } from '../cli/command.js'
import { openScene, tryRefund } from '../operations/scene.js'
import { NOW, operation } from '../store/contract/samples.js'
import { freePort } from '../support/ports.js'
import { postgresSkip, runSql, startPostgres } from '../support/postgres.js'
import { startRedisCluster } from '../support/redis-cluster.js'
import { redisSkip } from '../support/redis.js'
import { openDriver, openPool, openStore } from './pool.js'

const copy = (redis: string, postgres: string, ...more: string[]) =>
  opsMcp(['store', 'copy', '--redis', redis, '--postgres', postgres, '--json', ...more])

t.test('store copy', { skip: postgresSkip || redisSkip }, async (t) => {
  const server = await startPostgres()
  t.teardown(server.stop)
  const scene = await openScene(t, { store: 'redis', options: { keyPrefix: 'shop[1]:' } })
  const redisUrl = String(scene.redis?.url)
  const copyTo = (url: string, ...more: string[]) => copy(redisUrl, url, '--key-prefix', 'shop[1]:', ...more)
  const onPostgres = (t: Test, url: string) => scene.addReplica({ postgres: { pool: openPool(t, url) } })
  const source = keyValueStore(redisKeyValue(scene.bff.redis, 'shop[1]:'), Date.now)
  const flush = () => scene.governance('admin', 'POST', '/audit/verify', {})

  await scene.governance('admin', 'PATCH', '/controls', { writes_enabled: true })
  const [senior, order_no] = [await scene.agent('senior'), await scene.order()]
  t.equal(await tryRefund(senior, order_no, '90.00'), 'done')

  t.test('resumes, catches up with Redis, and never undoes what happened in PostgreSQL', async (t) => {
    const url = await server.createDatabase()
    const [withdrawn, waiting] = [await scene.request(), await scene.request()]
    for (const key of ['kept', 'ended'])
      await source.records.put(key, key, { ttlMs: 600_000, group: 'tests' })
    await flush()

    await opsMcp(['store', 'migrate', '--postgres', url])
    await runSql(url, `ALTER TABLE ops_mcp.operations ADD CONSTRAINT cut CHECK (id <> '${waiting.id}')`)
    t.equal((await copyTo(url)).code, 1, 'the first run is cut short')
    await runSql(url, 'ALTER TABLE ops_mcp.operations DROP CONSTRAINT cut')
    t.match((await copyTo(url)).json.counts, { controls: { found: 1, copied: 0 }, operations: { found: 3 } })

    await withdrawn.requester.call('operation_withdraw', { operation_id: withdrawn.id })
    await source.records.remove('ended')
    await flush()
    const { counts } = (await copyTo(url)).json
    t.strictSame(counts.operations, { found: 3, copied: 1 })
    t.strictSame(await runSql(url, 'SELECT count(*)::integer FROM ops_mcp.audit'), [
      { count: counts.audit_rows.found },
    ])
    const target = await openStore(await openDriver(t, url))
    t.strictSame(await target.records.list('tests'), [{ key: 'kept', value: 'kept' }])

    const replica = await onPostgres(t, url)
    const verify = async () => (await scene.governance('admin', 'POST', '/audit/verify', {}, replica)).body
    t.equal(
      await tryRefund(await replica.agent('senior2'), order_no, '10.01'),
      'pending_approval',
      'budgets hold',
    )
    t.equal(
      await tryRefund(await replica.agent('senior2'), withdrawn.order_no, '1.00'),
      'done',
      'and are released',
    )
    await scene.decide('supervisor', 'reject', waiting.id, { note: 'No' }, replica)
    await target.records.remove('kept')
    t.equal((await verify()).ok, true)

    const late = (await copyTo(url)).json
    t.strictSame([late.counts.operations.copied, late.counts.audit_rows.copied], [0, 0])
    t.match(late.warnings, [/sign-ins, were not copied/])
    t.strictSame(
      [(await target.operations.get(waiting.id))?.status, await target.records.get('kept')],
      ['rejected', undefined],
    )
    await replica.bff.close()
  })

  t.test('comes back to Redis through SQLite with its totals, records and audit', async (t) => {
    const [file, back] = [`sqlite:${join(scratch(t).folder, 'store.sqlite')}`, `${redisUrl}/1`]
    await source.records.put('kept', 'kept', { ttlMs: 600_000, group: 'tests' })
    await source.operations.transaction(async (tx) => tx.addToTotal('tests', 7, Date.now() + 600_000))
    await flush()
    t.equal((await copyTo(file)).code, 0)
    for (const run of ['first', 'second']) {
      const { code } = await opsMcp(['store', 'copy', '--from', file, '--to', back, '--key-prefix', 'back:'])
      t.equal(code, 0, run)
    }

    const client = new Redis(back)
    t.teardown(() => client.disconnect())
    await once(client, 'ready')
    const copied = keyValueStore(redisKeyValue(client as any, 'back:'), Date.now)
    const contentsOf = async ({ operations, records }: typeof source) => [
      await operations.list({ tenant: 'us' }, { limit: 50 }),
      await operations.controlsHistory('global', 9),
      await operations.transaction((tx) => tx.totals(['tests'])),
      await operations.transaction((tx) => tx.ledger({ subject: `us/order/${order_no}` })),
      await records.list('tests'),
    ]
    t.strictSame(await contentsOf(copied), await contentsOf(source))
    t.ok((await client.pttl('back:{records}:record:kept')) <= 600_000, 'a record still expires')
    const { ok, rows_checked } = await verifyAudit(copied.audit, new Signer([scene.config.mcpSecret]))
    t.ok(ok && rows_checked > 0)
  })

  t.test("keeps the order of a subject's ledger", async (t) => {
    const [url, ledger] = [await server.createDatabase(), { subject: 'us/order/E1' }]
    const ordered = keyValueStore(redisKeyValue(scene.bff.redis, 'ordered:'), () => NOW).operations
    for (const name of 'qwertyuiop') {
      await ordered.transaction(async (tx) => {
        const { id, tool, status, since } = operation(name)
        await tx.save(operation(name))
        await tx.post(ledger, id, { id, tool, status, since, isApproved: false })
      })
    }
    await copy(redisUrl, url, '--key-prefix', 'ordered:')
    const entries = await (
      await openStore(await openDriver(t, url))
    ).operations.transaction((tx) => tx.ledger(ledger))
    t.equal(entries.map(({ id }) => id.at(-1)).join(''), 'qwertyuiop')
  })

  t.test('keeps the money that a waiting batch reserves on its items', async (t) => {
    const [url, ledger] = [await server.createDatabase(), { subject: 'us/order/E2' }]
    const item = { args: {}, terms: ledger, fingerprint: '', notes: [] }
    const batch = { tool: 'order_refund', key: 'order_no', items: [item], leftOut: [], resumeWithinMs: 1 }
    const waiting = { ...operation(1), status: 'pending_approval' as const, subject: 'us/batch/1', batch }
    const { id, tool, status, since } = waiting
    const entry = { id, tool, status, since, isApproved: false, charge: { amount: 500, currency: 'USD' } }
    await keyValueStore(redisKeyValue(scene.bff.redis, 'batch:'), () => NOW).operations.transaction(
      async (tx) => {
        await tx.save(waiting)
        await tx.post(ledger, id, entry)
      },
    )
    await copy(redisUrl, url, '--key-prefix', 'batch:')
    const { operations } = await openStore(await openDriver(t, url))
    t.strictSame(await operations.transaction((tx) => tx.ledger(ledger)), [entry])
  })

  t.test('refuses an empty source, a server that is away, and controls that have parted', async (t) => {
    const url = await server.createDatabase()
    t.match((await copy(redisUrl, url)).stderr, /holds no store/)
    const away = await copyTo(`postgres://ops:hunter2@127.0.0.1:${await freePort()}/ops`)
    t.strictSame([away.code, away.stderr.includes('hunter2')], [3, false])

    await opsMcp(['store', 'migrate', '--postgres', url])
    const stopped = await opsMcp([
      'controls',
      'writes',
      'off',
      '--postgres',
      url,
      '--note',
      'BFF down',
      '--by',
      'dana',
    ])
    t.strictSame(await runSql(url, 'SELECT changed_by, controls FROM ops_mcp.controls'), [
      { changed_by: 'dana (straight in PostgreSQL)', controls: { writes_enabled: false } },
    ])
    t.match(stopped.stderr, /held no controls/)
    t.match((await copyTo(url)).stderr, /another version 1 of the global controls/)
  })

  t.test('copies the audit alone, and leaves damage for verifying to find', async (t) => {
    const url = await server.createDatabase()
    const [{ id }] = await source.audit.scan('writes', '', 1)
    await scene.bff.redis.set(`shop[1]:{audit-writes}:row:${id}`, 'not JSON')
    const { code, json } = await copyTo(url, '--audit-only')
    t.strictSame([code, json.unreadable_audit_rows, Object.keys(json.counts)], [1, 1, ['audit_rows']])
    const replica = await onPostgres(t, url)
    t.match((await scene.governance('admin', 'POST', '/audit/verify', {}, replica)).body, {
      ok: false,
      first_bad: { id },
    })
    await replica.bff.close()
  })

  t.test('reads every master of a Redis Cluster', async (t) => {
    const cluster = await startRedisCluster([])
    t.teardown(cluster.stop)
    const [host, port] = String(cluster.env.REDIS_CLUSTER).split(/[:,]/)
    const client = new Cluster([{ host, port: Number(port) }], { lazyConnect: true })
    t.teardown(() => client.disconnect())
    await client.connect()
    const store = keyValueStore(redisKeyValue(client as any, 'ops-mcp:'), Date.now)
    await store.operations.transaction((tx) => tx.save(operation(1)))
    await store.records.put('a', 1, { ttlMs: 600_000 })
    const { json } = await copy(`redis://${host}:${port}`, await server.createDatabase(), '--cluster')
    t.match(json.counts, { operations: { copied: 1 }, records: { copied: 1 } })
  })
})
