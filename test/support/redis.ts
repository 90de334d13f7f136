import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { freePort } from './ports.js'
import { findRedisProgram } from './redis-program.js'

export interface TestRedis {
  readonly url: string
  readonly port: number
  /** Where its data is. */
  readonly dir: string
  /** Of the latest start. */
  readonly pid: number
  /** Ends the server and removes its data. */
  stop(this: void): Promise<void>
  /** Ends the server as a crash would, and keeps its data. */
  kill(this: void): Promise<void>
  /** Starts it again, on the same port and data. */
  start(this: void): Promise<void>
}

interface ServerOptions {
  args?: string[]
  /** Those of a server that has ended, to take them over. */
  port?: number
  dir?: string
  /** Makes it a Sentinel with this configuration. */
  sentinel?: string
}

const MISSING = 'needs redis-server or valkey-server on PATH, or micromamba to fetch one'
const program = findRedisProgram()
if (!program && process.env.CI === 'true') throw new Error(`CI may not skip this test: it ${MISSING}`)

// A test that throws before its teardown must not leave a server behind.
const running = new Set<ChildProcess>()
process.once('exit', () => running.forEach((server) => server.kill('SIGKILL')))

/** For tap's `skip` option. */
export const redisSkip: string | false = program ? false : MISSING

/** A server of the test's own. It persists nothing unless `args` say so, as in `['--appendonly', 'yes']`. */
export async function startRedis({ args = [], sentinel, ...given }: ServerOptions = {}): Promise<TestRedis> {
  const port = given.port ?? (await freePort())
  const dir = given.dir ?? mkdtempSync(join(tmpdir(), 'ops-mcp-redis-'))
  const allArgs = ['--bind', '127.0.0.1', '--port', String(port), '--dir', dir, '--save', '', ...args]
  if (sentinel) {
    // A Sentinel keeps its state in this file, and will not start without one.
    writeFileSync(join(dir, 'sentinel.conf'), sentinel)
    allArgs.unshift(join(dir, 'sentinel.conf'), '--sentinel')
  }
  let server = await launch(allArgs)

  const isRunning = (): boolean => server.exitCode === null && server.signalCode === null
  async function kill(): Promise<void> {
    if (!isRunning()) return
    server.kill('SIGKILL')
    await once(server, 'exit')
  }

  return {
    url: `redis://127.0.0.1:${port}`,
    port,
    dir,
    get pid() {
      return Number(server.pid)
    },
    kill,
    async start() {
      if (!isRunning()) server = await launch(allArgs)
    },
    async stop() {
      await kill()
      rmSync(dir, { recursive: true, force: true })
    },
  }
}

function launch(args: string[]): Promise<ChildProcess> {
  if (!program) throw new Error(`This test ${MISSING}`)
  const server = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'] })
  running.add(server)
  server.once('exit', () => running.delete(server))

  return new Promise((resolve, reject) => {
    let output = ''
    const read = (chunk: Buffer): void => {
      output += chunk.toString()
      if (/ready to accept connections|\+monitor master/i.test(output)) resolve(server)
    }
    server.stdout.on('data', read)
    server.stderr.on('data', read)
    server.once('error', reject)
    server.once('close', () => reject(new Error(`${program} ended before it was ready:\n${output}`)))
  })
}
