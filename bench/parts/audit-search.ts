import { Redis } from 'ioredis'
import { randomHex } from '../../plugins/core/trace.js'
import { drive, judge, quantile } from '../measure.js'
import { Client, inTurn, MASKED } from '../requests.js'
import type { World } from '../world.js'

const ROWS = 200_000
const SEARCHES = 100
const SCANS = 9
const OPERATIONS = 5000

/** Fills the audit with real calls, then looks for traces from all over it. Also weighs what is stored. */
export async function auditSearch(world: World): Promise<void> {
  const server = await world.start('host', { mcp: 'suite' })
  const client = new Client(server, '2026-07-28', inTurn(await world.tokens(1000)))
  const redis = new Redis(world.redisUrl)
  const usedBytes = async (): Promise<number> =>
    Number(/used_memory:(\d+)/.exec(await redis.info('memory'))?.[1])
  const empty = await usedBytes()

  const traces = Array.from({ length: SEARCHES }, randomHex)
  for (const trace of traces) {
    await client.read(MASKED, {}, { traceparent: `00-${trace}-00f067aa0ba902b7-01` })()
    await drive(client.read(MASKED), ROWS / SEARCHES - 1)
  }
  async function time(query: string, expected: number): Promise<number> {
    const startedAt = performance.now()
    const response = await fetch(`${server.origin}/governance/audit?${query}`)
    const { items } = (await response.json()) as { items: unknown[] }
    if (items.length !== expected) throw new Error(`${query} gave ${items.length} rows, not ${expected}`)
    return performance.now() - startedAt
  }
  const latencies: number[] = []
  for (const trace of traces) latencies.push(await time(`trace_id=${trace}`, 1))
  // The worst case: it scans the index entries of all reads.
  const scans: number[] = []
  for (let n = 0; n < SCANS; n++) scans.push(await time('user_id=nobody', 0))
  const withRows = await usedBytes()
  await drive(client.refund, OPERATIONS)
  const withOperations = await usedBytes()
  redis.disconnect()

  console.log(
    `\nWith ${ROWS} audit rows, a search by trace id takes a median of ${quantile(latencies, 0.5).toFixed(1)} ms`,
  )
  judge('slowest, in ms', Math.max(...latencies), 100)
  console.log(`  a search for a person who has no rows: ${quantile(scans, 0.5).toFixed(0)} ms`)
  console.log(`  Redis bytes for each audit row: ${((withRows - empty) / ROWS).toFixed(0)}`)
  console.log(
    `  for each refund, with its two rows: ${((withOperations - withRows) / OPERATIONS).toFixed(0)}`,
  )
}
