// The process that keeps one run open for an outside agent. It ends when the run is graded, or its time is up.
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import Fastify from 'fastify'
import { reasonOf } from '../shell/failure.js'
import type { Case } from './case.js'
import type { Access } from './client.js'
import { grade } from './grade.js'
import { loadTarget, Run } from './run.js'

export interface RunRequest {
  evalCase: Case
  target: string
  agent: string
  seconds: number
}

export interface OpenRun extends Access {
  /** This server's port and a secret, so that no run is stored on disk. */
  run: string
  prompt?: string
}

const STARTING_AND_CLOSING_MS = 120_000

async function serve({ evalCase, target, agent, seconds }: RunRequest): Promise<OpenRun> {
  // Also ends a target that hangs while it starts or closes.
  setTimeout(() => process.exit(1), seconds * 1000 + STARTING_AND_CLOSING_MS)
  const run = await Run.open(await loadTarget(target), evalCase)
  const end = (): void => void run.close().finally(() => process.exit())

  const secret = randomBytes(8).toString('hex')
  const app = Fastify()
  app.post<{ Body: { answer: string } }>(`/${secret}/turn`, async ({ body }) => {
    await run.answer(body.answer)
    return { prompt: run.prompt ?? null }
  })
  // A grade reveals the expectations, so it ends the run.
  app.post(`/${secret}/grade`, { onResponse: async () => end() }, async () =>
    grade(evalCase, await run.recording(), agent),
  )
  await app.listen({ host: '127.0.0.1', port: 0 })
  setTimeout(end, seconds * 1000)
  const { port } = app.server.address() as AddressInfo
  return { run: `${port}-${secret}`, ...run.access, prompt: run.prompt }
}

const [request] = await once(process, 'message')
try {
  process.send?.(await serve(request as RunRequest))
} catch (error) {
  process.send?.({ problem: reasonOf(error) }, () => process.exit(1))
}
