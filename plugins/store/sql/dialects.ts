// All that differs in the SQL of PostgreSQL, MySQL and SQLite.
import {
  MysqlQueryCompiler,
  PostgresQueryCompiler,
  sql,
  SqliteQueryCompiler,
  type Expression,
  type QueryCompiler,
  type RawBuilder,
} from 'kysely'
import type { DialectName, Statement } from './drivers/driver.js'
import type { ColumnType, Index } from './tables.js'

interface Lock {
  id: number
  isExclusive: boolean
}

export interface Dialect {
  createCompiler(this: void): QueryCompiler
  types: Record<ColumnType, string>
  /** `columns` are the quoted definitions, and `indexes` have quoted columns. It can be run twice. */
  createTable(table: string, columns: string[], key: string, indexes: (Index & { name: string })[]): string[]
  /** A time in milliseconds since the epoch. No session setting affects it. */
  epochMs(time: Expression<unknown>): RawBuilder<number>
  now: RawBuilder<Date>
  /** Whether an insert says `ON DUPLICATE KEY` and `IGNORE`, in place of `ON CONFLICT`. */
  saysDuplicateKey: boolean
  /** MariaDB may read a list from its end up to the cursor, unless it is told which index to use. */
  needsIndexHint?: true
  /** PostgreSQL sorts the rows in which a column is null, unless the order names that column. MariaDB sorts if it does. */
  ordersByFixedColumns?: true
  /** InnoDB shows a commit to others before its log is on disk. */
  flushLagMs?: number
  /** Removes at most `limit` rows. */
  deleteSome(table: Expression<unknown>, where: Expression<unknown>, limit: number): RawBuilder<unknown>
  /** Takes the locks in their order, until the transaction ends. */
  lock(locks: Lock[], table: string): Statement[]
}

const indexStatements = (table: string, indexes: (Index & { name: string })[], include: boolean): string[] =>
  indexes.map(({ name, on, covers = [], where }) => {
    const columns =
      include && covers.length > 0
        ? `(${on.join()}) INCLUDE (${covers.join()})`
        : `(${[...on, ...covers].join()})`
    return `CREATE INDEX IF NOT EXISTS ${name} ON ${table} ${columns}${where ? ` WHERE ${where}` : ''}`
  })

const tableStatement = (table: string, parts: string[]): string =>
  `CREATE TABLE IF NOT EXISTS ${table} (\n  ${parts.join(',\n  ')}\n)`

const BYTEWISE_TEXT = 'text COLLATE "C"'

const postgres: Dialect = {
  createCompiler: () => new PostgresQueryCompiler(),
  types: {
    id: BYTEWISE_TEXT,
    word: BYTEWISE_TEXT,
    key: BYTEWISE_TEXT,
    text: 'text',
    json: 'jsonb',
    time: 'timestamptz(3)',
    integer: 'integer',
    bigint: 'bigint',
    double: 'double precision',
    boolean: 'boolean',
    serial: 'bigint GENERATED ALWAYS AS IDENTITY',
  },
  createTable: (table, columns, key, indexes) => [
    tableStatement(table, [...columns, `PRIMARY KEY (${key})`]),
    ...indexStatements(table, indexes, true),
  ],
  epochMs: (time) => sql`(extract(epoch FROM ${time}) * 1000)::bigint`,
  now: sql`clock_timestamp()`,
  ordersByFixedColumns: true,
  saysDuplicateKey: false,
  deleteSome: (table, where, limit) =>
    sql`DELETE FROM ${table} WHERE ctid = ANY (ARRAY(
      SELECT ctid FROM ${table} WHERE ${where} LIMIT ${limit} FOR UPDATE SKIP LOCKED))`,
  lock: (locks, table) => [
    {
      sql: `SELECT count(CASE WHEN is_exclusive THEN pg_advisory_xact_lock(hashtext($1), id)
        ELSE pg_advisory_xact_lock_shared(hashtext($1), id) END)
        FROM unnest($2::integer[], $3::boolean[]) AS locks (id, is_exclusive)`,
      parameters: [
        table,
        `{${locks.map(({ id }) => id).join()}}`,
        `{${locks.map(({ isExclusive }) => isExclusive).join()}}`,
      ],
    },
  ],
}

/** The usual collations ignore case and accents, and `utf8mb4_bin` ignores spaces at the end. Each server reads one comment. */
const EXACT_COLLATION = '/*M! utf8mb4_nopad_bin */ /*!80017 utf8mb4_0900_bin */'

const mysql: Dialect = {
  createCompiler: () => new MysqlQueryCompiler(),
  // An index holds 3,072 bytes, which is two keys, an id, a time and two words.
  types: {
    id: 'varchar(60)',
    word: 'varchar(24) CHARACTER SET ascii COLLATE ascii_bin',
    key: 'varchar(344)',
    text: 'longtext',
    json: 'longtext',
    // Unlike a timestamp, it is not moved into the session's time zone, and does not end in 2038.
    time: 'datetime(3)',
    integer: 'integer',
    bigint: 'bigint',
    double: 'double',
    boolean: 'boolean',
    serial: 'bigint AUTO_INCREMENT UNIQUE',
  },
  createTable(table, columns, key, indexes) {
    // There are no partial indexes, so a count checks the condition in the index.
    const keys = indexes.map(({ name, on, covers = [], where = '' }) => {
      const tested = where.includes('confirmation') ? ['confirmation'] : []
      return `INDEX ${name} (${[...on, ...covers, ...tested].join()})`
    })
    const options = `ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARACTER SET utf8mb4 COLLATE ${EXACT_COLLATION}`
    return [`${tableStatement(table, [...columns, `PRIMARY KEY (${key})`, ...keys])} ${options}`]
  },
  epochMs: (time) => sql`timestampdiff(microsecond, '1970-01-01', ${time}) DIV 1000`,
  now: sql`utc_timestamp(3)`,
  saysDuplicateKey: true,
  needsIndexHint: true,
  flushLagMs: 900,
  deleteSome: (table, where, limit) => sql`DELETE FROM ${table} WHERE ${where} LIMIT ${limit}`,
  // An insert that meets its key locks that row: for itself if it would update it, and shared if not.
  lock: (locks, table) =>
    locks.map(({ id, isExclusive }) => ({
      sql: isExclusive
        ? `INSERT INTO ${table} VALUES (${id}) ON DUPLICATE KEY UPDATE id = id`
        : `INSERT IGNORE INTO ${table} VALUES (${id})`,
      parameters: [],
    })),
}

const sqlite: Dialect = {
  createCompiler: () => new SqliteQueryCompiler(),
  types: {
    id: 'text',
    word: 'text',
    key: 'text',
    text: 'text',
    json: 'text',
    time: 'text',
    integer: 'integer',
    bigint: 'integer',
    double: 'real',
    boolean: 'integer',
    serial: 'integer PRIMARY KEY AUTOINCREMENT',
  },
  // Only a primary key can count by itself.
  createTable: (table, columns, key, indexes) => [
    tableStatement(table, [...columns, `UNIQUE (${key})`]),
    ...indexStatements(table, indexes, false),
  ],
  epochMs: (time) => sql`CAST(round(unixepoch(${time}, 'subsec') * 1000) AS integer)`,
  now: sql`'now'`,
  saysDuplicateKey: false,
  deleteSome: (table, where, limit) =>
    sql`DELETE FROM ${table} WHERE rowid IN (SELECT rowid FROM ${table} WHERE ${where} LIMIT ${limit})`,
  // A writer holds the whole file.
  lock: () => [],
}

export const DIALECTS: Record<DialectName, Dialect> = { postgres, mysql, sqlite }
