// Opens a store without the BFF. A URL may hold a password, so no message quotes one.
import type { FastifyRedis } from '@fastify/redis'
import { InvalidArgumentError, Option } from 'commander'
import { DEFAULT_SCHEMA, SCHEMA_NAME } from '../../plugins/core/config/postgres.js'
import { Database } from '../../plugins/store/postgres/database.js'
import { Failure, reasonOf } from '../shell/failure.js'

const TIMEOUT_MS = 5000

export const keyPrefixOption = (): Option =>
  new Option('--key-prefix <prefix>', "with --redis: the core plugin's keyPrefix").default('ops-mcp:')

export const schemaOption = (): Option =>
  new Option('--schema <name>', "with --postgres: the core plugin's postgres.schema")
    .default(DEFAULT_SCHEMA)
    .argParser((name) => {
      if (SCHEMA_NAME.test(name)) return name
      throw new InvalidArgumentError('It can hold lower-case letters, digits and underscores.')
    })

/** With `isCluster`, the URL is that of any one node. */
export async function withRedis<T>(
  { url, isCluster }: { url: string; isCluster?: boolean },
  work: (redis: FastifyRedis) => Promise<T>,
): Promise<T> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
    throw new Failure('usage', '--redis takes a URL such as redis://redis.internal:6379/0.')
  }
  const { Redis, Cluster } = await import('ioredis').catch(missing('--redis', 'ioredis'))
  const limits = { lazyConnect: true, connectTimeout: TIMEOUT_MS, commandTimeout: TIMEOUT_MS }
  const single = new Redis(url, { ...limits, retryStrategy: null })
  const { host, port, username, password, tls } = single.options
  const redisOptions = { ...limits, username, password, tls }
  const redis = isCluster
    ? new Cluster([{ host, port }], { lazyConnect: true, clusterRetryStrategy: null, redisOptions })
    : single
  try {
    // A database that cannot be selected is only an event, after which the client would use database 0.
    let problem: unknown
    redis.on('error', (error: unknown) => (problem ??= error))
    await redis.connect().catch((error: unknown) => (problem ??= error))
    if (problem) throw new Failure('unreachable', `Cannot use that Redis: ${reasonOf(problem)}`)
    return await work(redis as FastifyRedis)
  } finally {
    redis.disconnect()
  }
}

export async function withPostgres<T>(
  { url, schema }: { url: string; schema: string },
  work: (database: Database) => Promise<T>,
): Promise<T> {
  if (!/^postgres(?:ql)?:\/\//.test(url)) {
    throw new Failure('usage', '--postgres takes a URL such as postgres://ops@db.internal:5432/ops.')
  }
  const { default: pg } = await import('pg').catch(missing('--postgres', 'pg'))
  // The next query reports a connection that broke while it was idle.
  const pool = new pg.Pool({ connectionString: url, connectionTimeoutMillis: TIMEOUT_MS }).on(
    'error',
    () => {},
  )
  try {
    const client = await pool.connect().catch((error: unknown) => {
      throw new Failure('unreachable', `Cannot use that PostgreSQL: ${reasonOf(error)}`)
    })
    client.release()
    return await work(new Database(() => pool, schema))
  } finally {
    await pool.end()
  }
}

function missing(option: string, name: string): () => never {
  return () => {
    throw new Failure('usage', `${option} needs the ${name} package. Run: npm install ${name}`)
  }
}
