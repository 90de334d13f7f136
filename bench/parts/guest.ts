// What the suite costs its host when no agent is calling, and what one read waits on.
import { setTimeout as sleep } from 'node:timers/promises'
import { Redis } from 'ioredis'
import { drive, judge, printFigures, race, type Effort } from '../measure.js'
import { Client, inTurn, MASKED } from '../requests.js'
import type { Server, World } from '../world.js'

const MB = 1024 * 1024
const REST_MS = 10_000
const READS = 2000

export async function guest(world: World, effort: Effort): Promise<void> {
  const tokens = await world.tokens(200)
  const [alone, beside] = [await world.start('host'), await world.start('host', { mcp: 'suite' })]
  const client = (server: Server): Client => new Client(server, '2026-07-28', inTurn(tokens))

  await sleep(REST_MS)
  const [without, withSuite] = [(await alone.memory()).rss / MB, (await beside.memory()).rss / MB]
  console.log(
    `\nResident at rest: ${without.toFixed(0)} MB without the suite, ${withSuite.toFixed(0)} MB with it`,
  )
  judge('MB added', withSuite - without, 60)

  const contenders = {
    'without the suite': { server: alone, request: client(alone).admin },
    'with the suite': { server: beside, request: client(beside).admin },
  }
  const figures = await race(contenders, { rounds: effort.rounds * 5, requests: effort.requests * 2 })
  printFigures('An admin route', figures)
  judge(
    'percent of throughput lost',
    (1 - figures['with the suite'].perSecond / figures['without the suite'].perSecond) * 100,
    2,
  )

  await countWaits(world, () => drive(client(beside).read(MASKED), READS))
}

/** A read waits only for its rate counter. The other commands are the audit, the controls and the sweeper. */
async function countWaits({ redisUrl, service }: World, reads: () => Promise<unknown>): Promise<void> {
  const exchanges = async (): Promise<number> =>
    ((await (await fetch(`${service.origin}/exchanges`)).json()) as { exchanges: number }).exchanges
  const redis = new Redis(redisUrl)
  await reads()
  const before = await exchanges()
  await redis.config('RESETSTAT')
  await reads()
  const [, counters = ''] = /cmdstat_incr:calls=(\d+)/.exec(await redis.info('commandstats')) ?? []
  redis.disconnect()
  console.log('\nOnce warm')
  judge('rate counters for each read', Number(counters) / READS, 1)
  judge('token exchanges', (await exchanges()) - before, 0)
}
