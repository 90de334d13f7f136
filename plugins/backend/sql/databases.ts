// What the SQL helper needs of a database, and that for the two usual drivers. Neither driver is imported.

export interface SqlDatabase<Transaction> {
  /** Commits if `work` resolves, and rolls back if it rejects. */
  transaction<T>(work: (transaction: Transaction) => Promise<T>): Promise<T>
  /** Runs one statement, with `?` for each value, and gives the rows that it selected. */
  query(transaction: Transaction, sql: string, values: (string | number)[]): Promise<unknown[]>
}

interface PgClient {
  query(sql: string, values?: unknown[]): Promise<{ rows: unknown[] }>
  release(destroy?: boolean): void
  on(event: 'error', listener: () => void): unknown
  off(event: 'error', listener: () => void): unknown
}

interface PgPool<Client> {
  connect(): Promise<Client>
  // Without this second form, which pg has, the compiler cannot infer the client's type.
  connect(callback: never): void
}

/** For a `pg` pool. Work gets a client of the pool. */
export function pgDatabase<Client extends PgClient>(pool: PgPool<Client>): SqlDatabase<Client> {
  return {
    async transaction(work) {
      const client = await pool.connect()
      let isBroken = false
      // A lost connection fails its query too. Without a listener it would also end the process.
      const onError = (): void => void (isBroken = true)
      client.on('error', onError)
      try {
        await client.query('BEGIN')
        const result = await work(client)
        await client.query('COMMIT')
        return result
      } catch (error) {
        await client.query('ROLLBACK').catch(onError)
        throw error
      } finally {
        client.release(isBroken)
        client.off('error', onError)
      }
    },
    async query(client, sql, values) {
      let position = 0
      const numbered = sql.replaceAll('?', () => `$${++position}`)
      return (await client.query(numbered, values)).rows
    },
  }
}

interface Knex {
  // Loose, as the compiler cannot match a narrower type against knex's overloads.
  transaction(...work: never[]): unknown
  raw(sql: string, values: (string | number)[]): PromiseLike<unknown>
}

/** For knex on MySQL, MariaDB or PostgreSQL. Work gets a knex that is bound to the transaction. */
export function knexDatabase<Instance extends Knex>(knex: Instance): SqlDatabase<Instance> {
  return {
    transaction: <T>(work: (transaction: Instance) => Promise<T>) =>
      knex.transaction(work as never) as Promise<T>,
    async query(transaction, sql, values) {
      const answer = (await transaction.raw(sql, values)) as [rows: unknown[]] | { rows: unknown[] }
      return Array.isArray(answer) ? answer[0] : answer.rows
    },
  }
}
