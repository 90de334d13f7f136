import { postgresSkip, startPostgres } from '../../test/support/postgres.js'
import { drive, judge, printFigures, race, type Contender, type Effort } from '../measure.js'
import { Client, ERAS, inTurn, MASKED, PLAIN, type Era } from '../requests.js'
import type { Server, World } from '../world.js'

const USERS = 200
/** Two processes of the same code can differ by a tenth or more, so the servers of the main ratios run in several. */
const PROCESSES = 3
const TARGETS = {
  vs_same_work: 0.65,
  vs_peer: 0.9,
  vs_floor: 1.8,
  vs_15_tools: 1.1,
  list_vs_peer: 0.6,
  write_1000_vs_first: 1.2,
}
type Ratios = Record<keyof typeof TARGETS, number>

/** The same calls on each server. Each ratio is of CPU per request, in the worse of the two eras. */
export async function compare(world: World, effort: Effort): Promise<Ratios> {
  const tokens = await world.tokens(USERS)
  const postgres = postgresSkip ? undefined : await startPostgres({ fsync: 'on' })
  const floor = await world.start('host')
  const sdk = await startSeveral(world, 'sdk')
  const fastmcp = await world.start('fastmcp')
  const sameWork = await startSeveral(world, 'host', { mcp: 'McpServer' })
  const suite = await startSeveral(world, 'host', { mcp: 'suite' })
  const large = await world.start('host', { mcp: 'suite', tools: 500 })
  const onPostgres = postgres && (await world.start('host', { mcp: 'suite', databaseUrl: postgres.url }))

  const client = (server: Server, era: Era): Client => new Client(server, era, inTurn(tokens))
  const reading = (server: Server, era: Era, phone: string): Contender => ({
    server,
    request: client(server, era).read(phone),
  })
  const worst: Partial<Ratios> = {}
  const note = (name: keyof Ratios, ratio: number): number =>
    (worst[name] = Math.max(worst[name] ?? 0, ratio))

  try {
    for (const era of ERAS) {
      const figures = await race(
        {
          'bare route': { server: floor, request: client(floor, era).admin },
          McpServer: sdk.map((server) => reading(server, era, PLAIN)),
          // It cannot serve 2026-07-28.
          fastmcp: reading(fastmcp, '2025-11-25', PLAIN),
          'McpServer, same work': sameWork.map((server) => reading(server, era, PLAIN)),
          suite: suite.map((server) => reading(server, era, MASKED)),
          'suite, 500 tools': reading(large, era, MASKED),
          ...(onPostgres && { 'suite on PostgreSQL': reading(onPostgres, era, MASKED) }),
        },
        effort,
      )
      printFigures(`One read, ${era}`, figures)
      const ours = figures.suite.cpuMicros
      note('vs_same_work', ours / figures['McpServer, same work'].cpuMicros)
      note('vs_peer', ours / Math.min(figures.McpServer.cpuMicros, figures.fastmcp.cpuMicros))
      note('vs_floor', ours / figures['bare route'].cpuMicros)
      note('vs_15_tools', figures['suite, 500 tools'].cpuMicros / ours)
    }
  } finally {
    await onPostgres?.stop()
    await postgres?.stop()
  }

  // Afterwards, so that the servers of the suite have had the same warming until now.
  for (const era of ERAS) {
    const listing = (server: Server): Contender => ({ server, request: client(server, era).list })
    const figures = await race(
      { McpServer: listing(sdk[0]), suite: listing(suite[0]) },
      { ...effort, requests: Math.ceil(effort.requests / 2) },
    )
    printFigures(`tools/list, ${era}`, figures)
    note('list_vs_peer', figures.suite.cpuMicros / figures.McpServer.cpuMicros)
  }
  note('write_1000_vs_first', await thousandthWrite(world, suite[0], effort))

  console.log()
  const ratios = worst as Ratios
  for (const name of Object.keys(TARGETS) as (keyof Ratios)[]) judge(name, ratios[name], TARGETS[name])
  return ratios
}

async function startSeveral(
  world: World,
  ...how: Parameters<World['start']>
): Promise<[Server, ...Server[]]> {
  const servers: [Server, ...Server[]] = [await world.start(...how)]
  while (servers.length < PROCESSES) servers.push(await world.start(...how))
  return servers
}

/** One write at a time, as a person makes them. */
async function thousandthWrite(world: World, server: Server, { rounds, requests }: Effort): Promise<number> {
  const effort = { rounds, requests: Math.ceil(requests / 30), concurrency: 1 }
  const refunding = async (people: number): Promise<Contender> => ({
    server,
    request: new Client(server, '2026-07-28', inTurn(await world.tokens(people))).refund,
  })
  const busy = await refunding(1)
  await drive(busy.request, 1000, 1)
  // Enough people for the warm-up and the rounds, so that nobody writes twice.
  const figures = await race(
    { first: await refunding(2 * rounds * effort.requests), '1,000th': busy },
    effort,
  )
  printFigures("A person's preview and confirm", figures)
  return figures['1,000th'].cpuMicros / figures.first.cpuMicros
}
