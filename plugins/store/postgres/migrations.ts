import { createCommitProcedure } from './commit-procedure.js'
import type { Database } from './database.js'
import { createTables } from './tables.js'

/** Once released, a migration never changes. Each must leave the release before it able to run. */
const MIGRATIONS = [(schema: string) => createTables(schema) + createCommitProcedure(schema)]

export const LATEST_VERSION = MIGRATIONS.length

/** Less than the 10 s that Fastify gives an onReady hook. */
const MIGRATION_MS = 8000

/** Brings a schema of any version, or none, up to date. It must run inside a transaction. */
export function migrationSql(schema: string): string {
  const unlessApplied = MIGRATIONS.map(
    (sqlOf, position) => `
IF NOT EXISTS (SELECT FROM ${schema}.migrations WHERE version = ${position + 1}) THEN
${sqlOf(schema)}
INSERT INTO ${schema}.migrations (version) VALUES (${position + 1});
END IF;`,
  )
  return `-- Replicas that start together wait here for the first.
SELECT pg_advisory_xact_lock(hashtext('${schema}'), -1);

DO $migrations$ BEGIN
IF current_setting('server_version_num')::integer < 130000 OR current_setting('server_encoding') <> 'UTF8' THEN
  RAISE 'the store needs PostgreSQL 13 or later, and a database with the encoding UTF8';
END IF;
-- IF NOT EXISTS would need the right to create schemas, even when a DBA has made this one.
IF to_regnamespace('${schema}') IS NULL THEN
  CREATE SCHEMA ${schema};
END IF;
CREATE TABLE IF NOT EXISTS ${schema}.migrations (
  version integer PRIMARY KEY,
  applied_at timestamptz NOT NULL DEFAULT now()
);
${unlessApplied.join('\n')}
END $migrations$;`
}

/** 0 if the tables are not there yet. */
export async function schemaVersion(database: Database): Promise<number> {
  const table = `${database.schema}.migrations`
  const [found] = await database.query('SELECT to_regclass($1)', [table])
  if (!found?.[0]) return 0
  const [latest] = await database.query(`SELECT max(version) FROM ${table}`)
  return Number(latest?.[0])
}

/** A schema that is up to date is only read, so the role then needs no right to change tables. */
export async function migrate(database: Database): Promise<void> {
  if ((await schemaVersion(database)) >= LATEST_VERSION) return
  await database.transaction(MIGRATION_MS, (query) => query(migrationSql(database.schema)))
}
