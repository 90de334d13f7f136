// Runs test files, and prints one line for each, the failures and the totals. tap's own runner compiles each
// file again in a process of its own, which takes several times as long.
//   node scripts/test/run.js                     the quick set
//   node scripts/test/run.js --all               the slow set too
//   node scripts/test/run.js test/gate a.test.ts these folders and files
import { existsSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join, relative, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { bundle } from './bundle.js'
import { compile, listFiles } from './compile.js'
import { ROOT } from './paths.js'
import { runAlone, runShared } from './results.js'
import { RUN_ALONE, SLOW_FOLDERS } from './slow-folders.js'

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    all: { type: 'boolean', default: false },
    jobs: { type: 'string', default: String(Math.min(availableParallelism(), 4)) },
    // Prints the whole TAP output, passing assertions included.
    verbose: { type: 'boolean', default: false },
  },
})

// The tests that run on each store then run on these too.
if (options.all) process.env.TEST_DATABASES ??= 'postgres,sqlite'

const isIn = (file, path) => file === path || file.startsWith(`${path}/`)
const isSlow = (file) => SLOW_FOLDERS.some((folder) => isIn(file, folder))

function selectFiles() {
  const tests = listFiles('test').filter((file) => file.endsWith('.test.ts') && !file.includes('/fixture/'))
  if (positionals.length === 0) return tests.filter((file) => options.all || !isSlow(file))
  return positionals.flatMap((path) => {
    const found = tests.filter((file) => isIn(file, relative(ROOT, resolve(path))))
    if (found.length === 0) throw new Error(`There is no test file at ${path}`)
    return found
  })
}

const jobs = Number(options.jobs)
if (!Number.isInteger(jobs) || jobs < 1) throw new Error('--jobs must be a whole number above 0')
const files = selectFiles()
// tap reads and writes snapshots, and filters titles, for a whole process.
const needsOwnProcess = (file) =>
  files.length === 1 ||
  isSlow(file) ||
  RUN_ALONE.includes(file) ||
  existsSync(join(ROOT, 'tap-snapshots', `${file}.test.cjs`)) ||
  Boolean(process.env.TAP_SNAPSHOT || process.env.TAP_GREP)

await compile()
const sharing = files.filter((file) => !needsOwnProcess(file))
if (sharing.length > 0) await bundle(sharing)

const alone = files.filter(needsOwnProcess)
const results = []

/** TAP lines that say nothing about a failure. */
const ROUTINE = /^\s*(?:ok \d+|# Subtest|1\.\.\d+|TAP version|# \{ total|# time=|$)/

function print(result) {
  const { file, passed, lines, startedAt } = result
  results.push(result)
  const skipped = result.skip > 0 ? `, ${result.skip} skipped` : ''
  const seconds = ((performance.now() - startedAt) / 1000).toFixed(1)
  console.log(`${passed ? 'PASS' : 'FAIL'} ${file} (${result.pass} passed${skipped}, ${seconds} s)`)
  process.stdout.write(lines.filter((line) => options.verbose || !ROUTINE.test(line)).join(''))
}

async function work() {
  // The slow files go first, and the many short ones fill the time in which a core would be idle.
  while (alone.length > 0) await runAlone(alone.shift(), print)
  await runShared(sharing, print)
}
await Promise.all(Array.from({ length: jobs }, work))

const failed = results.filter(({ passed }) => !passed)
const [pass, fail, skip] = ['pass', 'fail', 'skip'].map((kind) =>
  results.reduce((sum, each) => sum + each[kind], 0),
)
console.log(
  `\nFiles: ${results.length - failed.length} passed, ${failed.length} failed, ${results.length} total`,
)
for (const { file } of failed) console.log(`  failed: ${file}`)
console.log(`# { total: ${pass + fail + skip}, pass: ${pass}, fail: ${fail}, skip: ${skip} }`)
console.log(`# time=${Math.round(performance.now())}ms`)
process.exitCode = failed.length > 0 ? 1 : 0
