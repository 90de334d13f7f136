import { knexDatabase, sqlWrites, type Call } from 'fastify-ops-mcp'
import type { Knex } from 'knex'

export function knexAccounts(knex: Knex) {
  const writes = sqlWrites(knexDatabase(knex))
  const credit = (call: Call | undefined, { id, cents }: { id: number; cents: number }) =>
    writes.transaction(call, async (trx) => {
      await trx('credits').insert({ account_id: id, cents })
      return { id, cents }
    })
  return { writes, credit }
}
