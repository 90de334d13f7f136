// Keeps a JavaScript copy of the repository up to date, so that tests start on plain Node.
// With a TypeScript loader, every process would spend seconds on resolving and transforming the same files.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { statSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { ROOT, OUTPUT, compiledPath } from './paths.js'

const MANIFEST = join(OUTPUT, 'manifest.json')
const CONSOLE_BUNDLE = 'routes/console/bundle'
const IGNORED = new Set(['dist', 'tap-snapshots', CONSOLE_BUNDLE])
/** A change to one of these makes all output stale. */
const SETTINGS = [fileURLToPath(import.meta.url), join(ROOT, 'tsconfig.json'), join(ROOT, 'package.json')]

/** Paths of all files, from the root. A nested node_modules counts as one file. */
export function listFiles(folder = '') {
  return readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = folder ? `${folder}/${entry.name}` : entry.name
    if (entry.name.startsWith('.') || IGNORED.has(path) || path === 'node_modules') return []
    return entry.isDirectory() && entry.name !== 'node_modules' ? listFiles(path) : [path]
  })
}

export async function compile() {
  const settings = createHash('sha256')
    .update(ROOT + SETTINGS.map((file) => readFileSync(file, 'utf8')).join())
    .digest('hex')
  const manifest = existsSync(MANIFEST) ? JSON.parse(readFileSync(MANIFEST, 'utf8')) : {}
  const before = manifest.settings === settings ? manifest.stamps : undefined
  const stamps = Object.fromEntries(listFiles().map((path) => [path, stampOf(path)]))
  const changed = Object.keys(stamps).filter((path) => before?.[path] !== stamps[path])
  const removed = Object.keys(before ?? {}).filter((path) => !(path in stamps))
  if (changed.length + removed.length === 0) return

  if (!before) rmSync(OUTPUT, { recursive: true, force: true })
  mkdirSync(OUTPUT, { recursive: true })
  for (const path of removed) {
    for (const output of [join(OUTPUT, path), compiledPath(path)]) rmSync(output, { force: true })
  }
  // If this run is interrupted, the next one knows which files may be half done.
  const pending = Object.fromEntries(changed.map((path) => [path, 'pending']))
  writeFileSync(MANIFEST, JSON.stringify({ settings, stamps: { ...stamps, ...pending } }))
  await Promise.all(changed.map(emit))
  if ([...changed, ...removed].some((path) => !path.startsWith('test/'))) buildConsole()
  writeFileSync(MANIFEST, JSON.stringify({ settings, stamps }))
}

function stampOf(path) {
  const { ctimeMs, size } = statSync(join(ROOT, path))
  return `${ctimeMs} ${size}`
}

async function emit(path) {
  const [source, copy] = [join(ROOT, path), join(OUTPUT, path)]
  mkdirSync(dirname(copy), { recursive: true })
  if (path.endsWith('/node_modules')) return existsSync(copy) || symlinkSync(source, copy)
  // Makes `import 'fastify-ops-mcp'` find this copy.
  if (path === 'package.json') {
    return writeFileSync(copy, readFileSync(source, 'utf8').replaceAll('"./dist/', '"./'))
  }
  const isTypeScript = /(?<!\.d)\.ts$/.test(path)
  // `ops-mcp new` reads its templates as TypeScript.
  if (!isTypeScript || path.startsWith('cli/templates/')) cpSync(source, copy)
  if (isTypeScript) writeFileSync(compiledPath(path), await transpile(path))
}

async function transpile(path) {
  const { transform } = await import('esbuild')
  const source = join(ROOT, path)
  const url = pathToFileURL(source).href
  const { code } = await transform(readFileSync(source, 'utf8'), {
    loader: 'ts',
    target: 'node20.19',
    tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
    sourcefile: url,
    sourcemap: 'inline',
    sourcesContent: false,
    // Tests and scripts read and write files beside their source. The product runs from the copy, as from dist/.
    define: /^(?:test|scripts|bench)\//.test(path)
      ? { 'import.meta.url': JSON.stringify(url), 'import.meta.dirname': JSON.stringify(dirname(source)) }
      : {},
  })
  return code
}

function buildConsole() {
  execFileSync(process.execPath, [join(ROOT, 'scripts/build-console.js')], { stdio: 'inherit' })
  cpSync(join(ROOT, CONSOLE_BUNDLE), join(OUTPUT, CONSOLE_BUNDLE), { recursive: true })
}
