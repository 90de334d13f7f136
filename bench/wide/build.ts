import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const ROOT = fileURLToPath(new URL('../..', import.meta.url))
export const BUILT = `${ROOT}.cache/wide`

/** Both are compiled first, as a TypeScript loader would add time and memory of its own. */
export async function buildHostAndCommand(): Promise<void> {
  rmSync(BUILT, { recursive: true, force: true })
  const folders = ['plugins', 'schemas', 'routes', 'bench/wide', 'bench/servers']
  await build({
    absWorkingDir: ROOT,
    entryPoints: ['index.ts', 'plugins/**/*.js', ...folders.map((folder) => `${folder}/**/*.ts`)],
    outbase: '.',
    outdir: BUILT,
    format: 'esm',
    target: 'node20',
  })
  execFileSync(process.execPath, [`${ROOT}scripts/bundle.js`, `${BUILT}/dist`])
  execFileSync(process.execPath, [`${ROOT}scripts/build-console.js`, `${BUILT}/routes/console/bundle`])
}
