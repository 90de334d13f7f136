import { createPool, type PoolOptions } from 'mysql2'
import pg from 'pg'
import type { Test } from 'tap'
import type { OpsMcpOptions } from '../../index.js'
import { Database } from '../../plugins/store/sql/database.js'
import type { Driver } from '../../plugins/store/sql/drivers/driver.js'
import { mysqlDriver } from '../../plugins/store/sql/drivers/mysql.js'
import { postgresDriver } from '../../plugins/store/sql/drivers/postgres.js'
import { sqliteDriver } from '../../plugins/store/sql/drivers/sqlite.js'
import { migrate } from '../../plugins/store/sql/migrations.js'
import { sqlStore } from '../../plugins/store/sql/store.js'
import { PLATFORM } from '../../testing/host.js'
import { openPlainShop } from '../operations/plain-shop.js'
import { fileOf } from '../support/databases.js'

/** A host's pool, with pg's defaults but for `config`. It has no listener for errors. */
export function openPool(t: Test, connectionString: string, config?: pg.PoolConfig): pg.Pool {
  const pool = new pg.Pool({ connectionString, ...config })
  t.teardown(() => pool.on('error', () => {}).end())
  return pool
}

export function openMysqlPool(t: Test, uri: string, config?: PoolOptions) {
  const pool = createPool({ uri, ...config })
  t.teardown(() => new Promise((resolve) => pool.end(resolve)))
  return pool
}

/** What a host gives the core plugin to use this database. */
export function optionsFor(t: Test, url: string): Partial<OpsMcpOptions> {
  if (url.startsWith('sqlite:')) return { store: 'sqlite', sqlite: { file: fileOf(url) } }
  return url.startsWith('mysql:')
    ? { store: 'mysql', mysql: { pool: openMysqlPool(t, url) } }
    : { store: 'postgres', postgres: { pool: openPool(t, url) } }
}

export async function openDriver(t: Test, url: string): Promise<Driver> {
  if (url.startsWith('postgres:')) return postgresDriver(openPool(t, url))
  if (url.startsWith('mysql:')) return mysqlDriver(openMysqlPool(t, url))
  const driver = await sqliteDriver(fileOf(url))
  t.teardown(() => driver.close())
  return driver
}

export async function openStore(driver: Driver, clock = Date.now, name = 'ops_mcp') {
  const database = new Database(driver, driver.dialect === 'postgres' ? name : `${name}_`)
  await migrate(database)
  return sqlStore(database, clock)
}

const SECRET = 'the secret that the replicas of a test share'

/** One replica of the plain shop's host. */
export async function openShopOn(t: Test, store: Partial<OpsMcpOptions>, tool = {}) {
  const opened = await openPlainShop(t, tool, { store: undefined, ...store, secret: SECRET })
  const platform = opened.host.as({ userId: 'root', roles: PLATFORM })
  const verify = async (): Promise<any> =>
    (await platform.rest('POST', '/ops-mcp-governance/audit/verify', {})).body
  return { ...opened, verify }
}

export const codeOf = (answer: any) => answer.error?.code ?? answer.status ?? 'ok'
