import { sortableTime } from '../../core/audit-row.js'
import { MAX_LISTED_RECORDS, type RecordStore } from '../record-store.js'
import { readRecords, startingWith, type IndexEntry, type Space } from './key-value.js'
import { transact } from './transaction.js'

interface Stored<T = unknown> {
  value: T
  expiresAt: number
  group?: string
}

const GROUPS = 'groups'
/** Group members by the time that their record expires, so that the index does not outgrow the records. */
const EXPIRIES = 'expiries'
const CLEANED_PER_PUT = 8

const recordKey = (key: string): string => `record:${key}`
const groupPrefix = (group: string): string => `${encodeURIComponent(group)}/`

export function keyValueRecords(space: Space, clock: () => number): RecordStore {
  const unlessExpired = <T>(stored?: Stored<T>): Stored<T> | undefined =>
    stored && stored.expiresAt > clock() ? stored : undefined

  async function replace(key: string, next: Stored | undefined): Promise<void> {
    const expired = next?.group
      ? await space.range(EXPIRIES, { after: '', before: sortableTime(clock()), limit: CLEANED_PER_PUT })
      : []
    await transact(space, async (tx) => {
      const leftOver = expired.flatMap((entry): IndexEntry[] => [
        [EXPIRIES, entry],
        [GROUPS, groupMemberIn(entry)],
      ])
      tx.reindex(
        [...leftOver, ...indexEntriesOfRecord(key, await tx.get(recordKey(key)))],
        indexEntriesOfRecord(key, next),
      )
      if (next) tx.put(recordKey(key), next, Math.max(1, next.expiresAt - clock()))
      else tx.remove(recordKey(key))
    })
  }

  return {
    get: async <T>(key: string) =>
      unlessExpired((await readRecords<Stored<T>>(space, [recordKey(key)]))[0])?.value,
    put: (key, value, { ttlMs, group }) => replace(key, { value, group, expiresAt: clock() + ttlMs }),
    update: <T>(key: string, change: (value: T) => T) =>
      transact(space, async (tx) => {
        const stored = unlessExpired(await tx.get<Stored<T>>(recordKey(key)))
        if (!stored) return undefined
        const value = change(structuredClone(stored.value))
        tx.put(recordKey(key), { ...stored, value }, Math.max(1, stored.expiresAt - clock()))
        return stored.value
      }),
    remove: (key) => replace(key, undefined),
    async list<T>(group: string) {
      const members = await space.range(GROUPS, {
        ...startingWith(groupPrefix(group)),
        limit: MAX_LISTED_RECORDS,
      })
      const keys = [...new Set(members.map((member) => decodeURIComponent(member.split('/')[1] ?? '')))]
      const records = (await readRecords<Stored<T>>(space, keys.map(recordKey))).map(unlessExpired)
      return keys.flatMap((key, position) => {
        const stored = records[position]
        return stored?.group === group ? [{ key, value: stored.value }] : []
      })
    },
  }
}

/** Both hold the expiry, so that cleaning up after an old record never touches a newer one under the same key. */
function indexEntriesOfRecord(key: string, stored: Stored | undefined): IndexEntry[] {
  if (!stored?.group) return []
  const time = sortableTime(stored.expiresAt)
  const member = `${groupPrefix(stored.group)}${encodeURIComponent(key)}/${time}`
  return [
    [GROUPS, member],
    [EXPIRIES, `${time} ${member}`],
  ]
}

function groupMemberIn(expiry: string): string {
  return expiry.slice(expiry.indexOf(' ') + 1)
}
