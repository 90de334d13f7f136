import { drive, judge } from '../measure.js'
import { Client, ERAS, inTurn, MASKED } from '../requests.js'
import type { World } from '../world.js'

const MINUTES = 10
const USERS_PER_WAVE = 500
/** More users than any cache holds, so that the first figure is taken with every cache full. */
const WARMING_WAVES = 24

/** Waves of new users with new tokens, who read, list and refund in both eras. */
export async function soak(world: World): Promise<void> {
  const server = await world.start('host', { mcp: 'suite' })
  const heapMb = async (): Promise<number> => (await server.memory()).heapUsed / 1024 / 1024
  async function wave(): Promise<void> {
    const tokens = await world.tokens(USERS_PER_WAVE)
    for (const era of ERAS) {
      const client = new Client(server, era, inTurn(tokens))
      await drive(client.read(MASKED), USERS_PER_WAVE)
      await drive(client.list, 25)
      await drive(client.refund, 25)
    }
  }

  for (let count = 0; count < WARMING_WAVES; count++) await wave()
  const first = await heapMb()
  let waves = 0
  for (const end = Date.now() + MINUTES * 60_000; Date.now() < end; waves++) await wave()
  const last = await heapMb()
  console.log(
    `\n${waves * USERS_PER_WAVE} users in ${MINUTES} minutes: the heap went from ${first.toFixed(1)} to ${last.toFixed(1)} MB`,
  )
  judge('percent of growth', (last / first - 1) * 100, 10)
}
