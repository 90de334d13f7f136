import pg from 'pg'
import type { Test } from 'tap'
import type { OpsMcpOptions } from '../../index.js'
import { Database } from '../../plugins/store/postgres/database.js'
import { migrate } from '../../plugins/store/postgres/migrations.js'
import { postgresStore } from '../../plugins/store/postgres/store.js'
import { PLATFORM } from '../../testing/host.js'
import { openPlainShop } from '../operations/plain-shop.js'

/** A host's pool, with pg's defaults but for `config`. It has no listener for errors. */
export function openPool(t: Test, connectionString: string, config?: pg.PoolConfig): pg.Pool {
  const pool = new pg.Pool({ connectionString, ...config })
  t.teardown(() => pool.on('error', () => {}).end())
  return pool
}

export async function openStore(pool: pg.Pool, clock = Date.now, schema = 'ops_mcp') {
  const database = new Database(() => pool, schema)
  await migrate(database)
  return postgresStore(database, clock)
}

export const SECRET = 'the secret that the replicas of a test share'

/** One replica of the plain shop's host. */
export async function openShopOn(t: Test, postgres: OpsMcpOptions['postgres'], tool = {}) {
  const opened = await openPlainShop(t, tool, { store: 'postgres', postgres, secret: SECRET })
  const platform = opened.host.as({ userId: 'root', roles: PLATFORM })
  const verify = async (): Promise<any> =>
    (await platform.rest('POST', '/ops-mcp-governance/audit/verify', {})).body
  return { ...opened, verify }
}
