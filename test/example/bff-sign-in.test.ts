import { decodeJwt, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose'
import { test } from 'tap'
import { eventually } from '../operations/scene.js'
import { bearer, Browser } from './company-harness.js'
import { startHost } from './bff-harness.js'

async function strangersToken(claims = {}) {
  const { privateKey } = await generateKeyPair('ES256')
  return new SignJWT(claims).setProtectedHeader({ alg: 'ES256', kid: 'unknown' }).sign(privateKey)
}

test('a person signs in through the provider, lands where they were going, and signs out', async (t) => {
  const { browser, config } = await startHost(t)
  t.equal((await browser.fetch('/')).headers.get('location'), '/admin')
  const login = (await browser.fetch('/admin/docs?a=1')).headers.get('location') ?? ''
  t.equal(login, `${config.publicUrl}/admin/login?return_to=%2Fadmin%2Fdocs%3Fa%3D1`)

  const callback = await browser.signIn('senior_eu', login)
  t.equal(callback.headers.get('location'), '/admin/docs?a=1')
  t.match(callback.headers.get('set-cookie'), /Path=\/admin; HttpOnly; SameSite=Lax/)
  t.ok(browser.cookie.length < 4000, 'the cookie is one that a browser keeps')
  const me = await (await browser.fetch('/admin/api/me')).json()
  t.has(me, { user_id: 'senior_eu', tenant: 'eu', roles: ['cs_senior'], client_id: 'ops-bff' })
  t.ok(me.scopes.includes('order:refund'))
  t.notOk(me.scopes.includes('pii:unmask'))

  const home = await (await browser.fetch('/admin')).text()
  t.match(home, /senior_eu[^]*href="\/admin\/mcp"[^]*href="\/admin\/docs"/)
  const headers = { 'x-csrf-token': /data-csrf-token="(.+?)"/.exec(home)?.[1] }
  t.equal((await browser.fetch('/admin/logout', { method: 'POST' })).status, 403)
  const copy = { cookie: browser.cookie }
  t.equal((await browser.fetch('/admin/logout', { method: 'POST', headers })).status, 204)
  t.equal(
    (await browser.fetch('/admin/api/me', { headers: copy })).status,
    401,
    'a copy of the cookie ends too',
  )
  t.equal((await browser.fetch('/admin/api/me')).status, 401)
})

test('a callback counts only once, and only in the browser that began the login', async (t) => {
  const { browser, config, get } = await startHost(t)
  const callback = await browser.startLogin('agent')
  t.has(await (await get(callback.href)).json(), { statusCode: 400, code: 'LOGIN_FAILED' })
  const other = new Browser(config.publicUrl)
  await other.fetch('/admin/login')
  t.equal((await other.fetch(callback)).status, 400, 'another login has another state')
  t.equal((await other.fetch('/admin/api/me')).status, 401)
  t.equal((await browser.fetch(callback)).status, 302)
  t.equal((await browser.fetch(callback)).status, 400)
})

test('two logins at once each return to their own page, and the first page can still write', async (t) => {
  const { browser } = await startHost(t)
  const first = await browser.startLogin('agent', '/admin/login?return_to=/admin/one')
  const second = await browser.startLogin('agent', '/admin/login?return_to=/admin/two')
  t.equal((await browser.fetch(first)).headers.get('location'), '/admin/one')
  const headers = { 'x-csrf-token': (await (await browser.fetch('/admin/api/csrf')).json()).token }
  t.equal((await browser.fetch(second)).headers.get('location'), '/admin/two')
  t.equal((await browser.fetch('/admin/api/write', { method: 'POST', headers })).status, 200)

  const used = await browser.fetch(first, { headers: { accept: 'text/html', 'accept-language': 'zh' } })
  t.match([used.status, await used.text()], [400, '<a href="/admin">重新登录</a>'], 'a failure is a page')
})

test('a login returns to local paths only', async (t) => {
  const { browser } = await startHost(t)
  const host = 'other.example'
  const targets = [`https://${host}`, `//${host}`, `/\\${host}`, `/\t/${host}`, `/.//${host}`, 'javascript:1']
  for (const target of [...targets, '//', '', `/${'a'.repeat(5000)}`]) {
    const callback = await browser.signIn('agent', `/admin/login?return_to=${encodeURIComponent(target)}`)
    t.equal(callback.headers.get('location'), '/admin', JSON.stringify(target.slice(0, 30)))
  }
})

test("a write by cookie needs that session's CSRF token, and a write by bearer token needs none", async (t) => {
  const { browser, config, get, token } = await startHost(t)
  const other = new Browser(config.publicUrl)
  await browser.signIn('agent')
  await other.signIn('agent')
  const csrfOf = async (who) => ({
    'x-csrf-token': (await (await who.fetch('/admin/api/csrf')).json()).token,
  })
  const write = (headers = {}) => browser.fetch('/admin/api/write', { method: 'POST', headers })

  t.has(await (await write()).json(), { statusCode: 403, code: 'FST_CSRF_INVALID_TOKEN' })
  t.equal((await write(await csrfOf(other))).status, 403)
  t.equal((await write({ authorization: 'Basic eDp5' })).status, 403)
  t.equal((await write({ authorization: 'Bearer' })).status, 401, 'a bad bearer token shuts out the cookie')
  const staff = await (await write(await csrfOf(browser))).json()
  t.has(staff.principal, { userId: 'agent', tenant: 'us', roles: ['cs_agent'], clientId: 'ops-bff' })
  t.has(decodeJwt(staff.token), { sub: 'agent', aud: `${config.publicUrl}/admin` })

  const byBearer = await get('/admin/api/write', { method: 'POST', ...bearer(await token('agent')) })
  t.equal(byBearer.status, 200)
  t.equal(byBearer.headers.get('set-cookie'), null)
})

test('only an admin token from the provider opens the admin routes', async (t) => {
  const { get, token } = await startHost(t)
  const good = await token('agent')
  t.equal((await get('/admin/api/me', bearer(good))).status, 200)

  const claims = decodeJwt(good)
  const [header, , signature] = good.split('.')
  const refused = {
    'an MCP token': await token('agent', 'mcp'),
    "a backend's token": await token('agent', 'order-svc'),
    'an unknown key': await strangersToken(claims),
    'a shared secret': await new SignJWT(claims)
      .setProtectedHeader({ alg: 'HS256' })
      .sign(Buffer.alloc(32, 1)),
    'no signature': new UnsecuredJWT(claims).encode(),
    'other claims': [header, (await token('admin')).split('.')[1], signature].join('.'),
    'not a token': 'nonsense',
  }
  for (const [name, bad] of Object.entries(refused)) {
    const reply = await get('/admin/api/me', bearer(bad))
    t.has(await reply.json(), { statusCode: 401, code: 'UNAUTHORIZED' }, name)
    t.equal((await get('/admin', bearer(bad))).status, 401, `${name}, on a page`)
  }
  t.equal((await get('/admin/api/me')).headers.get('www-authenticate'), 'Bearer')
  t.equal((await get('/%61dmin/api/hidden')).status, 401, 'however the path is spelled')
  for (const page of ['/admin', '/admin/', '/admin/docs/json', '/admin/docs/static/index.css']) {
    t.equal((await get(page)).status, 302, page)
  }
})

test('a plugin can verify for an audience of its own, and mark routes for the host to leave alone', async (t) => {
  const { bff, config, get, token } = await startHost(t)
  t.equal((await get('/per-call', bearer(await token('agent', 'mcp')))).status, 200)
  t.equal((await get('/per-call', bearer(await token('agent')))).status, 401)
  t.equal((await get('/per-call', bearer(await strangersToken()))).status, 401)

  const reply = await get('/admin/own-guard', { headers: { origin: config.publicUrl } })
  t.equal(await reply.text(), 'open')
  for (const name of ['access-control-allow-origin', 'x-ratelimit-limit', 'set-cookie']) {
    t.equal(reply.headers.get(name), null, name)
  }
  t.same(bff.overrides, { colour: 'red' })
})

test('the host boots before the provider, and learns its keys after each start', async (t) => {
  const { get, token, provider } = await startHost(t, { withIdp: false })
  const unknown = bearer(await strangersToken())
  const status = async (init) => (await get('/admin/api/me', init)).status
  t.equal((await get('/healthz')).status, 200)
  t.has(await (await get('/admin/login')).json(), { statusCode: 503, code: 'IDP_UNAVAILABLE' })
  t.equal(await status(unknown), 503)

  await provider.start()
  const first = bearer(await token('agent'))
  t.equal(await status(first), 200)

  await provider.stop()
  await eventually('the provider is missed', async () => (await status(unknown)) === 503)
  t.equal((await get('/per-call', unknown)).status, 503)
  t.equal(await status(first), 200, 'a known key still serves')

  await provider.start()
  t.equal(await status(bearer(await token('agent'))), 200)
  t.equal(await status(first), 401)
})
