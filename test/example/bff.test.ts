import { once } from 'node:events'
import { connect } from 'node:net'
import { test } from 'tap'
import { homePage } from '../../example/bff/common/pages.js'
import { eventually } from '../operations/scene.js'
import { redisSkip, startRedis } from '../support/redis.js'
import { bearer } from './company-harness.js'
import { startHost } from './bff-harness.js'

test('errors have one shape, and logs hold no token, cookie or query', async (t) => {
  const { browser, get, token, logs } = await startHost(t)
  const body = async (path) => (await get(path)).json()
  const hidden = { statusCode: 500, code: 'INTERNAL_ERROR', message: 'Something went wrong.' }
  t.same(await body('/fail/500'), hidden)
  t.same(await body('/fail/200'), hidden)
  t.same(await body('/fail/409'), { statusCode: 409, code: 'BROKEN', message: 'the details' })
  t.same(await body('/fail/503'), { statusCode: 503, code: 'BROKEN', message: 'the details' })
  t.has(await body('/nowhere?phone=a-secret'), { statusCode: 404, code: 'NOT_FOUND' })
  t.has(await body('/fail/%zz?phone=a-secret'), { statusCode: 400, code: 'FST_ERR_BAD_URL' })

  const callback = await browser.startLogin('agent')
  await browser.fetch(callback)
  await browser.fetch('/admin/api/me?phone=a-secret')
  await get('/admin/api/me', bearer(await token('agent')))
  const log = logs.join('')
  t.match(log, /the details[^]*the cause[^]*"path":"\/admin\/callback"/)
  for (const secret of ['a-secret', 'eyJ', callback.searchParams.get('code'), browser.cookie.slice(12, 40)]) {
    t.notOk(log.includes(secret), secret)
  }
})

test('browsers are given a strict policy, and other origins nothing', async (t) => {
  const { config, get } = await startHost(t, { withIdp: false })
  const from = async (origin) => (await get('/healthz', { headers: { origin } })).headers
  const own = await from(config.publicUrl)
  t.equal(own.get('access-control-allow-origin'), config.publicUrl)
  t.equal((await from('https://other.example')).get('access-control-allow-origin'), null)
  t.match(own.get('content-security-policy'), "default-src 'none'")
  t.notMatch(own.get('content-security-policy'), /unsafe|upgrade-insecure-requests/)
  t.equal(own.get('strict-transport-security'), null)

  const secure = await startHost(t, { withIdp: false, env: { PUBLIC_URL: 'https://localhost' } })
  const { headers } = await secure.bff.inject('/healthz')
  t.match(headers, { 'content-security-policy': /upgrade-insecure/, 'strict-transport-security': /max-age/ })
  t.match(await (await get('/metrics')).text(), 'http_request_duration_seconds', 'two apps share a process')
})

test('names on the home page stay text', async (t) => {
  const page = homePage(
    'en',
    { userId: '<img>', tenant: '<img>', roles: ['<img>'], scopes: [], clientId: '' },
    '"><img>',
  )
  t.notMatch(page, '<img>')
  t.match(page, '&#60;img&#62;')
})

test('the API documentation lists the admin API and nothing else', async (t) => {
  const { get, token } = await startHost(t)
  const signedIn = bearer(await token('agent'))
  t.match(await (await get('/admin/docs', signedIn)).text(), 'swagger-ui')
  const { paths } = await (await get('/admin/docs/json', signedIn)).json()
  t.hasProps(paths, ['/admin/api/me', '/admin/api/csrf', '/admin/api/write'])
  t.same(
    Object.keys(paths).filter((path) => !path.startsWith('/admin/api/') || path.endsWith('hidden')),
    [],
  )
})

test('closing finishes a request under way, and does not wait for a silent connection', async (t) => {
  const { bff, config, get, slow } = await startHost(t, { withIdp: false })
  const silent = connect(config.port, config.host)
  await once(silent, 'connect')
  const reply = get('/slow')
  await eventually('the request has arrived', () => slow.answer)
  const closed = bff.close()
  await once(silent, 'close')
  slow.answer?.('finished')
  t.equal(await (await reply).text(), 'finished')
  await closed
})

test('requests are counted in Redis, per user or else per address', { skip: redisSkip }, async (t) => {
  const redis = await startRedis()
  t.teardown(redis.stop)
  const { bff, get, token } = await startHost(t, { env: { REDIS_URL: redis.url } })
  const status = async (user?) => (await get('/admin/api/me', user && bearer(await token(user)))).status

  await bff.redis.set('fastify-rate-limit-user:us/agent', 5999, 'EX', 600)
  t.same([await status('agent'), await status('agent'), await status('senior')], [200, 429, 200])
  await bff.redis.set('fastify-rate-limit-address:127.0.0.1', 5999, 'EX', 600)
  t.same([await status(), await status(), await status('senior')], [401, 429, 200])
  t.equal((await get('/healthz')).status, 200)
})

test(
  'the host boots, answers and closes without Redis, and finds it again',
  { skip: redisSkip },
  async (t) => {
    const redis = await startRedis()
    t.teardown(redis.stop)
    await redis.kill()
    const { bff, get, token } = await startHost(t, { env: { REDIS_URL: redis.url } })
    const signedIn = bearer(await token('agent'))
    async function isCounted() {
      const reply = await get('/admin/api/me', signedIn)
      if (reply.status !== 200) throw new Error(`The UI got ${reply.status}`)
      return reply.headers.get('x-ratelimit-remaining') !== '6000'
    }
    t.equal(await isCounted(), false, 'down from the start')
    await redis.start()
    await eventually('requests are counted', isCounted)

    await redis.kill()
    t.equal(await isCounted(), false, 'crashed')
    await redis.start()
    await eventually('requests are counted', isCounted)

    process.kill(redis.pid, 'SIGSTOP')
    t.equal(await isCounted(), false, 'frozen')
    await eventually('the connection is dropped', () => bff.redis.status !== 'ready')
    process.kill(redis.pid, 'SIGCONT')
    await eventually('requests are counted', isCounted)

    await redis.kill()
    await t.resolves(bff.close())
  },
)
