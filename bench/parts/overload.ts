// Calls arrive at twice the rate that the server sustains, whether or not it keeps up.
import { setTimeout as sleep } from 'node:timers/promises'
import { Pool } from 'undici'
import { drive, quantile, race, type Effort } from '../measure.js'
import { Client, inTurn, MASKED, Refused, type Request } from '../requests.js'
import type { World } from '../world.js'

const SECONDS = 10
/** Opened beforehand and kept alive, as by a proxy. A busy Node process is slow to accept new ones. */
const CONNECTIONS = 1024
const ADMIN_PER_SECOND = 20

export async function overload(world: World, effort: Effort): Promise<void> {
  const server = await world.start('host', { mcp: 'suite' })
  const nextToken = inTurn(await world.tokens(200))
  const proxy = new Pool(server.origin, { connections: CONNECTIONS })
  const request = new Client({ ...server, pool: proxy }, '2026-07-28', nextToken).read(MASKED)
  const client = new Client(server, '2026-07-28', nextToken)
  const { suite } = await race({ suite: { server, request } }, effort)

  await Promise.allSettled(Array.from({ length: CONNECTIONS }, request))
  await drive(client.admin, 200)

  console.log(`\nSustained: ${suite.perSecond.toFixed(0)} reads a second. Twice that, for ${SECONDS} s:`)
  const [calls, admin] = await Promise.all([
    offer(request, suite.perSecond * 2),
    offer(client.admin, ADMIN_PER_SECOND),
  ])
  await proxy.destroy()
  const rows = {
    'calls answered': calls.answered,
    'calls refused': calls.refused,
    'admin answered': admin.answered,
    'admin refused': admin.refused,
  }
  for (const [name, latencies] of Object.entries(rows)) {
    const times = `, median ${quantile(latencies, 0.5).toFixed(0)} ms, p99 ${quantile(latencies, 0.99).toFixed(0)} ms`
    console.log(`  ${name}: ${latencies.length}${latencies.length > 0 ? times : ''}`)
  }
}

async function offer(request: Request, perSecond: number): Promise<Record<'answered' | 'refused', number[]>> {
  const latencies = { answered: [] as number[], refused: [] as number[] }
  async function send(): Promise<void> {
    const sentAt = performance.now()
    const error = await request().then(
      () => undefined,
      (thrown: unknown) => thrown,
    )
    if (error && !(error instanceof Refused)) throw error
    latencies[error ? 'refused' : 'answered'].push(performance.now() - sentAt)
  }

  const sent: Promise<PromiseSettledResult<void>[]>[] = []
  for (const startedAt = performance.now(); sent.length < perSecond * SECONDS; await sleep(2)) {
    const due = Math.min((performance.now() - startedAt) / 1000, SECONDS) * perSecond
    while (sent.length < due) sent.push(Promise.allSettled([send()]))
  }
  const failure = (await Promise.all(sent)).flat().find((result) => result.status === 'rejected')
  if (failure) throw failure.reason
  return latencies
}
