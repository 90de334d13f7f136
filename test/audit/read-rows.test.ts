// On Redis, the rows of reads have a format and an index of their own.
import fc from 'fast-check'
import { Redis } from 'ioredis'
import t from 'tap'
import { Chain } from '../../plugins/audit/chain.js'
import { signMarker } from '../../plugins/audit/markers.js'
import { verifyAudit } from '../../plugins/audit/verify.js'
import { Signer } from '../../plugins/core/signer.js'
import { randomHex } from '../../plugins/core/trace.js'
import { redisKeyValue } from '../../plugins/store/key-value/redis.js'
import { keyValueStore } from '../../plugins/store/key-value/store.js'
import { redisSkip, startRedis } from '../support/redis.js'

const ROWS = 6000

const readRow = (position: number) =>
  ({
    call_id: randomHex(),
    trace_id: randomHex(),
    user_id: position === 3 ? 'rare' : `senior${position % 50}`,
    tenant: position % 10 === 9 ? 'uk' : 'us',
    client_id: `desk${position % 3}`,
    args: { order_no: `E${20_260_000_000 + (position % 2000)}` },
    phase: 'read',
    summary: `Read us/order/E${20_260_000_000 + (position % 2000)}.`,
    domain: 'order',
    tool: position % 7 === 0 ? 'order_search' : 'order_get',
    version: '1.0.0',
    risk: 'R0',
    subject: `us/order/E${20_260_000_000 + (position % 2000)}`,
    result: 'ok',
    latency_ms: 12.3,
  }) as const

t.test('many reads', { skip: redisSkip }, async (t) => {
  const server = await startRedis()
  const redis = new Redis(server.url, { lazyConnect: true })
  t.teardown(() => (redis.disconnect(), server.stop()))
  await redis.connect()
  const usedMemory = async () => Number(/used_memory:(\d+)/.exec(await redis.info('memory'))?.[1])
  const store = keyValueStore(redisKeyValue(redis as any, 'ops-mcp:'), Date.now).audit
  const signer = new Signer(['a secret'])
  const key = (name: string) => `ops-mcp:{audit-reads}:${name}`

  const before = await usedMemory()
  const chain = new Chain('reads', store, signer)
  const rows = Array.from({ length: ROWS }, (_, position) => chain.append(readRow(position), Date.now()))
  await chain.flush()

  async function searchAll(query: any) {
    const found = []
    let cursor: string | undefined
    do {
      const page = await store.search({ ...query, cursor })
      found.push(...page.items)
      cursor = page.next_cursor
    } while (cursor)
    return found
  }

  t.test('cost Redis under 1.3 kB each', async (t) => {
    const bytes = Math.round(((await usedMemory()) - before) / ROWS)
    t.ok(bytes < 1300, `${bytes} bytes a row`)
  })

  t.test("give a person's only row on the first page, without reading the others", async (t) => {
    await redis.config('RESETSTAT')
    t.strictSame(await store.search({ tenants: ['us'], user_id: 'rare', limit: 50 }), { items: [rows[3]] })
    t.ok(Number(/keyspace_hits:(\d+)/.exec(await redis.info('stats'))?.[1]) < 20)
  })

  t.test('are found by any mix of filters, page by page', async (t) => {
    const fields = ['trace_id', 'subject', 'user_id', 'tool', 'client_id'] as const
    const searches = fc.record({
      like: fc.constantFrom(...rows),
      filters: fc.subarray([...fields], { minLength: 1 }),
      tenants: fc.subarray(['us', 'uk'], { minLength: 1 }),
      limit: fc.integer({ min: 40, max: 200 }),
    })
    for (const { like, filters, tenants, limit } of fc.sample(searches, { seed: 1, numRuns: 30 })) {
      const query = Object.fromEntries(filters.map((field) => [field, like[field]]))
      const expected = rows.filter(
        (row) => tenants.includes(String(row.tenant)) && filters.every((field) => row[field] === like[field]),
      )
      const found = await searchAll({ ...query, tenants, limit })
      t.equal(
        found.map(({ id }) => id).join(),
        expected
          .map(({ id }) => id)
          .reverse()
          .join(),
        filters.join(),
      )
    }
    t.strictSame(await searchAll({ tenants: ['us'], subjectId: 'E20260000005', limit: 2 }), [
      rows[4005],
      rows[2005],
      rows[5],
    ])
  })

  t.test('keep a null, and fields that most rows lack', async (t) => {
    const { tool: _, ...entry } = readRow(0)
    const row = chain.append(
      { ...entry, tenant: null, user_id: null, error_code: 'TOKEN_INVALID', count: 3 },
      Date.now(),
    )
    await chain.flush()
    t.strictSame(await searchAll({ tenants: [null], limit: 5 }), [row])
    t.match(await verifyAudit(store, signer), { ok: true, rows_checked: ROWS + 1 })
  })

  t.test('can be searched and verified while one holds values of the wrong type', async (t) => {
    const { id } = rows[5]
    const stored = String(await redis.get(key(`row:${id}`)))
    t.teardown(() => redis.set(key(`row:${id}`), stored))
    for (const record of [null, { ...rows[5], subject: 5, user_id: 5 }]) {
      await redis.set(key(`row:${id}`), JSON.stringify({ format: 1, record }))
      t.equal((await searchAll({ tenants: ['us'], subjectId: 'E20260000005', limit: 5 })).length, 2)
      t.match((await verifyAudit(store, signer)).faults, [{ id, problem: 'changed' }])
    }
  })

  t.test('do not verify once one is changed, copied or hidden from search', async (t) => {
    const [changed, copied, hidden] = [rows[10].id, rows[20].id, rows[30].id]
    const stored = String(await redis.get(key(`row:${changed}`)))
    await redis.set(key(`row:${changed}`), stored.replace('senior10', 'senior11'))
    await redis.copy(key(`row:${rows[0].id}`), key(`row:${copied}`), 'REPLACE')
    const entries = await redis.zrange(key('digests'), 0, '-1')
    await redis.zrem(key('digests'), String(entries.find((entry) => entry.includes(hidden))))
    t.match((await verifyAudit(store, signer)).faults, [
      { id: changed, problem: 'changed' },
      { id: copied, problem: 'changed' },
      { id: hidden, problem: 'removed' },
    ])
  })

  t.test('take their index entries with them when they are pruned', async (t) => {
    await store.prune('reads', { rows: 0, ms: Infinity }, (id) =>
      signMarker(signer, 'reads floor', { id, hash: '' }),
    )
    const left = await redis.zrange(key('digests'), 0, '-1')
    const isOfTamperedRow = (entry: string) => [rows[10], rows[20]].some(({ id }) => entry.includes(id))
    t.strictSame([left.filter((entry) => !isOfTamperedRow(entry)), await redis.zcard(key('rows'))], [[], 0])
  })
})
