import type pg from 'pg'
import t, { type Test } from 'tap'
import { storeContract } from '../store/contract/index.js'
import { pgBouncerSkip, startPgBouncer } from '../support/pgbouncer.js'
import { postgresSkip, startPostgres } from '../support/postgres.js'
import { openPool, openStore } from './pool.js'

/** None of them may matter. */
const ODD_SETTINGS = [
  'default_transaction_isolation=serializable',
  'synchronous_commit=off',
  'TimeZone=Asia/Kathmandu',
  'DateStyle=German',
  'search_path=nowhere',
  'standard_conforming_strings=off',
]

function contractOn(t: Test, url: string, config?: pg.PoolConfig) {
  const pool = openPool(t, url, config)
  storeContract(t, (clock, schema) => openStore(pool, clock, schema))
}

t.test('PostgreSQL', { skip: postgresSkip }, async (t) => {
  const server = await startPostgres()
  t.teardown(server.stop)

  t.test('with a pool of one connection', async (t) => contractOn(t, server.url, { max: 1 }))

  t.test("with the host's own collation, session settings and type parsers", async (t) =>
    contractOn(t, await server.createDatabase("LOCALE_PROVIDER icu ICU_LOCALE 'en-u-kn'"), {
      options: ODD_SETTINGS.map((setting) => `-c ${setting}`).join(' '),
      types: { getTypeParser: () => () => 'parsed by the host' },
    }),
  )

  t.test('through PgBouncer in transaction mode', { skip: pgBouncerSkip }, async (t) => {
    const bouncer = await startPgBouncer(await server.createDatabase())
    t.teardown(bouncer.stop)
    contractOn(t, bouncer.url)
  })
})
