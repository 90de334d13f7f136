// The keys and indexes of operations, ledgers and controls. They are part of the stored format.
import { sortableTime } from '../../core/audit-row.js'
import { userKey } from '../../core/call.js'
import {
  ledgerName,
  levelName,
  VERSIONS_KEPT,
  type DueOperation,
  type LedgerEntry,
  type Level,
  type OperationStore,
  type Owner,
  type Revision,
  type StoreTransaction,
  type User,
} from '../operation-store.js'
import type { Operation, Status } from '../operation.js'
import { readRecords, startingWith, type IndexEntry, type Space } from './key-value.js'
import { transact, type Transaction } from './transaction.js'

const LISTS = 'shelves'
const DUE = 'due'

/** Lets a replica whose clock is behind still find the entries that count for it. */
const CLOCK_MARGIN_MS = 60_000

const operationKey = (id: string): string => `operation:${id}`
const idIn = (member: string): string => member.slice(member.lastIndexOf('op_'))
const dueMember = ({ id, at }: DueOperation): string => sortableTime(at) + id

export function keyValueOperations(space: Space, clock: () => number): OperationStore {
  const getAll = async (ids: string[]): Promise<Operation[]> =>
    (await readRecords<Operation>(space, ids.map(operationKey))).filter(
      (operation) => operation !== undefined,
    )

  return {
    transaction: (work) => transact(space, (tx) => work(storeTransaction(tx, clock()))),
    get: async (id) => (await getAll([id]))[0],
    async list(owner, { status, cursor, limit }) {
      const prefix = listPrefix(owner, status)
      const all = startingWith(prefix)
      const before = cursor ? prefix + cursor : all.before
      const [members, total] = await Promise.all([
        space.range(LISTS, { ...all, before, limit: limit + 1, descending: true }),
        space.count(LISTS, all),
      ])
      const next_cursor = members.length > limit ? members[limit - 1]?.slice(prefix.length) : undefined
      return { items: await getAll(members.slice(0, limit).map(idIn)), total, next_cursor }
    },
    async waiting(status) {
      const all = startingWith(`waiting/${status}/`)
      const [count, first] = await Promise.all([
        space.count(LISTS, all),
        space.range(LISTS, { ...all, limit: 1 }),
      ])
      const [oldest] = await getAll(first.map(idIn))
      return { count, longestMs: oldest ? clock() - oldest.since : 0 }
    },
    async due(limit, after) {
      const before = sortableTime(Math.floor(clock()) + 1)
      const members = await space.range(DUE, { after: after ? dueMember(after) : '', before, limit })
      return members.map((member) => ({ id: idIn(member), at: Number.parseInt(member, 16) }))
    },
    controls: (levels) =>
      readRecords(
        space,
        levels.map((level) => controlsKey(level)),
      ),
    async controlsHistory(level, limit) {
      const [latest] = await readRecords<Revision>(space, [controlsKey(level)])
      if (!latest) return []
      const length = Math.min(latest.version, limit) - 1
      const keys = Array.from({ length }, (_, back) => controlsKey(level, latest.version - back - 1))
      return [latest, ...(await readRecords<Revision>(space, keys))].filter(
        (revision) => revision !== undefined,
      )
    },
  }
}

function storeTransaction(tx: Transaction, now: number): StoreTransaction {
  const operation = (id: string): Promise<Operation | undefined> => tx.get(operationKey(id))
  const dueEntries = (id: string, at: number): IndexEntry[] =>
    at === Infinity ? [] : [[DUE, dueMember({ id, at })]]
  const writesKey = (user: User): string => `writes:${userKey(user)}`

  async function unexpired<Item extends { until?: number }>(key: string): Promise<Item[]> {
    return ((await tx.get<Item[]>(key)) ?? []).filter(({ until = Infinity }) => until > now)
  }

  function putExpiring<Item extends { until?: number }>(key: string, items: Item[]): void {
    const last = items.reduce((latest, { until = Infinity }) => Math.max(latest, until), now)
    if (items.length === 0) tx.remove(key)
    else tx.put(key, items, last === Infinity ? undefined : last - now + CLOCK_MARGIN_MS)
  }

  return {
    now,
    operation,
    async save(changed) {
      tx.reindex(listEntriesOf(await operation(changed.id)), listEntriesOf(changed))
      tx.put(operationKey(changed.id), changed)
    },
    async remove(id) {
      tx.reindex(listEntriesOf(await operation(id)), [])
      tx.remove(operationKey(id))
    },
    reschedule: (id, from, to) => tx.reindex(dueEntries(id, from), dueEntries(id, to)),
    ledger: (ledger) => unexpired(ledgerName(ledger)),
    async post(ledger, id, entry) {
      const others = (await unexpired<LedgerEntry>(ledgerName(ledger))).filter((each) => each.id !== id)
      putExpiring(ledgerName(ledger), entry ? [...others, entry] : others)
    },
    recentWrites: async (user) =>
      (await unexpired<{ until: number }>(writesKey(user))).map(({ until }) => until),
    addRecentWrite: async (user, until) =>
      putExpiring(writesKey(user), [...(await unexpired(writesKey(user))), { until }]),
    recentCall: async (digest) => (await unexpired<{ id: string; until: number }>(`calls:${digest}`))[0]?.id,
    addRecentCall: (digest, id, until) => putExpiring(`calls:${digest}`, [{ id, until }]),
    controls: (level) => tx.get(controlsKey(level)),
    saveControls(level, revision) {
      tx.put(controlsKey(level), revision)
      tx.put(controlsKey(level, revision.version), revision)
      tx.remove(controlsKey(level, revision.version - VERSIONS_KEPT))
    },
  }
}

function listPrefix({ tenant, userId }: Owner, status: Status | 'all' = 'all'): string {
  const owner =
    userId === undefined ? `tenant/${encodeURIComponent(tenant)}` : `user/${userKey({ tenant, userId })}`
  return `${owner}/${status}/`
}

function listEntriesOf(operation: Operation | undefined): IndexEntry[] {
  if (!operation) return []
  const { id, tenant, status, createdAt, since } = operation
  const owners = operation.confirmation ? [operation, { tenant }] : status === 'preview' ? [operation] : []
  const members = owners
    .flatMap((owner) => [listPrefix(owner), listPrefix(owner, status)])
    .map((prefix) => prefix + sortableTime(createdAt) + id)
  if (status === 'pending_approval' || status === 'unknown')
    members.push(`waiting/${status}/${sortableTime(since)}${id}`)
  return members.map((member) => [LISTS, member])
}

function controlsKey(level: Level, version?: number): string {
  const name = levelName(level)
  return version === undefined ? `controls:${name}` : `controls:${name}/${version}`
}
