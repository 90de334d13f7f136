// A process that runs the one test file that it is given.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { loadTap } from './load-tap.js'
import { ROOT, compiledPath } from './paths.js'

const [file] = process.argv.slice(2)
// tap names the snapshot file after the main script.
process.argv.splice(1, 2, join(ROOT, file))
await loadTap()
await import(pathToFileURL(compiledPath(file)).href)
