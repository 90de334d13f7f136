import { setTimeout as sleep } from 'node:timers/promises'
import t, { type Test } from 'tap'
import Type from 'typebox'
import { createBackend, defineInstantWrite, Refusal, Untrusted, type BackendOptions } from '../../index.js'
import { eventually } from '../operations/scene.js'
import { DESCRIPTION, openHost, readTool } from '../support/host.js'
import { freePort } from '../support/ports.js'
import { startProvider, startService, type Scripted } from './services.js'

const { credentials } = await startProvider(t)
const Thing = Type.Object({ title: Untrusted(10) })
const input = Type.Object({ id: Type.String(), q: Type.Optional(Type.String()) })
const GOOD = { title: { untrusted: true, text: 'Lamp' } }

/** A service, and an agent whose two tools read from it and write to it. */
async function connect(t: Test, options: Partial<BackendOptions> = {}) {
  const service = await startService(t, () => ({ body: { title: 'Lamp' } }))
  const backend = createBackend({
    url: `${service.url}/api/`,
    audience: 'thing-svc',
    credentials,
    ...options,
  })
  t.teardown(() => backend.close())
  const get = readTool({
    input,
    output: Thing,
    run: (call, { id, q }) => backend.read(call, { path: ['things', id], query: { q }, reply: Thing }),
  })
  const touch = defineInstantWrite({
    name: 'thing_touch',
    scope: 'thing:write',
    roles: ['staff'],
    description: DESCRIPTION,
    input,
    result: Thing,
    subject: ({ id }) => ({ type: 'thing', id }),
    commit: (call, { id }) =>
      backend.write(call, {
        method: 'POST',
        path: ['things', id],
        body: { id },
        reply: Thing,
        refusalIn: ({ title }) => (title === 'No' ? Refusal.rejected('SAID_NO', 'No.') : undefined),
      }),
    report: (thing) => thing,
  })
  const { agent, logs } = await openHost(t, {
    tools: [get, touch],
    options: { limits: { writes_per_minute: 100 } },
  })
  const staff = await agent({ scope: 'thing:read thing:write' })
  let writes = 0

  /** The answer, and how many requests the service got for it. */
  async function attempt(tool: string, args: Record<string, unknown>, script: Scripted[]) {
    service.received.length = 0
    service.script.splice(0, Infinity, ...script)
    return { ...(await staff.call(tool, args)), sent: service.received.length }
  }
  return {
    ...service,
    staff,
    logs,
    read: (...script: Scripted[]) => attempt('thing_get', { id: '1' }, script),
    write: (...script: Scripted[]) => attempt('thing_touch', { id: String(++writes) }, script),
  }
}

const NO_BREAKER = { breaker: { failures: 1000 } }
const UNAVAILABLE = { kind: 'unavailable', code: 'BACKEND_UNAVAILABLE' }
const shared = await connect(t, NO_BREAKER)

t.test('a request names its client and its trace, and only a write has an idempotency key', async (t) => {
  const { staff, received } = shared
  const traceId = '4bf92f3577b34da6a3ce929d0e0e4736'
  const meta = { traceparent: `00-${traceId}-00f067aa0ba902b7-01` }
  await staff.call('thing_get', { id: 'A' }, meta)
  const { operation_id } = await staff.call('thing_touch', { id: 'A' }, meta)

  for (const { headers } of received) {
    t.has(headers, { 'x-client': 'ops-mcp', 'x-trace-id': traceId, authorization: 'Bearer thing-svc-1' })
    t.match(headers.traceparent, new RegExp(`^00-${traceId}-[0-9a-f]{16}-0[01]$`))
  }
  t.strictSame(
    received.map(({ method, body, headers }) => [method, body, headers['idempotency-key']]),
    [
      ['GET', '', undefined],
      ['POST', '{"id":"A"}', operation_id],
    ],
  )
})

t.test('path parts and queries are encoded, and an id that could leave its segment is refused', async (t) => {
  const { staff, received } = shared
  received.length = 0
  await staff.call('thing_get', { id: 'a b?c#d%2F灯', q: 'x&y=1' })
  for (const id of ['..', '.', '../admin', 'a/b', 'a\\b', 'a\r\nb', '\ud800a']) {
    t.has(await staff.call('thing_get', { id }), { error: { kind: 'invalid_argument', code: 'INVALID_ID' } })
  }
  t.strictSame(
    received.map(({ url }) => url),
    ['/api/things/a%20b%3Fc%23d%252F%E7%81%AF?q=x%26y%3D1'],
  )
})

t.test('no redirect is followed', async (t) => {
  const elsewhere = await startService(t, () => ({ body: { title: 'Lamp' } }))
  const redirect = { status: 307, headers: { location: elsewhere.url } }
  t.has(await shared.read(redirect, redirect), { error: UNAVAILABLE })
  t.has(await shared.write(redirect), { status: 'unknown' })
  t.equal(elsewhere.received.length, 0)
})

t.test('after a 5xx or a lost reply a read is tried once more, and a write never', async (t) => {
  for (const fault of [{ status: 500 }, { status: 503 }, 'hang-up'] as const) {
    t.strictSame(await shared.read(fault), { ...GOOD, sent: 2 })
    t.has(await shared.read(fault, fault), { error: UNAVAILABLE, sent: 2 })
    t.has(await shared.write(fault), { status: 'unknown', sent: 1 })
  }
})

t.test('a backend that stays silent is given up on, and hung up on', async (t) => {
  const { read, received } = await connect(t, { timeoutMs: 200 })
  t.has(await read('silence', 'silence'), { error: UNAVAILABLE })
  await eventually(
    'no connection is left',
    () => received.length > 0 && !received.some((each) => each.isOpen()),
  )
})

t.test('a reply of more than 8 MB is no answer', async (t) => {
  const huge = { body: { title: 'x'.repeat(8 * 1024 * 1024) } }
  t.has(await shared.read(huge, huge), { error: UNAVAILABLE })
})

t.test('a write that could not connect has failed, and is not unknown', async (t) => {
  const { write } = await connect(t, { url: `http://127.0.0.1:${await freePort()}` })
  t.has(await write(), { error: UNAVAILABLE })
})

t.test("a backend's 403 and 404 give one and the same answer", async (t) => {
  for (const call of [shared.read, shared.write]) {
    const forbidden = await call({ status: 403, body: { code: 'OTHER_SITE', message: 'It is on site eu.' } })
    const missing = await call({ status: 404 })
    t.has(missing, { error: { kind: 'forbidden', code: 'NOT_FOUND_OR_FORBIDDEN' }, sent: 1 })
    t.strictSame({ ...forbidden.error, trace_id: '' }, { ...missing.error, trace_id: '' })
  }
})

t.test("only a business refusal's code and message are passed on, masked", async (t) => {
  const body = { code: 'TOO_LATE', message: 'Ring 13812341234.', stack: 'at db-7' }
  t.has(await shared.write({ status: 409, body }), {
    error: { kind: 'rejected', code: 'TOO_LATE', message: 'Ring 138****1234.' },
  })
  for (const fault of [
    { status: 400, body: '<p>db-7</p>' },
    { status: 500, body: { message: 'db-7' } },
  ]) {
    const answer = await shared.read(fault, fault)
    t.ok(answer.error)
    t.notMatch(JSON.stringify(answer), 'db-7')
  }
})

t.test('a reply that is not what its schema says is no answer, but long text is only cut', async (t) => {
  for (const body of ['<html>', '', { title: { phone: '13812341234' } }]) {
    t.has(await shared.read({ body }), { error: UNAVAILABLE })
    t.has(await shared.write({ body }), { status: 'unknown' })
  }
  t.notMatch(shared.logs.join(), '13812341234')
  t.equal((await shared.read({ body: { title: 'a'.repeat(99) } })).title.text, 'aaaaaaaaa…')
})

t.test('a refusal inside an HTTP 200 is a failure, and not an unknown outcome', async (t) => {
  t.has(await shared.write({ body: { title: 'No' } }), { error: { kind: 'rejected', code: 'SAID_NO' } })
})

t.test('the breaker never counts a 4xx, and opens after failures in a row', async (t) => {
  const { read, write } = await connect(t, { retries: 0, breaker: { failures: 2, restMs: 600_000 } })
  for (const status of [400, 403, 404, 409, 429, 500, 200, 500]) t.equal((await read({ status })).sent, 1)
  t.equal((await read('hang-up')).sent, 1)
  t.has(await read(), { error: UNAVAILABLE, sent: 0 })
  t.has(await write(), { error: UNAVAILABLE, sent: 0 }, 'a write that it stops has failed')
})

t.test('after its rest, the breaker lets a healthy backend back in', async (t) => {
  const restMs = 20
  const { read } = await connect(t, { retries: 0, breaker: { failures: 1, restMs } })
  await read({ status: 500 })
  await sleep(2 * restMs)
  for (let count = 0; count < 2; count++) t.strictSame(await read(), { ...GOOD, sent: 1 })
})
