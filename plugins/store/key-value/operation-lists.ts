// The index that lists operations. Its members are part of the stored format.
import { sortableTime } from '../../core/audit-row.js'
import { userKey } from '../../core/call.js'
import type { Owner } from '../operation-store.js'
import type { Operation, Status } from '../operation.js'
import { startingWith, type IndexEntry, type Space } from './key-value.js'
import { transact } from './transaction.js'

export const LISTS = 'shelves'

const REPAIR_BATCH = 500

export const operationKey = (id: string): string => `operation:${id}`
export const idIn = (member: string): string => member.slice(member.lastIndexOf('op_'))

export function listPrefix({ tenant, userId }: Owner, status: Status | 'all' = 'all'): string {
  const owner =
    userId === undefined ? `tenant/${encodeURIComponent(tenant)}` : `user/${userKey({ tenant, userId })}`
  return `${owner}/${status}/`
}

/** The tool's name follows it. */
export function toolPrefix({ tenant }: Owner, status: Status | undefined): string {
  return `tool/${encodeURIComponent(tenant)}/${status}/`
}

export function listEntriesOf(operation: Operation | undefined): IndexEntry[] {
  if (!operation) return []
  const { id, tenant, tool, status, createdAt, since } = operation
  const owners = operation.confirmation ? [operation, { tenant }] : status === 'preview' ? [operation] : []
  const prefixes = owners.flatMap((owner) => [listPrefix(owner), listPrefix(owner, status)])
  const members = prefixes.map((prefix) => prefix + sortableTime(createdAt) + id)
  if (status === 'pending_approval' || status === 'unknown') {
    members.push(`waiting/${status}/${sortableTime(since)}${id}`)
    members.push(`${toolPrefix(operation, status)}${tool}/${sortableTime(createdAt)}${id}`)
  }
  return members.map((member) => [LISTS, member])
}

/** Version 0.1 keeps no index by tool, and may be running beside this one. Different counts show its changes. */
export async function repairToolIndex(space: Space, owner: Owner, status: Status): Promise<void> {
  const ranges = [listPrefix(owner, status), toolPrefix(owner, status)].map(startingWith)
  const [listed = 0, byTool = 0] = await Promise.all(ranges.map((range) => space.count(LISTS, range)))
  if (listed === byTool) return
  const limit = Math.max(listed, byTool) + REPAIR_BATCH
  const [all = [], indexed = []] = await Promise.all(
    ranges.map((range) => space.range(LISTS, { ...range, limit })),
  )
  const [allIds, indexedIds] = [new Set(all.map(idIn)), new Set(indexed.map(idIn))]
  const suspects = [
    ...all.filter((each) => !indexedIds.has(idIn(each))),
    ...indexed.filter((each) => !allIds.has(idIn(each))),
  ]
  for (let start = 0; start < suspects.length; start += REPAIR_BATCH) {
    await transact(space, (tx) =>
      Promise.all(
        suspects
          .slice(start, start + REPAIR_BATCH)
          .map(async (member) =>
            tx.reindex([[LISTS, member]], listEntriesOf(await tx.get(operationKey(idIn(member))))),
          ),
      ),
    )
  }
}
