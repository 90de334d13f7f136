import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { OUTPUT, ROOT } from './paths.js'

const START = fileURLToPath(new URL('start.js', import.meta.url))
// A test process is too short-lived for the optimising compiler to earn back its CPU time.
const NODE_FLAGS = ['--no-opt', '--enable-source-maps']
const TIMEOUT_SECONDS = 300
/** Ends a process that tap's own time-out could not. */
const KILL_AFTER_MS = 900_000
/** TAP lines that say nothing about a failure. */
const ROUTINE = /^\s*(?:ok \d+|# Subtest|1\.\.\d+|TAP version|# \{ total|# time=|$)/

/** Runs one test file. `problems` is its output without the passing assertions. */
export async function runFile(file) {
  const started = performance.now()
  const child = spawn(process.execPath, [...NODE_FLAGS, START, file], {
    cwd: ROOT,
    env: { TAP_TIMEOUT: String(TIMEOUT_SECONDS), ...process.env, TEST_COMPILED_FOLDER: OUTPUT },
    timeout: KILL_AFTER_MS,
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ])
  const counts = countsIn(stdout)
  const problems = stdout.split('\n').filter((line) => !ROUTINE.test(line))
  return {
    file,
    // A process that ends before tap has printed its totals has not run all of its tests.
    passed: code === 0 && counts.total > 0 && counts.fail === 0,
    counts,
    seconds: (performance.now() - started) / 1000,
    output: stdout + stderr,
    problems: problems.map((line) => `${line}\n`).join('') + stderr,
  }
}

/** Reads tap's closing line, such as `# { total: 4, pass: 3, skip: 1 }`. */
function countsIn(output) {
  const [, totals = ''] = /^# \{ (total: .*) \}$/m.exec(output) ?? []
  const found = [...totals.matchAll(/(\w+): (\d+)/g)].map(([, name, count]) => [name, Number(count)])
  return { total: 0, pass: 0, fail: 0, skip: 0, ...Object.fromEntries(found) }
}
