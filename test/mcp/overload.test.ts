import { setTimeout as sleep } from 'node:timers/promises'
import fastifyRedis from '@fastify/redis'
import t from 'tap'
import { LoadShedder } from '../../plugins/mcp/load-shedding.js'
import { eventually } from '../operations/scene.js'
import { send } from '../support/company.js'
import { openHost, readTool, tokenWith } from '../support/host.js'
import { redisSkip, startRedis } from '../support/redis.js'

t.test('past its cap the endpoint refuses at once, while the host and later calls go on', async (t) => {
  const waiting: (() => void)[] = []
  let isFull: () => void
  const full = new Promise<void>((resolve) => (isFull = resolve))
  const run = () => new Promise<object>((resolve) => waiting.push(() => resolve({})) === 2 && isFull())
  const host = await openHost(t, {
    tools: [readTool({ run })],
    options: { limits: { concurrent_requests: 2 } },
    after: (app) => app.get('/admin', () => 'fine'),
  })
  const agent = await host.agent()
  const held = [agent.call('thing_get'), agent.call('thing_get')]
  await full

  const token = await tokenWith()
  const ping = () => send(host.mcpUrl, token, 'POST', { jsonrpc: '2.0', id: 1, method: 'ping' })
  const { status, headers, body } = await ping()
  t.same([status, headers.get('retry-after'), body.error.data.code], [503, '1', 'OVERLOADED'])
  t.equal(host.rows.at(-1)?.error_code, 'OVERLOADED')
  t.equal((await send(`${host.origin}/admin`, '')).text, 'fine')

  for (const finish of waiting) finish()
  t.same(await Promise.all(held), [{}, {}])
  t.equal((await ping()).status, 200)
})

t.test('the cap shrinks while calls are refused for want of CPU, and comes back', async (t) => {
  const workload = new LoadShedder(64)
  const finishers: (() => void)[] = []
  const carried = Array.from({ length: 64 }, () =>
    workload.track(() => new Promise<void>((finish) => finishers.push(finish))),
  )
  await sleep(1)
  t.notOk(workload.hasRoom(), 'full')

  for (const finish of finishers.slice(0, 24)) finish()
  await Promise.all(carried.slice(0, 24))
  for (const end = performance.now() + 150; performance.now() < end;);
  t.notOk(workload.hasRoom(), '40 of 64 are too many for a busy CPU')
  await eventually('an idle one has room again', () => workload.hasRoom())
})

t.test('a Redis that may evict is warned of at boot', { skip: redisSkip }, async (t) => {
  for (const [policy, warnings] of [
    ['noeviction', 0],
    ['volatile-lru', 1],
  ] as const) {
    const redis = await startRedis({ args: ['--maxmemory-policy', policy] })
    const { app, logs } = await openHost(t, {
      before: (host) => host.register(fastifyRedis, { url: redis.url }),
    })
    t.equal(logs.filter((line) => line.includes(`maxmemory-policy ${policy}`)).length, warnings, policy)
    await app.close()
    await redis.stop()
  }
})
