import pg from 'pg'
import type { Test } from 'tap'
import { Database } from '../../plugins/store/postgres/database.js'
import { migrate } from '../../plugins/store/postgres/migrations.js'
import { postgresStore } from '../../plugins/store/postgres/store.js'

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
