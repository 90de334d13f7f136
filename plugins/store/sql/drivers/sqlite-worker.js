// The thread of sqlite.ts. It is JavaScript, so that it starts alike from the source and from the package.
// libSQL comes compiled, and takes the system's own file locks, which end with a process that is killed.
import { realpathSync, statSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { parentPort, workerData } from 'node:worker_threads'
import Database from 'libsql'
import { LRUCache } from 'lru-cache'

/** About the size at which SQLite would make a checkpoint by itself. */
const WAL_BYTES = 4_000_000
/**
 * A batch of audit rows changes a page for each row in several indexes. With SQLite's default of 2 MB those pages
 * do not fit, and are written out and read back again and again within one transaction.
 */
const CACHE_KIB = 32_000

// libSQL's errors would lose their message on the way to the main thread.
const database = await open().catch(({ message }) => Promise.reject(new Error(message)))
const prepared = new LRUCache({ max: 200, memoMethod: (sql) => database.prepare(sql) })
const walFile = `${realpathSync(workerData.file)}-wal`

async function open() {
  const opened = new Database(workerData.file)
  // A claim must be on disk before the write is sent.
  opened.exec(`PRAGMA busy_timeout = ${workerData.lockWaitMs}; PRAGMA synchronous = FULL`)
  opened.exec(`PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = ${WAL_BYTES}`)
  opened.exec(`PRAGMA cache_size = -${CACHE_KIB}`)
  for (let tries = 1; ; tries++) {
    try {
      // Readers and a writer then do not wait for each other. This change itself does not wait for another process.
      opened.exec('PRAGMA journal_mode = WAL')
      return opened
    } catch (error) {
      if (!error.code?.startsWith('SQLITE_BUSY') || tries === 5) throw error
      await sleep(Math.random() * 100)
    }
  }
}

function toSqlite(value) {
  if (value instanceof Date) return value.toISOString()
  return typeof value === 'boolean' ? Number(value) : value
}

function runEach(statements) {
  return statements.flatMap(({ sql, parameters, isQuery }) => {
    const [statement, values] = [prepared.memo(sql), parameters.map(toSqlite)]
    if (!isQuery) return (statement.run(values), [])
    const rows = statement.raw().all(values)
    return [rows.map((row) => row.map((value) => (value === null ? null : String(value))))]
  })
}

function run({ statements, kind }) {
  return kind === 'read' ? runEach(statements) : inTransaction(() => runEach(statements))
}

function inTransaction(work) {
  database.exec('BEGIN IMMEDIATE')
  try {
    const result = work()
    database.exec('COMMIT')
    return result
  } finally {
    if (database.inTransaction) database.exec('ROLLBACK')
  }
}

/**
 * Before SQLite 3.51.3, a checkpoint that races with another process's write can lose commits
 * (https://sqlite.org/wal.html#the_wal_reset_bug), and libSQL has 3.45. So a checkpoint holds the write lock.
 */
function checkpointIfDue() {
  let other
  try {
    if (statSync(walFile).size <= WAL_BYTES) return
    // A connection cannot make one inside its own transaction.
    other = new Database(workerData.file)
    inTransaction(() => other.exec('PRAGMA synchronous = FULL; PRAGMA wal_checkpoint(PASSIVE)'))
  } catch {
    // The commits stay in the WAL, and the next write tries again.
  } finally {
    other?.close()
  }
}

parentPort.on('message', (batch) => {
  if (!batch) {
    database.close()
    return parentPort.close()
  }
  try {
    parentPort.postMessage({ results: run(batch) })
    if (batch.kind !== 'read') checkpointIfDue()
  } catch ({ message, code }) {
    parentPort.postMessage({ error: { message, code } })
  }
})
