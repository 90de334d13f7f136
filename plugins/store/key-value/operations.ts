// The keys and indexes of operations, ledgers and controls. They are part of the stored format.
import { sortableTime } from '../../core/audit-row.js'
import { userKey } from '../../core/call.js'
import {
  COMMIT_COUNT_MS,
  ledgerName,
  levelName,
  VERSIONS_KEPT,
  type DueOperation,
  type Ledger,
  type LedgerEntry,
  type Level,
  type OperationStore,
  type Revision,
  type StoreTransaction,
  type User,
} from '../operation-store.js'
import type { Operation } from '../operation.js'
import { CLOCK_MARGIN_MS, putExpiring, unexpired } from './expiring-list.js'
import { readRecords, startingWith, type IndexEntry, type Space } from './key-value.js'
import {
  idIn,
  listEntriesOf,
  listPrefix,
  LISTS,
  operationKey,
  toolIndexMigration,
  toolPrefix,
} from './operation-lists.js'
import { transact, type Transaction } from './transaction.js'
import { movePageOut, readUserLedger } from './user-ledger.js'

const DUE = 'due'

const totalKey = (name: string): string => `total:${name}`
const dueMember = ({ id, at }: DueOperation): string => sortableTime(at) + id

export function keyValueOperations(space: Space, clock: () => number): OperationStore {
  const migrate = toolIndexMigration(space)
  const getAll = async (ids: string[]): Promise<Operation[]> =>
    (await readRecords<Operation>(space, ids.map(operationKey))).filter(
      (operation) => operation !== undefined,
    )

  return {
    transaction: (work) => transact(space, (tx) => work(storeTransaction(tx, clock()))),
    get: async (id) => (await getAll([id]))[0],
    async list(owner, { status, tools, oldestFirst, cursor, limit }) {
      if (tools && status) await migrate(owner, status)
      const prefixes = tools?.map((tool) => `${toolPrefix(owner, status)}${tool}/`) ?? [
        listPrefix(owner, status),
      ]
      const lists = await Promise.all(
        prefixes.map(async (prefix) => {
          const all = startingWith(prefix)
          const range = {
            ...all,
            ...(cursor && { [oldestFirst ? 'after' : 'before']: prefix + cursor }),
            limit: limit + 1,
            descending: !oldestFirst,
          }
          const [members, total] = await Promise.all([space.range(LISTS, range), space.count(LISTS, all)])
          return { positions: members.map((member) => member.slice(prefix.length)), total }
        }),
      )
      const positions = lists.flatMap((list) => list.positions).sort()
      if (!oldestFirst) positions.reverse()
      return {
        items: await getAll(positions.slice(0, limit).map(idIn)),
        total: lists.reduce((sum, { total }) => sum + total, 0),
        next_cursor: positions.length > limit ? positions[limit - 1] : undefined,
      }
    },
    async commitCounts(process) {
      const [all = 0, own = 0] = await space.read(['commits:all', `commits:${process}`])
      return { all: Number(all), own: Number(own) }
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
  /** A ledger is one record, so a second post must start from the first. */
  const posted = new Map<string, LedgerEntry[]>()
  const writesKey = (user: User): string => `writes:${userKey(user)}`

  const recentWrites = (user: User): Promise<{ until: number; count?: number }[]> =>
    unexpired(tx, writesKey(user), now)
  const entriesOf = (ledger: Ledger): Promise<LedgerEntry[]> =>
    'subject' in ledger ? unexpired(tx, ledgerName(ledger), now) : readUserLedger(tx, ledgerName(ledger), now)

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
    ledger: entriesOf,
    async post(ledger, id, entry) {
      const key = ledgerName(ledger)
      const stored = await entriesOf(ledger)
      const entries = [
        ...(posted.get(key) ?? stored).filter((each) => each.id !== id),
        ...(entry ? [entry] : []),
      ]
      const kept = 'subject' in ledger ? entries : movePageOut(tx, key, entries, entry?.charge?.currency, now)
      posted.set(key, kept)
      putExpiring(tx, key, kept, now)
    },
    totals: (names) => tx.totals(names.map(totalKey), now),
    addToTotal: (name, amount, until) =>
      void tx.addToTotal.push([totalKey(name), amount, until, now - CLOCK_MARGIN_MS]),
    expectTotal: (name, most) => void tx.expectTotal.push([totalKey(name), most, now]),
    recentWrites: async (user) =>
      (await recentWrites(user)).flatMap(({ until, count = 1 }) => Array<number>(count).fill(until)),
    async addRecentWrite(user, until) {
      // Writes in the same second share an item, so the list stays short under any limit.
      const writes = await recentWrites(user)
      const last = writes.at(-1)
      const shared =
        last && Math.floor(last.until / 1000) === Math.floor(until / 1000) ? writes.pop() : undefined
      putExpiring(tx, writesKey(user), [...writes, { until, count: shared && (shared.count ?? 1) + 1 }], now)
    },
    recentCall: async (digest) =>
      (await unexpired<{ id: string; until: number }>(tx, `calls:${digest}`, now))[0]?.id,
    addRecentCall: (digest, id, until) => putExpiring(tx, `calls:${digest}`, [{ id, until }], now),
    countCommit(process, how) {
      tx.count(`commits:${process}`, COMMIT_COUNT_MS)
      if (how?.isWitness) return
      tx.count('commits:all')
      tx.waitsForReplicas = true
    },
    controls: (level) => tx.get(controlsKey(level)),
    saveControls(level, revision) {
      tx.put(controlsKey(level), revision)
      tx.put(controlsKey(level, revision.version), revision)
      tx.remove(controlsKey(level, revision.version - VERSIONS_KEPT))
    },
  }
}

function controlsKey(level: Level, version?: number): string {
  const name = levelName(level)
  return version === undefined ? `controls:${name}` : `controls:${name}/${version}`
}
