// The stores that a run can be made on.
import { startPostgres } from '../support/postgres.js'
import { startTopology, type Topology } from '../support/redis-topologies.js'
import { startRedisPair } from './redis-pair.js'

export interface ChaosStore extends Topology {
  /** Every Redis master has a replica, for which a claim can wait. */
  isReplicated?: boolean
  /** Cuts the replica off for so long, and then puts it in its master's place. Gives how many commits it lacks. */
  failOver?(this: void, lagMs: number): Promise<number>
}

const DURABLE = ['--appendonly', 'yes', '--appendfsync', 'always']

async function startReplicated(name: 'cluster' | 'sentinel'): Promise<ChaosStore> {
  return { ...(await startTopology(name, DURABLE)), isReplicated: true }
}

async function startDurablePostgres(): Promise<ChaosStore> {
  const { url, kill, start, stop } = await startPostgres({ fsync: 'on' })
  return { env: { DATABASE_URL: url }, kill, start, stop }
}

export const STORES = {
  single: { description: 'a Redis with one replica', start: () => startRedisPair(DURABLE) },
  cluster: { description: 'a Redis Cluster of three masters', start: () => startReplicated('cluster') },
  sentinel: { description: 'a Redis under Sentinel', start: () => startReplicated('sentinel') },
  postgres: { description: 'PostgreSQL', start: startDurablePostgres },
  split: {
    description: 'a Redis database each, kept through no restart',
    start: () => startTopology('single'),
  },
} satisfies Record<string, { description: string; start(): Promise<ChaosStore> }>
export type StoreName = keyof typeof STORES
