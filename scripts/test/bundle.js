import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { OUTPUT, bundlePath, compiledPath } from './paths.js'

const CURRENT_TEST = fileURLToPath(new URL('current-test.js', import.meta.url))

const isHelper = (path) =>
  path.startsWith(join(OUTPUT, 'test/')) && !path.startsWith(join(OUTPUT, 'test/support/'))

/**
 * Prepares test files for sharing a process. Each gets its own copy of the helpers that it imports, as these
 * may start servers when they load. The product, the dependencies and test/support are loaded once.
 */
export async function bundle(files) {
  function locate({ path, resolveDir, kind }) {
    if (kind === 'entry-point') return undefined
    if (path === 'tap') return { path: CURRENT_TEST, external: true }
    if (!path.startsWith('.')) return { path, external: true }
    const file = resolve(resolveDir, path)
    return { path: file, external: !isHelper(file) }
  }
  await build({
    entryPoints: files.map((file) => ({
      in: compiledPath(file),
      out: bundlePath(file).slice(0, -'.js'.length),
    })),
    outdir: OUTPUT,
    bundle: true,
    format: 'esm',
    platform: 'node',
    sourcemap: 'inline',
    sourcesContent: false,
    plugins: [{ name: 'helpers-only', setup: (esbuild) => esbuild.onResolve({ filter: /./ }, locate) }],
  })
}
