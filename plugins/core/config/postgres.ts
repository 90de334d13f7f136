import Type from 'typebox'
import { Settings } from './controls.js'

/** What the suite uses of a `pg` Pool. It is spelled out, so that only a host that has one needs pg and its types. */
export interface PostgresPool {
  connect(): Promise<PostgresClient>
  on(event: 'error', listener: (error: Error) => void): unknown
  off(event: 'error', listener: (error: Error) => void): unknown
}

export interface PostgresClient {
  query(statement: { text: string; values?: unknown[]; rowMode?: 'array'; types?: object }): Promise<unknown>
  release(destroy?: boolean): void
  on(event: 'error', listener: () => void): this
  off(event: 'error', listener: () => void): this
}

/** Seven years, the default for operations and for the audit of writes and of unmasking. */
export const DAYS_ON_POSTGRES = 2557

export const DEFAULT_SCHEMA = 'ops_mcp'
export const SCHEMA_NAME = /^[a-z_][a-z\d_]{0,62}$/

export const PostgresOptions = Settings({
  /** A `pg` Pool, which is borrowed and never closed. Defaults to the pool of `fastify.pg`. */
  pool: Type.Unsafe<PostgresPool>(Type.Object({})),
  /** The schema that holds the tables. Defaults to `ops_mcp`. */
  schema: Type.String({ pattern: SCHEMA_NAME.source }),
  /** Whether the boot creates and updates the tables (the default). If not, it only checks that they are up to date. */
  migrate: Type.Boolean(),
})
