// The suite as a guest on a host's mysql2 pool.
import { setTimeout as sleep } from 'node:timers/promises'
import { createConnection } from 'mysql2/promise'
import t from 'tap'
import { LossDetector } from '../../plugins/store/loss-detector.js'
import { mysqlDriver } from '../../plugins/store/sql/drivers/mysql.js'
import { opsMcp } from '../cli/command.js'
import { refund } from '../operations/plain-shop.js'
import { eventually, times } from '../operations/scene.js'
import { operation } from '../store/contract/samples.js'
import { openHost } from '../support/host.js'
import { mariaDbSkip, MYSQL_BIN, runMysql, startMariaDb } from '../support/mariadb.js'
import { freePort } from '../support/ports.js'
import { codeOf, openMysqlPool, openShopOn, openStore } from './pool.js'

t.setTimeout(600_000)

t.test('MariaDB', { skip: mariaDbSkip }, async (t) => {
  const server = await startMariaDb(['--default-time-zone=-07:00'])
  t.teardown(server.stop)

  t.test('names what stops the boot', async (t) => {
    const url = await server.createDatabase()
    const withSession = (setting: string) =>
      openMysqlPool(t, url).on('connection', (connection) => void connection.query(`SET ${setting}`))
    const cases: [object, RegExp][] = [
      [{ pool: openMysqlPool(t, url), migrate: false }, /ops-mcp store migrate --print/],
      [{ pool: openMysqlPool(t, url, { charset: 'utf8_general_ci' }) }, /Set "charset" to utf8mb4/],
      [{ pool: withSession('autocommit = 0') }, /autocommit/],
      [{ pool: openMysqlPool(t, url.replace(/\/\w+$/, '')) }, /No database selected/],
      [{ pool: openMysqlPool(t, `mysql://root@127.0.0.1:${await freePort()}/test`) }, /ECONNREFUSED/],
    ]
    // MySQL has no such setting.
    if (!MYSQL_BIN)
      cases.push([{ pool: withSession('check_constraint_checks = 0') }, /does not enforce CHECK/])
    for (const [mysql, message] of cases) await t.rejects(openHost(t, { options: { mysql } }), message)
  })

  t.test('replicas that start together pay once, and within the budget', async (t) => {
    const url = await server.createDatabase()
    const replicas = await times(3, () => openShopOn(t, { mysql: { pool: openMysqlPool(t, url) } }))
    const args = refund('60.00')
    const { confirm_token } = await replicas[0].staff.call('pay_back', args)
    await times(12, (n) => replicas[n % 3].staff.call('pay_back', { ...args, confirm_token }))
    t.strictSame(
      replicas.flatMap(({ shop }) => shop.refunds),
      [60_00],
    )
    t.equal(codeOf(await replicas[1].staff.write('pay_back', refund('41.00'))), 'pending_approval')
    t.equal((await replicas[1].verify()).ok, true)
  })

  t.test("runs on a DBA's tables and one connection, and leaves its session unchanged", async (t) => {
    const url = await server.createDatabase()
    const { stdout: sql } = await opsMcp(['store', 'migrate', '--print', 'mysql', '--table-prefix', 'ai_'])
    const user = "bff@'127.0.0.1'"
    await runMysql(
      url,
      `${sql}${sql} CREATE USER ${user} IDENTIFIED BY 'x'; GRANT SELECT, INSERT, UPDATE, DELETE ON * TO ${user}`,
    )
    const pool = openMysqlPool(t, url.replace('root@', 'bff:x@'), {
      connectionLimit: 1,
      allowPublicKeyRetrieval: true,
    }).promise()
    const ofServer = MYSQL_BIN
      ? '@@transaction_isolation, @@max_execution_time'
      : '@@tx_isolation, @@max_statement_time, @@in_transaction'
    const settings = `connection_id(), @@innodb_lock_wait_timeout, @@wait_timeout, ${ofServer}`
    const session = async () => (await pool.query(`SELECT ${settings}`))[0]
    const before = await session()
    const commit = async () => (await pool.query('SELECT 1'), { minor: 1, currency: 'USD' })
    const { staff, host, verify } = await openShopOn(t, { mysql: { pool, tablePrefix: 'ai_' } }, { commit })
    t.strictSame(
      [codeOf(await staff.write('pay_back', refund('10.00'))), (await verify()).ok],
      ['done', true],
    )
    await host.close()
    t.strictSame(await session(), before)
  })

  t.test("keeps times in UTC, whatever the server's zone and the pool's", async (t) => {
    const url = await server.createDatabase()
    const store = await openStore(mysqlDriver(openMysqlPool(t, url, { timezone: '+09:00' })))
    await store.operations.transaction((tx) =>
      tx.save(operation(1, { createdAt: Date.UTC(2040, 2, 11, 2, 30) })),
    )
    t.strictSame(await runMysql(url, 'SELECT created_at FROM ops_mcp_operations'), [
      { created_at: '2040-03-11 02:30:00.000' },
    ])
    const [before, time, after] = [Date.now(), await store.time(), Date.now()]
    t.ok(before <= time && time <= after)
  })

  t.test('commits again after a deadlock, and gives up on a lock that stays', async (t) => {
    const url = await server.createDatabase()
    const { operations } = await openStore(mysqlDriver(openMysqlPool(t, url)))
    const saveBoth = (attempts: number) =>
      operations.transaction(async (tx) => {
        for (const name of ['a', 'b']) await tx.save(operation(name, { attempts }))
      })
    await saveBoth(1)
    const dba = await createConnection(url)
    t.teardown(() => dba.end())
    const lock = (name: string) =>
      dba.query(`UPDATE ops_mcp_operations SET attempts = 9 WHERE id = 'op_${name}'`)
    const metric = async (name: string) =>
      Number(
        (
          (await dba.query('SELECT count AS count FROM information_schema.innodb_metrics WHERE name = ?', [
            name,
          ])) as any
        )[0][0].count,
      )

    async function holdSecond() {
      await dba.query('BEGIN')
      // InnoDB ends the smaller of two transactions.
      await dba.query('INSERT INTO ops_mcp_locks VALUES ?', [
        Array.from({ length: 100 }, (_, n) => [1_000_000 + n]),
      ])
      await lock('b')
    }

    await holdSecond()
    await t.rejects(saveBoth(2), { code: 'STORE_BUSY' })
    t.equal((await operations.get('op_a'))?.attempts, 1, 'nothing of it is kept')

    const deadlocks = await metric('lock_deadlocks')
    // Under load its wait may run out before the deadlock is made, so it is sent until there has been one.
    await eventually('there is a deadlock', async () => {
      let isOver = false
      const saving = saveBoth(3)
        .catch(codeOf)
        .finally(() => (isOver = true))
      while (!isOver && (await metric('lock_row_lock_current_waits')) === 0);
      await lock('a')
      await dba.query('ROLLBACK')
      await saving
      await holdSecond()
      return (await metric('lock_deadlocks')) > deadlocks
    })
    t.strictSame([(await operations.get('op_a'))?.attempts, (await operations.get('op_b'))?.attempts], [3, 3])
  })

  t.test(
    'takes a count of commits that goes back for a loss only once it must have been on disk',
    async (t) => {
      const url = await server.createDatabase()
      const { operations } = await openStore(mysqlDriver(openMysqlPool(t, url)))
      const detector = new LossDetector(operations, Date.now)
      async function losesACommit(meanwhile: () => Promise<unknown>) {
        await operations.transaction(async (tx) => tx.countCommit('another'))
        await meanwhile()
        await runMysql(url, 'UPDATE ops_mcp_commit_counts SET count = count - 1')
        return detector.check(async () => {})
      }
      const look = () => detector.check(async () => {})
      const lookLater = () => sleep(1000).then(look)
      t.equal(await losesACommit(look), false)
      t.equal(await losesACommit(() => lookLater().then(lookLater)), true)
    },
  )

  for (const [outage, begin, end] of [
    ['frozen', server.freeze, server.thaw],
    ['killed', server.kill, server.start],
  ] as const) {
    t.test(`refuses writes while it is ${outage}, and recovers with its audit whole`, async (t) => {
      const pool = openMysqlPool(t, await server.createDatabase())
      const { staff, shop, verify } = await openShopOn(t, { mysql: { pool } })
      const { confirm } = await staff.preview('pay_back', refund('10.00'))
      await begin()
      t.equal(codeOf(await confirm()), 'STORE_UNAVAILABLE')
      t.strictSame(shop.refunds, [])
      await end()
      await eventually('the confirm goes through', async () => codeOf(await confirm()) === 'done')
      t.strictSame([shop.refunds, (await verify()).ok], [[10_00], true])
    })
  }
})
