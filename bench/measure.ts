import { setTimeout as sleep } from 'node:timers/promises'
import type { Request } from './requests.js'
import type { Server } from './world.js'

export interface Contender {
  server: Server
  request: Request
}

export interface Figures {
  cpuMicros: number
  perSecond: number
  p99Ms: number
}

export interface Effort {
  rounds: number
  requests: number
  /** How many are in flight. */
  concurrency?: number
}

const CONCURRENCY = 16
/** Lets what is written behind the answer, such as the audit, be counted. */
const SETTLE_MS = 30
/** V8 is still compiling for the first few thousand requests, which would count against the larger code. */
const WARM_UP = 10_000

export function quantile(values: number[], share: number): number {
  return (
    values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ??
    Number.NaN
  )
}

/** Gives each request's latency. */
export async function drive(request: Request, count: number, concurrency = CONCURRENCY): Promise<number[]> {
  const latencies: number[] = []
  let left = count
  async function worker(): Promise<void> {
    while (left-- > 0) {
      const startedAt = performance.now()
      await request()
      latencies.push(performance.now() - startedAt)
    }
  }
  await Promise.all(Array.from({ length: concurrency }, worker))
  return latencies
}

async function round({ server, request }: Contender, { requests, concurrency }: Effort): Promise<Figures> {
  const before = await server.cpuMicros()
  const startedAt = performance.now()
  const latencies = await drive(request, requests, concurrency)
  const seconds = (performance.now() - startedAt) / 1000
  await sleep(SETTLE_MS)
  return {
    cpuMicros: ((await server.cpuMicros()) - before) / requests,
    perSecond: requests / seconds,
    p99Ms: quantile(latencies, 0.99),
  }
}

/** Medians over interleaved rounds, so that a noisy moment does not fall on one contender alone. */
export async function race<Contenders extends Record<string, Contender>>(
  contenders: Contenders,
  effort: Effort,
): Promise<Record<keyof Contenders, Figures>> {
  const { rounds, requests, concurrency } = effort
  const runs = Object.entries<Contender>(contenders).map(([name, contender]) => ({
    name,
    contender,
    seen: [] as Figures[],
  }))
  for (const { contender } of runs)
    await drive(contender.request, Math.min(WARM_UP, requests * rounds), concurrency)
  for (let count = 0; count < rounds; count++) {
    for (const { contender, seen } of count % 2 ? runs.toReversed() : runs)
      seen.push(await round(contender, effort))
  }
  const medians = runs.map(({ name, seen }) => {
    const median = (figure: keyof Figures): number =>
      quantile(
        seen.map((each) => each[figure]),
        0.5,
      )
    return [name, { cpuMicros: median('cpuMicros'), perSecond: median('perSecond'), p99Ms: median('p99Ms') }]
  })
  return Object.fromEntries(medians) as Record<keyof Contenders, Figures>
}

export function printFigures(title: string, figures: Record<string, Figures>): void {
  console.log(`\n${title.padEnd(36)}CPU µs   per second   p99 ms`)
  for (const [name, { cpuMicros, perSecond, p99Ms }] of Object.entries(figures))
    console.log(
      `  ${name.padEnd(32)}${cpuMicros.toFixed(0).padStart(8)}${perSecond.toFixed(0).padStart(13)}${p99Ms.toFixed(1).padStart(9)}`,
    )
}

/** Prints a figure beside its target. A miss is reported, and is no error: the machine may be to blame. */
export function judge(what: string, value: number, atMost: number): void {
  console.log(`  ${what}: ${value.toFixed(2)} (target at most ${atMost}${value <= atMost ? '' : ', MISSED'})`)
}
