import { startPostgres } from '../../test/support/postgres.js'
import { judge, printFigures, quantile, race, type Effort } from '../measure.js'
import { fillHistory, orderAt, traceAt } from '../postgres-history.js'
import { Client, inTurn } from '../requests.js'
import type { Server, World } from '../world.js'

const LOOK_UPS = 200
const INBOX_PAGE = 20
/** So that filling the tables writes little log. */
const FOR_FILLING = {
  wal_level: 'minimal',
  max_wal_senders: '0',
  max_wal_size: '4GB',
  maintenance_work_mem: '512MB',
}

/** The BFF's CPU for a preview and its confirm. Both hosts count requests in Redis. */
export async function postgresWrites(world: World, { rounds, requests }: Effort): Promise<object> {
  const postgres = await startPostgres({ fsync: 'on' })
  try {
    const tokens = await world.tokens(200)
    const contender = async (databaseUrl?: string) => {
      const server = await world.start('host', { mcp: 'suite', databaseUrl })
      return { server, request: new Client(server, '2026-07-28', inTurn(tokens)).refund }
    }
    const contenders = { Redis: await contender(), PostgreSQL: await contender(postgres.url) }
    const figures = await race(contenders, { rounds, requests: Math.ceil(requests / 3) })
    await contenders.PostgreSQL.server.stop()
    printFigures('A preview and its confirm', figures)
    const postgres_vs_redis = figures.PostgreSQL.cpuMicros / figures.Redis.cpuMicros
    judge('PostgreSQL against Redis', postgres_vs_redis, 1.3)
    return { postgres_vs_redis }
  } finally {
    await postgres.stop()
  }
}

/** How long look-ups take over years of history, against a tenth of it. */
export async function postgresSize(world: World, { rows }: Effort & { rows: number }): Promise<void> {
  const postgres = await startPostgres(FOR_FILLING)
  try {
    const hosts = []
    for (const size of [rows / 10, rows]) {
      const databaseUrl = await postgres.createDatabase()
      const server = await world.start('host', { mcp: 'suite', databaseUrl })
      // The history is made of copies of this refund and its audit row.
      await new Client(server, '2026-07-28', inTurn(await world.tokens(1))).refund()
      await count(server, '/audit')
      const gigabytes = (await fillHistory(databaseUrl, size)) / 1e9
      console.log(`${size} audit rows and ${size / 10} operations take ${gigabytes.toFixed(2)} GB`)
      hosts.push({ server, size })
    }

    const lookUps: Record<string, (row: number) => [path: string, items: number]> = {
      'the inbox': () => [`/operations?status=pending_approval&limit=${INBOX_PAGE}`, INBOX_PAGE],
      "an order's audit": (row) => [`/audit?subject=${orderAt(row)}`, 10],
      "an order's operations": (row) => [`/operations?subject=${orderAt(row)}`, 1],
      'a search by trace id': (row) => [`/audit?trace_id=${traceAt(row)}`, 1],
    }
    for (const [name, lookUp] of Object.entries(lookUps)) {
      const latencies = hosts.map((): number[] => [])
      // Interleaved, and each time for another part of the history.
      for (let n = 0; n < LOOK_UPS; n++) {
        for (const [position, { server, size }] of hosts.entries()) {
          const [path, expected] = lookUp(Math.floor((size * n) / LOOK_UPS))
          const startedAt = performance.now()
          const found = await count(server, path)
          latencies[position]?.push(performance.now() - startedAt)
          if (found !== expected) throw new Error(`${path} gave ${found} items, not ${expected}`)
        }
      }
      const [small = 0, large = 0] = latencies.map((each) => quantile(each, 0.5))
      judge(`${name}, median ${small.toFixed(1)} ms to ${large.toFixed(1)} ms`, large / small, 2)
    }
    for (const { server } of hosts) await server.stop()
  } finally {
    await postgres.stop()
  }
}

async function count({ pool }: Server, path: string): Promise<number> {
  const { statusCode, body } = await pool.request({ method: 'GET', path: `/governance${path}` })
  if (statusCode !== 200) throw new Error(`${path}: ${await body.text()}`)
  return ((await body.json()) as { items: unknown[] }).items.length
}
