/** Expiring JSON records, for state such as sign-in's grants and tokens. */
export interface RecordStore {
  get<T>(key: string): Promise<T | undefined>
  /** A record in a `group` can be listed with the others in it. */
  put(key: string, value: unknown, options: { ttlMs: number; group?: string }): Promise<void>
  /** Changes a record atomically and keeps its expiry. Gives it as it was, or undefined if there is none. */
  update<T>(key: string, change: (value: T) => T): Promise<T | undefined>
  remove(key: string): Promise<void>
  /** At most `MAX_LISTED_RECORDS`, in the order of their keys. */
  list<T>(group: string): Promise<{ key: string; value: T }[]>
}

export const MAX_LISTED_RECORDS = 10_000
