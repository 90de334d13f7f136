import t from 'tap'
import { Browser, CALLBACK, codeOf, openHost } from './host.js'

const host = await openHost(t)
const { origin, start, connect, register } = host

t.test("someone who is not signed in goes to the host's login and comes back", async (t) => {
  const { browser, page, redeem } = await start(undefined, { state: 'abc' })
  t.equal(page.url.pathname, '/login')
  browser.cookies.set('user', 'ann')
  const consent = await browser.open(origin + page.url.searchParams.get('next'))
  for (const words of ['Test client', 'Ann', 'Shows a note.', 'Adds a note.', '(<bdi>127.0.0.1</bdi>)'])
    t.match(consent.html, words)

  const back = await browser.answer(consent)
  t.hasStrict(Object.fromEntries(back.url.searchParams), { state: 'abc', iss: origin })
  t.equal((await redeem(codeOf(back))).body.scope, 'note:read note:write')
  t.hasStrict(host.audit.at(-1), { user_id: 'ann', phase: 'control', result: 'ok' })
})

t.test("the page is in the browser's language", async (t) => {
  const { browser, page } = await start('ann')
  const chinese = await browser.open(page.url, { headers: { 'accept-language': 'zh-CN' } })
  t.match(chinese.html, '允许 <bdi>Test client</bdi>')
  t.ok((await browser.answer(chinese)).url.searchParams.has('code'))
})

t.test('a login that cannot send people back opens in another tab', async (t) => {
  const { page } = await (await openHost(t, { loginUrl: '/login' })).start(undefined)
  t.match(page.html, '<a href="/login" target="_blank">')
})

t.test('only what the roles allow is shown and granted', async (t) => {
  t.notMatch((await start('bob')).page.html, 'Adds a note.')
  t.equal((await connect('bob')).scope, 'note:read')
  for (const scope of ['', 'mcp:tools', 'ops-mcp:governance'])
    t.equal((await connect('ann', { scope })).scope, 'note:read', `reads in place of "${scope}"`)

  const { browser, page } = await start('olga')
  t.notMatch(page.html, 'value="allow"')
  t.equal((await browser.answer(page)).url.searchParams.get('error'), 'access_denied')
})

t.test('a person can say no, and is asked again each time', async (t) => {
  const { client_id, browser, page } = await start('ann')
  t.equal((await browser.answer(page, { decision: 'deny' })).url.searchParams.get('error'), 'access_denied')
  await connect('ann', { client_id })
  t.equal((await start('ann', { client_id })).page.status, 200)
  const silent = await start('ann', { client_id, prompt: 'none' })
  t.equal(silent.page.url.searchParams.get('error'), 'login_required')
})

t.test('consent counts only from the page, in that browser, for that person', async (t) => {
  const { browser, page } = await start('ann')
  t.match(page.headers.get('content-security-policy'), "frame-ancestors 'none'")
  t.equal(page.headers.get('x-frame-options'), 'DENY')

  const other = await start('ann')
  t.equal((await browser.answer(page, { token: '' })).status, 403)
  t.equal((await browser.answer({ ...page, html: other.page.html })).status, 403)
  for (const from of ['http://127.0.0.1:1', 'null'])
    t.equal((await browser.answer(page, {}, { origin: from })).status, 403, from)
  t.equal((await new Browser('ann').open(page.url)).status, 400, 'a link that was passed on')
  browser.cookies.set('user', 'eve')
  t.equal((await browser.answer(page)).status, 403, 'someone else has signed in since')
  browser.cookies.set('user', 'ann')
  t.ok((await browser.answer(page, {}, { origin })).url.href.startsWith(`${CALLBACK}?code=`))
})

t.test("a client's name stays text", async (t) => {
  const { client_id } = (await register({ client_name: '<b x="1">Bank\u202e</b>' })).body
  const { html } = (await start('ann', { client_id })).page
  t.match(html, '&#60;b x=&#34;1&#34;&#62;Bank&#60;/b&#62;')
  t.notMatch(html, /<b |\u202e/)
})

t.test('an unknown client or redirect gets a page, and no redirect', async (t) => {
  for (const params of [{ client_id: '<i>nobody' }, { redirect_uri: 'https://other.example/callback' }]) {
    const { page } = await start('ann', params as {})
    t.same([page.status, page.url.origin], [400, origin])
    t.match(page.html, 'The client was not connected')
  }
})

t.test('a host under a path serves all of it under that path', async (t) => {
  const { json } = await openHost(t, { publicUrl: 'https://shop.example/admin' })
  t.hasStrict((await json('/.well-known/oauth-authorization-server/admin')).body, {
    issuer: 'https://shop.example/admin',
    token_endpoint: 'https://shop.example/admin/oauth/token',
  })
})

t.test('mistakes in the options stop the boot', async (t) => {
  await t.rejects(openHost(t, { core: { issuer: 'https://idp.example' } }), /"issuer" is the host itself/)
  await t.rejects(openHost(t, { core: { provider: 'okta' } }), /remove "provider"/)
  await t.rejects(openHost(t, { findUser: undefined }), /findUser/)
  const clients = [{ client_id: 'desk', client_name: 'Desk', redirect_uris: ['http://desk.example/cb'] }]
  await t.rejects(openHost(t, { clients }), /bad client "desk".*loopback/)
})
