// Starts a process for some test files, and turns the TAP that it prints into one result for each file.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { Parser } from 'tap-parser'
import { OUTPUT, ROOT } from './paths.js'

const TIMEOUT_SECONDS = 300
/** Ends a process that tap's own time-out could not. */
const KILL_AFTER_MS = 1_800_000
/** A process for one file is too short-lived for the optimising compiler to earn back its CPU time. */
const NODE_FLAGS = { alone: '--no-opt', shared: '--max-semi-space-size=64' }

export const runAlone = (file, onResult) => runProcess([file], true, onResult)

/** Takes each file from the queue when the one before it ends, so that processes on one queue finish together. */
export async function runShared(queue, onResult) {
  // If a file has ended the process, the rest need another.
  while (queue.length > 0) await runProcess(queue, false, onResult)
}

async function runProcess(queue, isAlone, onResult) {
  const first = queue.shift()
  const flags = ['--enable-source-maps', isAlone ? NODE_FLAGS.alone : NODE_FLAGS.shared]
  const child = spawn(
    process.execPath,
    [...flags, 'scripts/test/run-files.js', ...(isAlone ? [first] : [])],
    {
      cwd: ROOT,
      env: { TAP_TIMEOUT: String(TIMEOUT_SECONDS), ...process.env, TEST_COMPILED_FOLDER: OUTPUT },
      stdio: [isAlone ? 'ignore' : 'pipe', 'pipe', 'pipe'],
      timeout: KILL_AFTER_MS,
      killSignal: 'SIGKILL',
    },
  )
  const waiting = [first]
  const empty = () => ({ pass: 0, fail: 0, skip: 0, lines: [], startedAt: performance.now() })
  let current = empty()
  function report(isOk) {
    onResult({
      ...current,
      file: waiting.shift(),
      passed: isOk && current.fail === 0 && current.pass + current.skip > 0,
    })
    current = empty()
  }
  function send(file) {
    if (file) child.stdin.write(`${file}\n`)
    else child.stdin.end()
  }
  if (!isAlone) {
    // The process may have ended, which 'close' reports.
    child.stdin.on('error', () => {})
    send(first)
    // The parser gives a result only once it has seen the next line, which is too late for this.
    createInterface({ input: child.stdout }).on('line', (line) => {
      const [, ended = ''] = /^(?:not )?ok \d+ - (\S+)/.exec(line) ?? []
      if (ended !== waiting.at(-1)) return
      const next = queue.shift()
      if (next) waiting.push(next)
      send(next)
    })
  }

  const parser = child.stdout.pipe(new Parser())
  parser.on('line', (line) => current.lines.push(line))
  for (const kind of ['pass', 'fail', 'skip']) parser.on(kind, () => current[kind]++)
  parser.on('assert', ({ name, ok }) => name === waiting[0] && report(ok))
  createInterface({ input: child.stderr }).on('line', (line) => {
    // The example's identity provider warns on Node 20, which it works on.
    if (!line.includes('oidc-provider WARNING: Unsupported runtime')) current.lines.push(`${line}\n`)
  })
  const [[exitCode], [{ ok }]] = await Promise.all([once(child, 'close'), once(parser, 'complete')])
  const hasStarted = waiting[0] === first || current.lines.includes(`# Subtest: ${waiting[0]}\n`)
  if (hasStarted) report(isAlone && ok && exitCode === 0)
  queue.unshift(...waiting)
}
