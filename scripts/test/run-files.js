// The process that runs test files. Loading the dependencies and warming them up takes longer than most
// files' tests, so without an argument it runs each file that is named on its standard input.
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { pathToFileURL } from 'node:url'
import { setCurrent } from './current-test.js'
import { ROOT, bundlePath, compiledPath } from './paths.js'
import { shareCompiledSchemas } from './schema-cache.js'

const [onlyFile] = process.argv.splice(2)
// tap names the snapshot file after the main script.
if (onlyFile) process.argv[1] = join(ROOT, onlyFile)
const { default: tap } = await import('tap')
shareCompiledSchemas()

if (onlyFile) {
  await import(pathToFileURL(compiledPath(onlyFile)).href)
} else {
  tap.setTimeout(0)
  for await (const file of createInterface({ input: process.stdin })) {
    await tap.test(file, { timeout: Number(process.env.TAP_TIMEOUT) * 1000 }, async (t) => {
      setCurrent(t)
      await import(pathToFileURL(bundlePath(file)).href)
    })
  }
  tap.end()
  // A file may have left a timer or a socket open.
  setImmediate(() => process.stdout.write('', () => process.exit()))
}
