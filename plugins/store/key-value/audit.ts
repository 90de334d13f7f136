import { chainOf, type AuditRow, type RetentionClass } from '../../core/audit-row.js'
import type { AuditStore, Marker, StoredRow } from '../audit-store.js'
import { decodeUnlessGarbled, encode } from '../format.js'
import {
  CHAINS,
  FLOOR,
  headKey,
  indexEntriesOf,
  rowKey,
  ROWS,
  SEARCH_INDEX,
  searchEntriesOf,
  spaceOf,
} from './audit-keys.js'
import { pruneRows } from './audit-retention.js'
import { searchAudit } from './audit-search.js'
import { startingWith, type KeyValueStore, type Space } from './key-value.js'

export function keyValueAudit(store: KeyValueStore, clock: () => number): AuditStore {
  const marker = async (retention: RetentionClass, key: string): Promise<Marker | undefined> =>
    decodeUnlessGarbled((await spaceOf(store, retention).read([key]))[0])

  return {
    async append(retention, rows, head) {
      const chain = chainOf(head.id)
      await spaceOf(store, retention).commit({
        put: [
          ...rows.map((row): [string, string] => [rowKey(row.id), encode(row)]),
          [headKey(chain), encode(head)],
        ],
        index: [...rows.flatMap(indexEntriesOf), [CHAINS, chain]],
      })
    },
    search: (query) => searchAudit(store, query),
    async scan(retention, after, limit) {
      const space = spaceOf(store, retention)
      return inspect(space, await space.range(ROWS, { ...startingWith(''), after, limit }))
    },
    async find(retention, id) {
      const space = spaceOf(store, retention)
      const [[stored], [isListed]] = await Promise.all([inspect(space, [id]), space.has(ROWS, [id])])
      return isListed && stored ? stored : { id, isIndexed: false }
    },
    chains: (retention) => spaceOf(store, retention).range(CHAINS, { ...startingWith(''), limit: 100_000 }),
    head: (retention, chain) => marker(retention, headKey(chain)),
    floor: (retention) => marker(retention, FLOOR),
    prune: (retention, limits, floorAt) =>
      pruneRows(spaceOf(store, retention), { ...limits, now: clock() }, floorAt),
  }
}

async function inspect(space: Space, ids: string[]): Promise<StoredRow[]> {
  const rows = (await space.read(ids.map(rowKey))).map((text) =>
    text === undefined ? undefined : (decodeUnlessGarbled<AuditRow>(text) ?? 'unreadable'),
  )
  const entries = rows.map((row) => (typeof row === 'object' ? searchEntriesOf(row) : []))
  const isPresent = await space.has(SEARCH_INDEX, entries.flat())
  const missing = new Set(entries.flat().filter((_, position) => !isPresent[position]))
  return ids.map((id, position) => ({
    id,
    row: rows[position],
    isIndexed: !entries[position]?.some((entry) => missing.has(entry)),
  }))
}
