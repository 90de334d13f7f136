import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))
export const OUTPUT = join(ROOT, '.cache/compiled')

/** Where the JavaScript of a TypeScript file is. `path` is relative to the root. */
export const compiledPath = (path) => join(OUTPUT, path.replace(/\.ts$/, '.js'))

/** Where a test file is, together with its own copy of its helpers. */
export const bundlePath = (path) => join(OUTPUT, path.replace(/\.test\.ts$/, '.bundle.js'))
