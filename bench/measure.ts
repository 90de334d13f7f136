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
/** In one slice. With fewer, the time in which not all workers are busy would count too much. */
const REQUESTS_PER_WORKER = 10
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

interface Tally {
  cpuMicros: number
  ms: number
  latencies: number[]
}

async function addSlice(
  tally: Tally,
  { server, request }: Contender,
  requests: number,
  concurrency?: number,
): Promise<void> {
  const before = await server.cpuMicros()
  const startedAt = performance.now()
  tally.latencies.push(...(await drive(request, requests, concurrency)))
  tally.ms += performance.now() - startedAt
  await sleep(SETTLE_MS)
  tally.cpuMicros += (await server.cpuMicros()) - before
}

/**
 * The contenders take short turns, so that all meet the machine in the same states. The figures are totals:
 * a median of such short slices would leave out the larger garbage collections.
 * A list stands for several processes of one server, and gives their mean.
 */
export async function race<Contenders extends Record<string, Contender | Contender[]>>(
  contenders: Contenders,
  { rounds, requests, concurrency }: Effort,
): Promise<Record<keyof Contenders, Figures>> {
  const slice = Math.min(requests, (concurrency ?? CONCURRENCY) * REQUESTS_PER_WORKER)
  async function takeTurns(total: number): Promise<Map<string, Tally>> {
    const tallies = new Map<string, Tally>()
    const runs = Object.entries<Contender | Contender[]>(contenders).flatMap(([name, processes]) => {
      const tally: Tally = { cpuMicros: 0, ms: 0, latencies: [] }
      tallies.set(name, tally)
      return [processes].flat().map((contender) => ({ contender, tally }))
    })
    for (let done = 0; done < total; done += slice) {
      for (const { contender, tally } of (done / slice) % 2 ? runs.toReversed() : runs)
        await addSlice(tally, contender, Math.min(slice, total - done), concurrency)
    }
    return tallies
  }

  // In turns too: V8 shrinks the heap of a process that waits for long.
  await takeTurns(Math.min(WARM_UP, rounds * requests))
  const figures = Array.from(await takeTurns(rounds * requests), ([name, tally]) => [name, figuresOf(tally)])
  return Object.fromEntries(figures) as Record<keyof Contenders, Figures>
}

function figuresOf({ cpuMicros, ms, latencies }: Tally): Figures {
  return {
    cpuMicros: cpuMicros / latencies.length,
    perSecond: (latencies.length / ms) * 1000,
    p99Ms: quantile(latencies, 0.99),
  }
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
