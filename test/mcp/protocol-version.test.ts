import t from 'tap'
import { openHost, tokenWith } from '../support/host.js'
import { ERAS, post, rpc } from './wire.js'

const { mcpUrl, rows } = await openHost(t)
const token = await tokenWith()
const VERSION = 'io.modelcontextprotocol/protocolVersion'
const meta = { [VERSION]: '2026-07-28', 'io.modelcontextprotocol/clientCapabilities': {} }
const good = { 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'tools/call', 'mcp-name': 'thing_get' }

function call(headers: object, _meta: object | undefined) {
  const body = { jsonrpc: '2.0', id: 7, method: 'tools/call', params: { name: 'thing_get', _meta } }
  return post(mcpUrl, JSON.stringify(body), { token, headers: JSON.parse(JSON.stringify(headers)) })
}

for (const [title, headers, _meta, code] of [
  ['no version header', { ...good, 'mcp-protocol-version': undefined }, meta, -32_020],
  ['no method header', { ...good, 'mcp-method': undefined }, meta, -32_020],
  ['no name header', { ...good, 'mcp-name': undefined }, meta, -32_020],
  ['another name in base64', { ...good, 'mcp-name': `=?base64?${btoa('other')}?=` }, meta, -32_020],
  ['a 2026 header without the envelope', good, undefined, -32_602],
  [
    'a future version',
    { ...good, 'mcp-protocol-version': '2099-01-01' },
    { ...meta, [VERSION]: '2099-01-01' },
    -32_022,
  ],
  ['a version from the past', { 'mcp-protocol-version': '1999-01-01' }, undefined, -32_000],
] as const) {
  t.test(`a call with ${title} gets HTTP 400, does not run, and is audited`, async (t) => {
    const { status, body } = await call(headers, _meta)
    t.strictSame([status, body.id, body.error.code], [400, 7, code])
    t.match(rows.at(-1), { tool: 'thing_get', result: 'invalid_argument', error_code: 'PROTOCOL_ERROR' })
  })
}

t.test('a name in base64, and a 2025 call without any header, are served', async (t) => {
  t.ok(
    (await call({ ...good, 'mcp-name': `=?base64?${btoa('thing_get')}?=` }, meta)).body.result
      .structuredContent,
  )
  t.ok((await call({}, undefined)).body.result.structuredContent)
})

t.test('an unknown method is 404 in 2026, and 200 with the same error in 2025', async (t) => {
  const answers = await Promise.all(ERAS.map((era) => rpc(mcpUrl, 'no/such', {}, { token, era })))
  t.strictSame(
    answers.map(({ status, body }) => [status, body.error.code]),
    [
      [404, -32_601],
      [200, -32_601],
    ],
  )
})

t.test('a subscription is acknowledged as empty, and ends at once', async (t) => {
  const params = { notifications: { toolsListChanged: true }, _meta: meta }
  const response = await fetch(mcpUrl, {
    method: 'POST',
    headers: {
      ...good,
      'mcp-method': 'subscriptions/listen',
      'content-type': 'application/json',
      authorization: `Bearer ${token}`,
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 7, method: 'subscriptions/listen', params }),
  })
  const events = [...(await response.text()).matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data))
  const _meta = { 'io.modelcontextprotocol/subscriptionId': 7 }
  t.match(events, [
    { method: 'notifications/subscriptions/acknowledged', params: { _meta } },
    { id: 7, result: { resultType: 'complete', _meta } },
  ])
  t.strictSame(events[0].params.notifications, {})
})
