import { test } from 'tap'
import { readSettings } from '../../example/bff/ops/settings.js'
import { readConfig } from '../../example/config.js'

const at = (port: number) => `http://127.0.0.1:${port}`

test('addresses follow from PORT unless they are set', async (t) => {
  const defaults = { host: '127.0.0.1', publicUrl: at(3000), idpUrl: at(3001), shopUrl: at(3002) }
  t.has(readConfig({}), { ...defaults, port: 3000 })
  t.same(readConfig({ PORT: '', IDP_URL: '', REDIS_URL: '', MCP_SECRET: '' }), readConfig({}))
  t.has(readConfig({ PORT: '3001' }, 'idp'), { ...defaults, port: 3001 })
  t.has(readConfig({ PORT: '4000', IDP_URL: 'https://id.example/staff//', MCP_CONFIG: 'limits.json' }), {
    publicUrl: at(4000),
    idpUrl: 'https://id.example/staff',
    shopUrl: at(4002),
    mcpConfigFile: 'limits.json',
  })
})

test('Redis is one server, a Cluster or a master that Sentinel names', async (t) => {
  const nodes = ['a', 'b'].map((host) => ({ host, port: 7000 }))
  t.strictSame(readConfig({ REDIS_URL: 'redis://a' }).redis, { url: 'redis://a' })
  t.strictSame(readConfig({ REDIS_CLUSTER: 'a:7000, b:7000' }).redis, { cluster: nodes })
  t.strictSame(readConfig({ REDIS_SENTINELS: 'a:7000,b:7000', REDIS_MASTER: 'ops' }).redis, {
    sentinels: nodes,
    name: 'ops',
  })
  t.throws(() => readConfig({ REDIS_URL: 'redis://a', REDIS_CLUSTER: 'a:7000' }), /^Set only one of/)
})

test('a bad setting is named', async (t) => {
  const bad = {
    PORT: ['0', '70000', '80.5', '65535'],
    PUBLIC_URL: ['localhost:3000', 'http://localhost/ops'],
    IDP_URL: ['ftp://id.example', 'https://id.example?a=1'],
    SHOP_URL: ['shop', 'https://user:password@shop.example'],
    REDIS_URL: ['localhost:6379'],
    REDIS_CLUSTER: ['redis-1', 'redis-1:6379,', 'redis://redis-1:6379'],
    REDIS_SENTINELS: ['sentinel-1:0'],
    DRAIN_SECONDS: ['-1', '31', 'soon'],
    LOG_LEVEL: ['loud'],
    SESSION_SECRET: ['short'],
    MCP_SECRET: ['short'],
  }
  for (const [name, values] of Object.entries(bad)) {
    for (const value of values) {
      t.throws(() => readConfig({ [name]: value }), { message: new RegExp(`^${name} `) }, `${name}=${value}`)
    }
  }
})

test('the development secrets serve only on loopback', async (t) => {
  const secret = 's'.repeat(32)
  const secrets = { SESSION_SECRET: secret, OIDC_CLIENT_SECRET: secret, MCP_SECRET: secret }
  const env = { PUBLIC_URL: 'https://127.0.0.1.example', ...secrets }
  t.has(readConfig(env), { sessionSecret: secret, oidcClientSecret: secret, mcpSecret: secret })
  for (const name of Object.keys(secrets)) {
    t.throws(() => readConfig({ ...env, [name]: '' }), { message: new RegExp(`^${name} must be set`) })
  }
})

test('an MCP_CONFIG file that sets nothing, or cannot be read, is refused with the cause', async (t) => {
  const files: [content: string | Buffer, cause: RegExp][] = [
    ['', /the file is empty/],
    ['# limits:\n\n', /the file is empty/],
    ['policy:\n', /the section "policy" is empty/],
    ['[]', /its sections can only be/],
    ['Policy: {}', /"Policy" is unknown/],
    [Buffer.from('\ufefflimits: {}', 'utf16le'), /not valid.* utf-8/],
  ]
  const folder = t.testdir(Object.fromEntries(files.map(([content], position) => [position, content])))
  for (const [position, [, cause]] of files.entries())
    await t.rejects(readSettings(`${folder}/${position}`), cause)
})
