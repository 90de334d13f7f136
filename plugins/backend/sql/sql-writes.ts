// Records an operation's id in the transaction that makes its write. So the write happens at most once,
// and what became of it can be looked up.
import type { Call } from '../../core/call.js'
import { deliveryOf, type Finding } from '../../core/delivery.js'
import { NotSent, Refusal } from '../../core/refusal.js'
import { refusalFor } from '../failures.js'
import type { SqlDatabase } from './databases.js'

/** Give it to `recoveryOf`, and spread that into the tool. */
export interface SqlWrites<Transaction> {
  /**
   * Runs `work` in a transaction, unless this operation has run already. Either way it gives what `work`
   * returned, which is stored as JSON. Without a tool's call, it is an ordinary transaction.
   */
  transaction<Reply>(
    call: Call | undefined,
    work: (transaction: Transaction) => Promise<Reply>,
  ): Promise<Reply>
  // `never` fits the reply of every tool. The reply is the one that the same tool's `work` returned.
  outcome(call: Call, key: string): Promise<Finding<never>>
  idempotencyKeySeconds: number
}

const INSERT = 'INSERT INTO ops_mcp_writes (operation_id, created_at) VALUES (?, ?)'
const UPDATE = 'UPDATE ops_mcp_writes SET reply = ? WHERE operation_id = ?'
const SELECT = 'SELECT reply FROM ops_mcp_writes WHERE operation_id = ?'
/** The host must keep the rows for at least this long. */
const KEY_SECONDS = 30 * 86_400

/** The SQLSTATEs with which a database refuses a COMMIT: a deferred constraint or trigger, or a conflict. */
const COMMIT_REFUSED = /^(?:23...|4000[0-2]|40P01|P0...)$/
const BAD_DATA = /^2[23]...$/

export function sqlWrites<Transaction>(database: SqlDatabase<Transaction>): SqlWrites<Transaction> {
  async function find<Reply>(key: string): Promise<{ done: Reply } | undefined> {
    const rows = await database.transaction((transaction) => database.query(transaction, SELECT, [key]))
    const [row] = rows as { reply: string }[]
    return row && { done: JSON.parse(row.reply) as Reply }
  }

  async function once<Reply>(call: Call, key: string, work: (transaction: Transaction) => Promise<Reply>) {
    const delivery = deliveryOf(call)
    const progress = { isRecorded: false, isCommitting: false }
    try {
      return await database.transaction(async (transaction) => {
        // First, so that a duplicate waits here for the other transaction and then breaks the primary key.
        await database.query(transaction, INSERT, [key, Date.now()])
        progress.isRecorded = true
        const reply = await work(transaction)
        await database.query(transaction, UPDATE, [JSON.stringify(reply ?? null), key])
        call.signal.throwIfAborted()
        progress.isCommitting = true
        return reply
      })
    } catch (error) {
      const earlier = progress.isRecorded ? undefined : await find<Reply>(key).catch(() => undefined)
      if (earlier) return earlier.done
      // The COMMIT may have arrived, and only its answer been lost.
      if (progress.isCommitting && !COMMIT_REFUSED.test(sqlStateOf(error))) throw error
      delivery.rolledBack = progress.isRecorded ? explain(error) : notCommitted(error)
      throw delivery.rolledBack
    }
  }

  const started = new WeakSet<object>()

  return {
    async transaction(call, work) {
      // A key from the admin UI is not an operation's id.
      const write = call?.channel === 'mcp' ? call.write : undefined
      if (!call || !write?.key) return database.transaction(work)
      const delivery = deliveryOf(call)
      // A second one would pass for a duplicate of the first, and be skipped.
      if (started.has(write) && !delivery.rolledBack)
        throw new Error('Make the whole write in one transaction')
      started.add(write)
      delete delivery.rolledBack
      try {
        return await once(call, write.key, work)
      } finally {
        if (!delivery.rolledBack) delivery.mayHaveApplied = true
      }
    },
    outcome: (_call, key) => find<never>(key),
    idempotencyKeySeconds: KEY_SECONDS,
  }
}

/** The database's own message may quote data, so it goes only to the log. */
function explain(error: unknown): Refusal {
  if (error instanceof Refusal) return error
  const {
    statusCode = 0,
    code,
    message,
  } = Object(error) as { statusCode?: number; code?: string; message?: string }
  // A route's own refusal, such as one from @fastify/sensible.
  if (statusCode >= 400 && statusCode < 500)
    return refusalFor('The host', statusCode, JSON.stringify({ code, message }))
  if (!BAD_DATA.test(sqlStateOf(error))) return notCommitted(error)
  const refusal = Refusal.rejected(
    'DATABASE_REFUSED',
    'The database refused the change: a value does not fit, is taken, or refers to something that does not exist.',
    'Nothing was changed. Check the values with the user.',
  )
  return Object.assign(refusal, { cause: error })
}

function notCommitted(cause: unknown): Refusal {
  return new NotSent('ROLLED_BACK', 'The database did not make the change.', cause)
}

/** mysql2 has it in `sqlState`, and pg in `code`. */
function sqlStateOf(error: unknown): string {
  const { sqlState, code } = Object(error) as { sqlState?: string; code?: unknown }
  return sqlState ?? String(code)
}
