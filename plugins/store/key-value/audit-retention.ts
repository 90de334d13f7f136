import { sortableTime } from '../../core/audit-row.js'
import type { Marker } from '../audit-store.js'
import { decodeUnlessGarbled } from '../format.js'
import {
  CHAINS,
  FLOOR,
  headKey,
  indexEntriesOf,
  readRows,
  rowKey,
  ROWS,
  type SearchIndex,
} from './audit-keys.js'
import { startingWith, type Space } from './key-value.js'
import { transact } from './transaction.js'

const BATCH = 200
/** More than a replica can add between two rounds, and few enough for shutdown to wait for. */
const MAX_BATCHES = 1000

export async function pruneRows(
  space: Space,
  indexes: SearchIndex[],
  { rows, ms, now }: { rows: number; ms: number; now: number },
  floorAt: (id: string) => Marker,
): Promise<void> {
  const bounds = { rows, oldest: sortableTime(now - ms), present: sortableTime(now + 1) }
  let removed = 0
  for (let batches = 0; batches < MAX_BATCHES && removed === batches * BATCH; batches++) {
    removed += await removeBatch(space, indexes, bounds, floorAt)
  }
  if (removed > 0) await forgetEmptyChains(space)
}

/** Gives how many rows it removed. */
function removeBatch(
  space: Space,
  indexes: SearchIndex[],
  { rows: maxRows, oldest, present }: { rows: number; oldest: string; present: string },
  sign: (id: string) => Marker,
): Promise<number> {
  return transact(space, async (tx) => {
    // Every removal moves the floor, so two replicas cannot both remove the same excess.
    const floor = await tx.get<Marker>(FLOOR)
    const [total, tooOld] = await Promise.all([
      space.count(ROWS, startingWith('')),
      space.count(ROWS, { after: '', before: oldest }),
    ])
    const limit = Math.min(Math.max(total - maxRows, tooOld), BATCH)
    if (limit === 0) return 0

    // A floor in the future would excuse the removal of rows that are yet to be written.
    const ids = await space.range(ROWS, { after: '', before: present, limit })
    const rows = await readRows(space, ids)
    const entries = indexes.flatMap((index) => rows.flatMap((row) => indexEntriesOf(row, index)))
    for (const id of ids) tx.remove(rowKey(id))
    tx.reindex([...ids.map((id): [string, string] => [ROWS, id]), ...entries], [])
    const newest = ids.at(-1)
    if (newest && newest > (floor?.id ?? '')) tx.put(FLOOR, sign(newest))
    return ids.length
  })
}

async function forgetEmptyChains(space: Space): Promise<void> {
  const chains = await space.range(CHAINS, { ...startingWith(''), limit: 10_000 })
  const [floor, ...heads] = (await space.read([FLOOR, ...chains.map(headKey)])).map(
    decodeUnlessGarbled<Marker>,
  )
  const isGone = (head?: Marker): boolean => head !== undefined && head.id <= (floor?.id ?? '')
  for (const chain of chains.filter((_, position) => isGone(heads[position]))) {
    await transact(space, async (tx) => {
      if (!isGone(await tx.get<Marker>(headKey(chain)))) return
      tx.remove(headKey(chain))
      tx.reindex([[CHAINS, chain]], [])
    })
  }
}
