// fixture/ is a program written against release 1: its doc examples, the domain of its tutorial as `ops-mcp new`
// wrote it, and a backend for each bundled domain. It is frozen. If this test fails, fix the product.
import { cpSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import t from 'tap'
import { run } from '../support/programs.js'

// Inside the repository, so that the peer dependencies are found. Only the package itself is installed.
const project = resolve('.cache/release-1')
const installed = join(project, 'node_modules/fastify-ops-mcp')
const node = (...args: string[]) => run(process.execPath, args, { cwd: project })

rmSync(project, { recursive: true, force: true })
cpSync('test/release-1/fixture', project, { recursive: true })
cpSync('package.json', join(installed, 'package.json'))
await run(process.execPath, ['scripts/build.js', join(installed, 'dist')])

await t.resolves(
  node(resolve('node_modules/typescript/bin/tsc')),
  "it compiles against the package's type declarations",
)

await t.test('its tests pass', async (t) => {
  const tests = ['domains/voucher/voucher', 'examples/examples', 'backends/backends']
  const report = await node('--test', '--test-reporter=tap', ...tests.map((name) => `${name}.test.js`))
  t.match(report, /# pass 24\n# fail 0/)
})

await t.test('the command accepts its domain and its eval cases', async (t) => {
  const opsMcp = (...args: string[]) => node(join(installed, 'dist/cli/main.js'), ...args)
  t.match(await opsMcp('check', 'domains/voucher/check.js'), /^Passed: /m)
  t.match(await opsMcp('eval', 'list', '--cases', 'domains/voucher/evals'), /^credit +confirmation/m)
})
