import { decode, encode } from '../format.js'
import { runOptimistically } from '../optimistic.js'
import { totalAt, type Change, type IndexEntry, type Space } from './key-value.js'

/** Remembers what was read, and holds what is to be written until both can be checked and applied at once. */
export class Transaction {
  readonly #seen = new Map<string, Promise<string | undefined>>()
  readonly #put: [string, string | undefined, number?][] = []
  readonly #unindex: IndexEntry[] = []
  readonly #index: IndexEntry[] = []
  readonly #count: NonNullable<Change['count']> = []
  readonly expectTotal: NonNullable<Change['expectTotal']> = []
  readonly addToTotal: NonNullable<Change['addToTotal']> = []
  waitsForReplicas = false

  constructor(private readonly space: Space) {}

  /** The record as it stood before this transaction. */
  async get<T>(key: string): Promise<T | undefined> {
    const stored = this.#seen.get(key) ?? this.space.read([key]).then(([value]) => value)
    this.#seen.set(key, stored)
    return decode<T>(await stored)
  }

  /** Not remembered, so a rival's addition is no conflict. */
  async totals(keys: string[], now: number): Promise<number[]> {
    return (await this.space.read(keys)).map((stored) => totalAt(stored, now))
  }

  put(key: string, record: unknown, ttlMs?: number): void {
    this.#put.push([key, encode(record), ttlMs])
  }

  remove(key: string): void {
    this.#put.push([key, undefined])
  }

  count(key: string, ttlMs?: number): void {
    this.#count.push([key, ttlMs])
  }

  reindex(before: IndexEntry[], after: IndexEntry[]): void {
    this.#unindex.push(...before)
    this.#index.push(...after)
  }

  /** False when something that was read has changed since. */
  async commit({ write }: { write: boolean }): Promise<boolean> {
    const writes: Change = write
      ? {
          put: this.#put,
          unindex: this.#unindex,
          index: this.#index,
          count: this.#count,
          addToTotal: this.addToTotal,
        }
      : {}
    const changesNothing = Object.values(writes).flat().length === 0
    if (changesNothing && this.#seen.size <= 1) return true
    const expect = await Promise.all(
      Array.from(this.#seen, async ([key, value]): Promise<[string, string | undefined]> => [
        key,
        await value,
      ]),
    )
    const waitsForReplicas = write && this.waitsForReplicas
    return this.space.commit({ expect, expectTotal: this.expectTotal, waitsForReplicas, ...writes })
  }
}

export function transact<T>(space: Space, work: (tx: Transaction) => Promise<T>): Promise<T> {
  return runOptimistically(() => new Transaction(space), work)
}
