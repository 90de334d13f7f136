import { fork } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { OUTPUT, ROOT } from './paths.js'

const TIMEOUT_SECONDS = 300
/** Ends a process that tap's own time-out could not. */
const KILL_AFTER_MS = 900_000
/** tap's closing line, such as `# { total: 4, pass: 3, skip: 1 }`. */
const TOTALS = /^# \{ total: /
/** TAP lines that say nothing about a failure. */
const ROUTINE = /^\s*(?:ok \d+|# Subtest|1\.\.\d+|TAP version|# \{ total|# time=|$)/

/** A child process that runs tests, and the reading of what it prints. */
class TestProcess {
  #stderr = ''

  constructor(script, args, nodeFlags) {
    this.child = fork(new URL(script, import.meta.url), args, {
      cwd: ROOT,
      execArgv: ['--enable-source-maps', ...nodeFlags],
      env: { TAP_TIMEOUT: String(TIMEOUT_SECONDS), ...process.env, TEST_COMPILED_FOLDER: OUTPUT },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    })
    this.child.stderr.setEncoding('utf8').on('data', (text) => (this.#stderr += text))
    this.lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]()
    this.exitCode = once(this.child, 'close').then(([code]) => code)
  }

  /** Reads until `isLast` accepts a line, or the process ends. */
  async read(isLast) {
    const timer = setTimeout(() => this.child.kill('SIGKILL'), KILL_AFTER_MS)
    const lines = []
    let next
    do {
      next = await this.lines.next()
      if (!next.done) lines.push(next.value)
    } while (!next.done && !isLast(next.value))
    const exitCode = next.done ? await this.exitCode : 0
    clearTimeout(timer)

    const counts = countsIn(lines.findLast((line) => TOTALS.test(line)))
    const stderr = this.#stderr
    this.#stderr = ''
    const print = (shown) => shown.map((line) => `${line}\n`).join('') + stderr
    return {
      // A process that ends before its totals are printed has not run all of its tests.
      passed: exitCode === 0 && counts.total > 0 && !lines.some((line) => line.startsWith('not ok')),
      hasEnded: next.done,
      counts,
      output: print(lines),
      problems: print(lines.filter((line) => !ROUTINE.test(line))),
    }
  }
}

function countsIn(line = '') {
  const found = [...line.matchAll(/(\w+): (\d+)/g)].map(([, name, count]) => [name, Number(count)])
  return { total: 0, pass: 0, fail: 0, skip: 0, ...Object.fromEntries(found) }
}

export function runAlone(file) {
  // Such a process is too short-lived for the optimising compiler to earn back its CPU time.
  return new TestProcess('one-file.js', [file], ['--no-opt']).read(() => false)
}

/** Runs files one after another in one process. After a failure, the next file gets a new process. */
export class SharedProcess {
  #process

  async run(file) {
    this.#process ??= new TestProcess('many-files.js', [], [])
    this.#process.child.send(file, () => undefined)
    const result = await this.#process.read((line) => TOTALS.test(line))
    const passed = result.passed && result.output.includes(`# Subtest: ${file}\n`)
    if (result.hasEnded || !passed) this.close()
    return { ...result, passed }
  }

  close() {
    if (this.#process?.child.connected) this.#process.child.disconnect()
    this.#process = undefined
  }
}
