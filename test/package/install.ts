// The package as a stranger gets it: installed into an empty project outside the repository.
// It needs the npm registry, so `npm run test:all` runs it and `npm test` does not.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import t, { type Test } from 'tap'
import { readConfig } from '../../example/config.js'
import { runIdp, runShop } from '../../example/parts.js'
import { freeCompanyPort } from '../../example/ports.js'
import { connectAs } from '../../example/sign-in.js'
import { Agent } from '../support/agent.js'
import { run } from '../support/programs.js'

const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'))
const pinned = (...names: string[]) => names.map((name) => `${name}@${devDependencies[name]}`)
const PEERS = pinned('fastify', '@fastify/jwt', '@fastify/rate-limit', 'typebox')
const TOOLS = pinned('tsx', 'typescript', '@types/node')

const [, README_EXAMPLE] =
  /<!-- from docs\/examples\/embed.ts -->\n```ts\n(.*?)```/s.exec(readFileSync('README.md', 'utf8')) ?? []

const HOST = `
import jwt from '@fastify/jwt'
import rateLimit from '@fastify/rate-limit'
import Fastify from 'fastify'
import { addMcp } from './embed.js'

const app = Fastify()
await app.register(jwt, { secret: 'the key of the admin login of this host' })
await app.register(rateLimit)
await addMcp(app, () => undefined)
console.log(await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT) }))
`

function emptyFolder(t: Test) {
  const folder = mkdtempSync(join(tmpdir(), 'ops-mcp-package-'))
  t.teardown(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

async function projectWith(t: Test, source: string) {
  const cwd = emptyFolder(t)
  const compilerOptions = {
    module: 'nodenext',
    target: 'es2023',
    strict: true,
    skipLibCheck: true,
    types: ['node'],
  }
  writeFileSync(join(cwd, 'package.json'), JSON.stringify({ type: 'module', private: true }))
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions }))
  writeFileSync(join(cwd, 'embed.ts'), README_EXAMPLE)
  writeFileSync(join(cwd, 'host.ts'), HOST)
  await run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', source, ...PEERS, ...TOOLS], {
    cwd,
  })
  return cwd
}

async function previewAndConfirm(t: Test, cwd: string) {
  const port = await freeCompanyPort()
  const config = readConfig({ PORT: String(port) })
  const parts = [await runIdp(config, port + 1), await runShop(config, port + 2, {})]
  const {
    publicUrl: PUBLIC_URL,
    idpUrl: ISSUER,
    shopUrl: PRODUCT_URL,
    oidcClientSecret: CLIENT_SECRET,
    mcpSecret: MCP_SECRET,
  } = config
  const env = {
    PATH: process.env.PATH,
    PORT: String(port),
    PUBLIC_URL,
    ISSUER,
    PRODUCT_URL,
    CLIENT_SECRET,
    MCP_SECRET,
  }
  const host = spawn(process.execPath, ['--import', 'tsx', 'host.ts'], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  t.teardown(async () => {
    host.kill()
    await Promise.all(parts.map((part) => part.close()))
  })
  await Promise.race([once(host.stdout, 'data'), once(host, 'exit')])

  const agent = new Agent(
    await connectAs(`${PUBLIC_URL}/mcp`, 'merchandiser', { scope: 'product:read product:price' }),
  )
  t.teardown(() => agent.close())
  const preview = await agent.preview('product_update_price', {
    sku_id: 'S-1002',
    new_price: '95.00',
    reason: 'A sale',
  })
  t.hasStrict(preview, { needs_approval: false, preview: { old_price: { amount: '100.00' } } })
  t.hasStrict(await preview.confirm(), { status: 'done', result: { price: { amount: '95.00' } } })
  t.same(
    (await agent.client.listPrompts()).prompts.map(({ name }) => name),
    ['delisting'],
    'skills are shipped',
  )
}

t.setTimeout(900_000)

t.test('from the packed tarball', async (t) => {
  const packed = emptyFolder(t)
  const tarball = (await run('npm', ['pack', '--silent', '--pack-destination', packed])).trim()
  const cwd = await projectWith(t, join(packed, tarball))
  await t.test("the README's example previews and confirms", (t) => previewAndConfirm(t, cwd))

  const installed = (path: string) => existsSync(join(cwd, 'node_modules', path))
  t.same(
    ['oidc-provider', 'tap', 'preact', 'fastify-ops-mcp/dist/example'].filter(installed),
    [],
    'nothing of the example comes along',
  )
  t.ok(installed('fastify-ops-mcp/dist/routes/console/bundle/console.js'))

  await t.test('what `new` writes passes every check unedited', async (t) => {
    const inProject = (program: string, ...args: string[]) =>
      run(join(cwd, 'node_modules/.bin', program), args, { cwd })
    const ours = (program: string, ...args: string[]) =>
      run(resolve('node_modules/.bin', program), args, {
        cwd,
        env: { PATH: `${resolve('node_modules/.bin')}:${process.env.PATH}` },
      })
    for (const name of ['Loyalty Account', 'tip']) await inProject('ops-mcp', 'new', name)
    await t.rejects(inProject('ops-mcp', 'new', 'tip'), /exists already/)
    cpSync('.prettierrc.json', join(cwd, '.prettierrc.json'))

    await t.resolves(inProject('tsc', '--noEmit'))
    await t.resolves(ours('oxlint', '--type-aware', '--deny-warnings', 'domains'))
    await t.resolves(ours('prettier', '--check', 'domains'))
    await t.resolves(inProject('ops-mcp', 'check', 'domains/loyalty-account/check.ts'))
    const tests = ['domains/loyalty-account/loyalty-account.test.ts', 'domains/tip/tip.test.ts']
    t.match(
      await run(process.execPath, ['--import', 'tsx', '--test', '--test-reporter', 'tap', ...tests], { cwd }),
      /# pass 6\n# fail 0/,
    )
  })
})

t.test('from a git URL of the last commit', async (t) => {
  const cwd = await projectWith(t, `git+file://${resolve('.')}`)
  await t.test("the README's example previews and confirms", (t) => previewAndConfirm(t, cwd))
})
