// Runs test files, each in a process of its own, and prints one line for each, the failures and the totals.
//   node scripts/test/run.js                     the quick set
//   node scripts/test/run.js --all               the slow set too
//   node scripts/test/run.js test/gate a.test.ts these folders and files
import { availableParallelism } from 'node:os'
import { relative, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { compile, listFiles } from './compile.js'
import { ROOT } from './paths.js'
import { runFile } from './run-file.js'
import { SLOW_FOLDERS } from './slow-folders.js'

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    all: { type: 'boolean', default: false },
    jobs: { type: 'string', default: String(Math.min(availableParallelism(), 4)) },
    // Prints the whole TAP output, passing assertions included.
    verbose: { type: 'boolean', default: false },
  },
})

// The tests that run on each store then run on PostgreSQL too.
if (options.all) process.env.TEST_POSTGRES = '1'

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
// Slow files start first, so that none is left running alone at the end.
const queue = selectFiles().toSorted((a, b) => isSlow(b) - isSlow(a))
await compile()

const results = []
async function work() {
  for (let file = queue.shift(); file; file = queue.shift()) {
    const result = await runFile(file)
    results.push(result)
    const { passed, counts, seconds, output, problems } = result
    const skipped = counts.skip > 0 ? `, ${counts.skip} skipped` : ''
    console.log(
      `${passed ? 'PASS' : 'FAIL'} ${file} (${counts.pass} passed${skipped}, ${seconds.toFixed(1)} s)`,
    )
    process.stdout.write(options.verbose ? output : problems)
  }
}
await Promise.all(Array.from({ length: jobs }, work))

const failed = results.filter(({ passed }) => !passed)
const sum = (name) => results.reduce((total, { counts }) => total + counts[name], 0)
console.log(
  `\nFiles: ${results.length - failed.length} passed, ${failed.length} failed, ${results.length} total`,
)
for (const { file } of failed) console.log(`  failed: ${file}`)
console.log(`# { total: ${sum('total')}, pass: ${sum('pass')}, fail: ${sum('fail')}, skip: ${sum('skip')} }`)
console.log(`# time=${Math.round(performance.now())}ms`)
process.exitCode = failed.length > 0 ? 1 : 0
