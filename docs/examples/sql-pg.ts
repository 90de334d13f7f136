import { pgDatabase, sqlWrites, type Call } from 'fastify-ops-mcp'
import type { Pool } from 'pg'

export function pgAccounts(pool: Pool) {
  const writes = sqlWrites(pgDatabase(pool))
  const credit = (call: Call | undefined, { id, cents }: { id: number; cents: number }) =>
    writes.transaction(call, async (client) => {
      await client.query('INSERT INTO credits (account_id, cents) VALUES ($1, $2)', [id, cents])
      return { id, cents }
    })
  return { writes, credit }
}
