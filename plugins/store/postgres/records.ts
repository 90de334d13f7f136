import { decode, encode } from '../format.js'
import { runOptimistically } from '../optimistic.js'
import { MAX_LISTED_RECORDS, type RecordStore } from '../record-store.js'
import type { Database } from './database.js'
import { keyText, optionalKey, timestamp } from './values.js'

/** The key is in the document too, as its column cannot hold every text. */
interface Stored<T> {
  key: string
  value: T
}

export function postgresRecords(database: Database, clock: () => number): RecordStore {
  const table = `${database.schema}.records`

  async function read(key: string): Promise<string | undefined> {
    const [row] = await database.query(`SELECT document FROM ${table} WHERE key = $1 AND expires_at > $2`, [
      keyText(key),
      timestamp(clock()),
    ])
    return row?.[0] ?? undefined
  }

  /** A change that commits only if the record still holds what was read. */
  function beginUpdate(key: string) {
    const update = {
      before: undefined as string | undefined,
      after: undefined as string | undefined,
      async commit(): Promise<boolean> {
        if (update.after === undefined) return true
        const changed = await database.query(
          `UPDATE ${table} SET document = $3 WHERE key = $1 AND document = $2 RETURNING 1`,
          [keyText(key), update.before, update.after],
        )
        return changed.length > 0
      },
    }
    return update
  }

  return {
    get: async <T>(key: string) => decode<Stored<T>>(await read(key))?.value,
    async put(key, value, { ttlMs, group }) {
      await database.query(
        `INSERT INTO ${table} (key, group_name, expires_at, document) VALUES ($1, $2, $3, $4)
        ON CONFLICT (key) DO UPDATE SET group_name = $2, expires_at = $3, document = $4`,
        [keyText(key), optionalKey(group), timestamp(clock() + ttlMs), encode({ key, value })],
      )
    },
    update: <T>(key: string, change: (value: T) => T) =>
      runOptimistically(
        () => beginUpdate(key),
        async (update) => {
          update.before = await read(key)
          if (update.before === undefined) return undefined
          const { value } = decode<Stored<T>>(update.before)
          update.after = encode({ key, value: change(structuredClone(value)) })
          return value
        },
      ),
    async remove(key) {
      await database.query(`DELETE FROM ${table} WHERE key = $1`, [keyText(key)])
    },
    async list<T>(group: string) {
      const rows = await database.query(
        `SELECT document FROM ${table} WHERE group_name = $1 AND expires_at > $2 ORDER BY key LIMIT $3`,
        [keyText(group), timestamp(clock()), MAX_LISTED_RECORDS],
      )
      return rows.map(([document]) => decode<Stored<T>>(String(document)))
    },
  }
}
