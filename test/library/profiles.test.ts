import t from 'tap'
import { connectAs } from '../../example/sign-in.js'
import { openCompany, send } from '../support/company.js'
import { openHost, PUBLIC_URL, tokenWith } from '../support/host.js'

t.test('a profile serves a subset, as an OAuth resource of its own', async (t) => {
  const profiles = {
    desk: { domains: ['order'], tools: ['product_get'] },
    looking: { domains: ['product'], maxRisk: 'R0' as const },
    one: { tools: ['order_get'] },
  }
  const company = await openCompany(t, { options: { profiles } })
  const namesAt = async (profile: string, user = 'admin') =>
    (await (await company.agent(user, { path: `/mcp/${profile}` })).tools()).map(({ name }) => name)
  const own = ['operation_get', 'operation_search', 'operation_withdraw']

  t.same(await namesAt('desk', 'agent'), [
    ...own,
    'order_add_remark',
    'order_get',
    'order_hold',
    'order_search',
    'product_get',
  ])
  t.same(await namesAt('looking'), ['operation_get', 'operation_search', 'product_get', 'product_search'])
  t.same(await namesAt('one'), ['order_get'], 'without writes there is nothing to follow')
  t.ok(
    (await namesAt('product')).every((name) => /^(?:product|operation)_/.test(name)),
    'each domain is one',
  )

  const narrowed = await company.agent('admin', { path: '/mcp/product' })
  await t.rejects(narrowed.call('order_get', { order_no: 'E20260920001' }), /no such tool/)
  t.same(
    (await narrowed.client.listPrompts()).prompts.map(({ name }) => name),
    ['delisting'],
  )

  const metadataUrl = `${company.origin}/.well-known/oauth-protected-resource/mcp/looking`
  t.hasStrict((await send(metadataUrl, '')).body, { resource: `${company.mcpUrl}/looking` })
  t.same((await send(metadataUrl, '')).body.scopes_supported, ['product:read'])
  t.match(
    (await send(`${company.mcpUrl}/looking`, '', 'POST', {})).headers.get('www-authenticate'),
    `resource_metadata="${metadataUrl}"`,
  )

  const client = await connectAs(`${company.mcpUrl}/looking`, 'merchandiser')
  t.teardown(() => client.close())
  t.equal((await client.listTools()).tools.length, 4, 'a client can sign in there')

  t.equal((await send(`${company.mcpUrl}/nope`, await company.token('admin'), 'POST', {})).status, 404)
  t.equal((await send(metadataUrl.replace('looking', 'nope'), '')).status, 404)
})

t.test("a token for a profile's own URL opens that profile alone", async (t) => {
  const { mcpUrl } = await openHost(t)
  const token = await tokenWith({ aud: `${PUBLIC_URL}/thing` })
  const statusAt = async (url: string) =>
    (await send(url, token, 'POST', { jsonrpc: '2.0', id: 1, method: 'ping' })).status
  t.same([await statusAt(`${mcpUrl}/thing`), await statusAt(mcpUrl)], [200, 401])
})

t.test('a profile that names what is not registered stops the boot', async (t) => {
  await t.rejects(
    openHost(t, { options: { profiles: { desk: { tools: ['thing_gte'] } } } }),
    /"profiles.desk" names "thing_gte"/,
  )
})
