import { decode } from '../format.js'

/** Applied whole or not at all. */
export interface Change {
  /** What each key must hold now; undefined means that it must be absent. */
  expect?: Iterable<[key: string, value: string | undefined]>
  /** The most that each rolling total may be. */
  expectTotal?: [key: string, most: number, now: number][]
  /** Parts that have ended by `dropUntil` are removed. */
  addToTotal?: [key: string, amount: number, until: number, dropUntil: number][]
  /** Undefined removes the key. `ttlMs` only frees memory: no rule depends on it. */
  put?: Iterable<[key: string, value: string | undefined, ttlMs?: number]>
  unindex?: Iterable<IndexEntry>
  /** Counters to raise by one. */
  count?: [key: string, ttlMs?: number][]
  index?: Iterable<IndexEntry>
  /** Only where replicas are configured. */
  waitsForReplicas?: boolean
}

/** The record of a rolling total: amounts, by the time when they stop counting. As text, which Lua keeps exact. */
export type TotalParts = Record<string, string>

export function totalAt(stored: string | undefined, now: number): number {
  return Object.entries(decode<TotalParts>(stored) ?? {}).reduce(
    (sum, [until, amount]) => (Number(until) > now ? sum + Number(amount) : sum),
    0,
  )
}

/** An index is a set of ASCII strings in byte order. */
export type IndexEntry = [index: string, member: string]

export interface Range {
  /** Both bounds are exclusive. */
  after: string
  before: string
  limit: number
  descending?: boolean
}

/** Keys and indexes that can change together. On Redis Cluster, one hash slot. */
export interface Space {
  read(keys: string[]): Promise<(string | undefined)[]>
  /** False when an expectation does not hold. */
  commit(change: Change): Promise<boolean>
  range(index: string, range: Range): Promise<string[]>
  count(index: string, range: Pick<Range, 'after' | 'before'>): Promise<number>
  has(index: string, members: string[]): Promise<boolean[]>
}

/** What Redis and memory both offer. */
export interface KeyValueStore {
  space(name: string): Space
  time(): Promise<number>
  isUp(): boolean
  slowAt?(): number | undefined
}

/** The bounds of all members that start with `prefix`. */
export function startingWith(prefix: string): Pick<Range, 'after' | 'before'> {
  return { after: prefix, before: `${prefix}\x7f` }
}

export async function readRecords<T>(space: Space, keys: string[]): Promise<(T | undefined)[]> {
  return (await space.read(keys)).map((stored) => decode<T>(stored))
}
