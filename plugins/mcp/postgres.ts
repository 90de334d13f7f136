import type { FastifyInstance } from 'fastify'
import type { Config } from '../core/config/config.js'
import { DEFAULT_SCHEMA, type PostgresPool } from '../core/config/postgres.js'
import { InvalidOption } from '../core/validate.js'
import { scrubError } from '../core/views/scrub.js'
import { Database } from '../store/postgres/database.js'
import { LATEST_VERSION, migrate, schemaVersion } from '../store/postgres/migrations.js'
import { postgresStore } from '../store/postgres/store.js'
import type { Store } from '../store/store.js'

/** A store on the host's pool. The pool is looked for when the host is ready, so it may be registered in any order. */
export function hostPostgresStore(host: FastifyInstance, { postgres = {}, clock }: Config): Store {
  const { schema = DEFAULT_SCHEMA, migrate: mayMigrate = true } = postgres
  let pool: PostgresPool | undefined
  const getPool = (): PostgresPool => (pool ??= checked(postgres.pool ?? poolOf(host)))
  const database = new Database(getPool, schema)

  // The suite keeps connections idle in the pool. If one breaks while nobody listens, the process ends.
  const logLoss = (error: Error): void =>
    host.log.warn({ error: scrubError(error) }, 'ops-mcp: an idle PostgreSQL connection was lost')

  host.addHook('onReady', async () => {
    getPool().on('error', logLoss)
    if ((await prepare(database, mayMigrate)) >= LATEST_VERSION) return
    throw new InvalidOption(
      `the tables in the schema ${schema} are missing or out of date. Apply the SQL that "ops-mcp store migrate --print" gives, or leave "postgres.migrate" on`,
    )
  })
  host.addHook('onClose', async () => void pool?.off('error', logLoss))
  return postgresStore(database, clock)
}

/** Gives the version of the tables. */
async function prepare(database: Database, mayMigrate: boolean): Promise<number> {
  try {
    if (mayMigrate) await migrate(database)
    return await schemaVersion(database)
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error
    throw new InvalidOption(`cannot prepare the schema ${database.schema} in PostgreSQL: ${message}`)
  }
}

function poolOf(host: FastifyInstance): PostgresPool | undefined {
  return (host as { pg?: { pool?: PostgresPool } }).pg?.pool
}

function checked(pool: PostgresPool | undefined): PostgresPool {
  if (!pool) {
    throw new InvalidOption(
      'there is no fastify.pg.pool. Register @fastify/postgres without a name, or give a pg Pool as "postgres.pool"',
    )
  }
  // A pg Client has `connect` too, but is one connection that cannot be borrowed.
  if (!('idleCount' in pool)) throw new InvalidOption('"postgres.pool" must be a pg Pool')
  return pool
}
