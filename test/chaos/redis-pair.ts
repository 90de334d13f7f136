// A Redis master and its replica. Whichever is the master has the same address, as with a managed Redis.
import { setTimeout as sleep } from 'node:timers/promises'
import { ask, stopAll, SYNC_AT_ONCE, untilInSync } from '../support/redis-nodes.js'
import { startRedis, type TestRedis } from '../support/redis.js'
import type { ChaosStore } from './stores.js'

const commitsIn = async (server: TestRedis): Promise<number> =>
  Number(await ask(server, 'get', 'ops-mcp:{ops}:commits:all'))

export async function startRedisPair(durable: string[]): Promise<ChaosStore> {
  const args = [...durable, ...SYNC_AT_ONCE]
  let master = await startRedis({ args })
  const startReplica = (): Promise<TestRedis> =>
    startRedis({ args: [...args, '--replicaof', '127.0.0.1', String(master.port)] })
  let replica = await startReplica()
  await untilInSync([replica])

  return {
    env: { REDIS_URL: master.url },
    isReplicated: true,
    kill: () => master.kill(),
    async start() {
      await master.start()
      await untilInSync([replica])
    },
    async failOver(lagMs) {
      await ask(replica, 'replicaof', 'no', 'one')
      await sleep(lagMs)
      const lost = (await commitsIn(master)) - (await commitsIn(replica))
      await master.stop()
      await replica.kill()
      master = await startRedis({ args, port: master.port, dir: replica.dir })
      replica = await startReplica()
      await untilInSync([replica])
      return lost
    },
    stop: () => stopAll([master, replica]),
  }
}
