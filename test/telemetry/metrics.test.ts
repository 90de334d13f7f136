import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import t from 'tap'
import { createBackend } from '../../index.js'
import { breakerStates } from '../../plugins/backend/breakers.js'
import { startService } from '../backend/services.js'
import { eventually } from '../operations/scene.js'
import { openCompany } from '../support/company.js'
import { run, skipWithout } from '../support/programs.js'
import { redisSkip } from '../support/redis.js'

const ALERTS = 'monitoring/alerts.yml'
const DASHBOARD = 'monitoring/dashboard.json'

async function scrape(origin: string) {
  const lines = (await (await fetch(`${origin}/metrics`)).text()).split('\n')
  const samples = lines.filter((line) => line.startsWith('ops_mcp_')).map((line) => line.split(' '))
  return Object.fromEntries(samples.map(([series, value]) => [series, Number(value)]))
}

t.test("the host's /metrics tells what the agents did", async (t) => {
  const company = await openCompany(t, { options: { limits: { previews_per_minute: 3 } } })
  const senior = await company.agent('senior')
  const refund = (order_no: string, amount: string) => ({ order_no, amount, reason: 'Late' })

  await senior.call('order_get', { order_no: 'E20260920001' })
  await senior.call('order_get', { order_no: 'E20269999999' })
  const paid = await senior.preview('order_refund', refund('E20260920003', '10.00'))
  await paid.confirm()
  await paid.confirm()
  await senior.write('order_refund', refund('E20260920004', '400.00'))
  company.proxy.inject({ method: 'POST', fault: 'drop-request' })
  await senior.write('order_refund', refund('E20260920005', '10.00'))
  await senior.call('order_refund', refund('E20260920006', '10.00'))
  company.proxy.inject({ path: /^\/products/, times: Infinity, fault: { status: 500 } })
  for (let count = 0; count < 3; count++) await senior.call('product_get', { product_id: 'P-1001' })
  company.advance(100)

  const seen = await scrape(company.origin)
  t.hasStrict(seen, {
    'ops_mcp_calls_total{tool="order_get",phase="read",result="ok"}': 1,
    'ops_mcp_calls_total{tool="order_get",phase="read",result="forbidden"}': 1,
    'ops_mcp_calls_total{tool="order_refund",phase="replay",result="ok"}': 1,
    'ops_mcp_call_duration_seconds_count{tool="order_get",phase="read"}': 2,
    'ops_mcp_previews_total{tool="order_refund"}': 3,
    'ops_mcp_commits_total{tool="order_refund",outcome="done"}': 1,
    'ops_mcp_commits_total{tool="order_refund",outcome="unknown"}': 1,
    'ops_mcp_commits_total{tool="order_refund",outcome="failed"}': 0,
    'ops_mcp_rate_limit_hits_total{phase="preview"}': 1,
    'ops_mcp_operations_waiting{status="pending_approval"}': 1,
    'ops_mcp_operations_waiting{status="unknown"}': 1,
    'ops_mcp_breaker_open{backend="product-svc",channel="mcp"}': 1,
    'ops_mcp_breaker_open{backend="product-svc",channel="rest"}': 0,
    ops_mcp_store_up: 1,
  })
  t.ok(seen['ops_mcp_operations_longest_wait_seconds{status="unknown"}'] >= 100)

  const published = new Set(Object.keys(seen).map((series) => series.split('{')[0]))
  const used = [ALERTS, DASHBOARD].flatMap(
    (file) => readFileSync(file, 'utf8').match(/ops_mcp_\w+/g) ?? ['none'],
  )
  t.same(
    used.filter((name) => !published.has(name)),
    [],
    'the alerts and the dashboard use only these',
  )

  const madeUp = (name: string) => t.rejects(senior.call(name), /no such tool/)
  await madeUp('made_up')
  const before = Object.keys(await scrape(company.origin))
  await Promise.all(['made_up_2', 'made_up_3'].map(madeUp))
  t.same(Object.keys(await scrape(company.origin)), before, 'a made-up name makes no new series')
})

t.test('a scrape still answers while Redis is down', { skip: redisSkip }, async (t) => {
  const company = await openCompany(t, { store: 'redis' })
  await company.redis?.kill()
  await (await company.agent('agent')).call('order_get', { order_no: 'E20260920001' })
  const seen = await scrape(company.origin)
  t.equal(seen.ops_mcp_store_up, 0)
  t.equal(
    seen['ops_mcp_operations_waiting{status="unknown"}'],
    undefined,
    'what is not known is not reported as 0',
  )
})

t.test('the store counts as down for as long as Redis is full', { skip: redisSkip }, async (t) => {
  const company = await openCompany(t, { store: 'redis' })
  const isUp = async () => (await scrape(company.origin)).ops_mcp_store_up
  await company.bff.redis.config('SET', 'maxmemory', '1')
  await eventually('it is down', async () => (await isUp()) === 0)
  for (let look = 0; look < 6; look++) t.equal(await sleep(200).then(isUp), 0)
  await company.bff.redis.config('SET', 'maxmemory', '0')
  await eventually('it is up', isUp)
})

t.test('a breaker that no call has tried again does not stay in the gauge', async (t) => {
  const service = await startService(t, () => ({ status: 500 }))
  const credentials = { authorize: () => ({ headers: {} }) }
  const backend = createBackend({
    url: service.url,
    audience: 'quiet',
    credentials,
    retries: 0,
    breaker: { failures: 1, restMs: 300 },
  })
  t.teardown(() => backend.close())
  const call: any = {
    principal: { userId: 'ann' },
    channel: 'mcp',
    traceId: '1'.repeat(32),
    signal: new AbortController().signal,
  }
  await t.rejects(backend.read(call, { path: ['a'], reply: {} }))
  const isOpen = () => breakerStates().some((each) => each.backend === 'quiet' && each.isOpen)
  t.ok(isOpen())
  await eventually('it is closed', () => !isOpen())
})

t.test(
  'promtool accepts the alerts and the queries of the dashboard',
  { skip: skipWithout('promtool') },
  async (t) => {
    t.match(await run('promtool', ['check', 'rules', ALERTS]), /SUCCESS: 7 rules/)
    t.match(await run('promtool', ['test', 'rules', 'test/telemetry/alerts.yml']), /SUCCESS/)

    const { panels } = JSON.parse(readFileSync(DASHBOARD, 'utf8'))
    const rules = panels.map(({ id, targets }: any) => ({
      record: `panel:${id}`,
      expr: targets[0].expr.replaceAll('$__rate_interval', '5m'),
    }))
    const file = join(t.testdir(), 'panels.yml')
    writeFileSync(file, JSON.stringify({ groups: [{ name: 'panels', rules }] }))
    t.match(await run('promtool', ['check', 'rules', file]), `SUCCESS: ${panels.length} rules`)
  },
)
