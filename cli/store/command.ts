import { type Command, Option } from 'commander'
import {
  LATEST_VERSION,
  migrate,
  migrationSql,
  schemaVersion,
} from '../../plugins/store/postgres/migrations.js'
import { Failure } from '../shell/failure.js'
import { examples, failUnless, JSON_OPTION, show, table, warn, type OutputOptions } from '../shell/output.js'
import { keyPrefixOption, schemaOption, withPostgres, withRedis } from './connect.js'
import { copyStore, type CopyReport } from './copy.js'
import { redisSource } from './redis-source.js'

interface MigrateOptions extends OutputOptions {
  postgres?: string
  schema: string
  print?: boolean
}

interface CopyOptions extends OutputOptions {
  redis: string
  cluster?: boolean
  keyPrefix: string
  postgres: string
  schema: string
  auditOnly?: boolean
}

const EXAMPLES = examples(
  'store migrate --print > ops-mcp.sql',
  'store migrate --postgres "$DATABASE_URL"',
  'store copy --redis "$REDIS_URL" --postgres "$DATABASE_URL"',
)

const postgresOption = (): Option =>
  new Option('--postgres <url>', 'the PostgreSQL database').env('DATABASE_URL')

export default function store(command: Command): void {
  command
    .description('Prepare PostgreSQL as the store, and move a Redis store into it.')
    .addHelpText('afterAll', EXAMPLES)

  command
    .command('migrate')
    .description('create the tables, or bring them up to date')
    .addOption(postgresOption())
    .addOption(schemaOption())
    .option('--print', 'print the SQL, which fits tables of any version, and connect to nothing')
    .option(...JSON_OPTION)
    .action(async (options: MigrateOptions) => (options.print ? printSql(options) : runMigrations(options)))

  command
    .command('copy')
    .description('copy all that Redis holds into PostgreSQL; run it again to resume or to catch up')
    .addOption(new Option('--redis <url>', 'the Redis to read').env('REDIS_URL').makeOptionMandatory())
    .option('--cluster', 'the URL is that of one node of a Redis Cluster')
    .addOption(keyPrefixOption())
    .addOption(postgresOption().makeOptionMandatory())
    .addOption(schemaOption())
    .option('--audit-only', 'leave operations, budgets and controls in Redis')
    .option(...JSON_OPTION)
    .action(copy)
}

function printSql(options: MigrateOptions): void {
  const sql = `BEGIN ISOLATION LEVEL READ COMMITTED;\n\n${migrationSql(`"${options.schema}"`)}\n\nCOMMIT;`
  show(options, { version: LATEST_VERSION, sql }, () => sql)
}

async function runMigrations(options: MigrateOptions): Promise<void> {
  const { postgres: url, schema } = options
  if (!url) throw new Failure('usage', 'Name the database with --postgres or DATABASE_URL, or add --print.')
  const versions = await withPostgres({ url, schema }, async (database) => {
    const from = await schemaVersion(database)
    await migrate(database)
    return { from, to: await schemaVersion(database) }
  })
  show(
    options,
    versions,
    ({ from, to }) => `The schema ${schema} is ${from === to ? 'already' : 'now'} at version ${to}.`,
  )
}

async function copy(options: CopyOptions): Promise<void> {
  const { redis, cluster, keyPrefix, postgres, schema, auditOnly = false } = options
  const report = await withRedis({ url: redis, isCluster: cluster }, (client) =>
    withPostgres({ url: postgres, schema }, (database) =>
      copyStore(redisSource(client, keyPrefix), database, auditOnly),
    ),
  )
  show(options, report, describeCopy)
  report.warnings.forEach(warn)
  failUnless(report.unreadable_audit_rows === 0)
}

function describeCopy({ counts }: CopyReport): string {
  const rows = Object.entries(counts).map(([kind, { found, copied }]) => [
    kind.replace('_', ' '),
    `${found}`,
    `${copied}`,
  ])
  return table([['', 'in Redis', 'copied now'], ...rows])
}
