// What the key-value store needs of memory and of each kind of Redis.
import { Cluster, Redis } from 'ioredis'
import t, { type Test } from 'tap'
import { readConfig, type RedisConfig } from '../../example/config.js'
import { sortableTime } from '../../plugins/core/audit-row.js'
import { decode, encode } from '../../plugins/store/format.js'
import { readRecords, startingWith, type KeyValueStore } from '../../plugins/store/key-value/key-value.js'
import { memoryKeyValue } from '../../plugins/store/key-value/memory.js'
import { redisKeyValue } from '../../plugins/store/key-value/redis.js'
import { transact } from '../../plugins/store/key-value/transaction.js'
import { eventually, times } from '../operations/scene.js'
import { freePort } from '../support/ports.js'
import { ask } from '../support/redis-nodes.js'
import { startTopology, type TopologyName } from '../support/redis-topologies.js'
import { redisSkip, startRedis } from '../support/redis.js'

/** A host's client with default options, but for a key prefix of its own. */
function clientFor(config: RedisConfig) {
  const options = { lazyConnect: true, keyPrefix: 'host:' }
  if ('cluster' in config) return new Cluster(config.cluster, options)
  return 'url' in config ? new Redis(config.url, options) : new Redis({ ...options, ...config })
}

async function connect(t: Test, config: RedisConfig): Promise<KeyValueStore> {
  const client = clientFor(config)
  client.on('error', () => {})
  t.teardown(() => client.disconnect())
  await client.connect()
  return redisKeyValue(client as any, 'suite:')
}

/** One with replicas loses a master first, so that the contract is tested on the server that took over. */
async function openRedis(t: Test, name: TopologyName): Promise<KeyValueStore> {
  const topology = await startTopology(name)
  t.teardown(topology.stop)
  const store = await connect(t, readConfig(topology.env).redis as RedisConfig)
  if (name === 'single') return store

  const ops = store.space('ops')
  await ops.commit({ put: [['a', 'before']] })
  await topology.kill()
  const read = await eventually('the store is back', () => ops.read(['a']).catch(() => undefined))
  t.strictSame(read, ['before'], 'the same client finds what was written before the failover')
  await topology.start()
  return store
}

const everything = { ...startingWith(''), limit: 100 }

for (const kind of ['memory', 'single', 'cluster', 'sentinel'] as const) {
  t.test(`the ${kind} store`, { skip: kind !== 'memory' && redisSkip }, async (t) => {
    const store = kind === 'memory' ? memoryKeyValue(Date.now) : await openRedis(t, kind)
    let spaces = 0
    // On a Cluster these spread over the masters.
    const fresh = () => store.space(`space-${spaces++}`)

    t.test('reads what was put, in the order asked for, until it is removed', async (t) => {
      const space = fresh()
      await space.commit({ put: Object.entries({ a: '1', 键: '值 🙂\n' }) })
      t.strictSame(await space.read(['键', 'missing', 'a']), ['值 🙂\n', undefined, '1'])
      await space.commit({ put: [['a', undefined]] })
      t.strictSame(await space.read(['a']), [undefined])
      t.strictSame(await space.read([]), [])
    })

    t.test('changes keys together whatever braces they hold', async (t) => {
      const space = fresh()
      await space.commit({ expect: [['{a}', undefined]], put: [['{b}', '1']], index: [['list', 'a']] })
      t.strictSame(await space.read(['{a}', '{b}']), [undefined, '1'])
    })

    t.test('keeps its spaces apart', async (t) => {
      const [one, other] = [fresh(), fresh()]
      await one.commit({ put: [['a', '1']], index: [['list', 'a']] })
      t.strictSame([await other.read(['a']), await other.range('list', everything)], [[undefined], []])
    })

    t.test('applies a change whole, and only if every expectation holds', async (t) => {
      const space = fresh()
      await space.commit({ put: [['a', '1']], index: [['list', 'old']] })
      const attempt = (expected: Record<string, string | undefined>) =>
        space.commit({
          expect: Object.entries(expected),
          put: Object.entries({ a: '2', b: '2' }),
          unindex: [['list', 'old']],
          index: [['list', 'new']],
        })
      const state = async () => [await space.read(['a', 'b']), await space.range('list', everything)]

      for (const wrong of [{ a: '0' }, { a: undefined }, { a: '1', b: '1' }])
        t.equal(await attempt(wrong), false)
      t.strictSame(await state(), [['1', undefined], ['old']])
      t.equal(await attempt({ a: '1', b: undefined }), true)
      t.strictSame(await state(), [['2', '2'], ['new']])
    })

    t.test('lets one of many rivals win', async (t) => {
      const space = fresh()
      const wins = await times(20, (rival) =>
        space.commit({ expect: [['lock', undefined]], put: [['lock', String(rival)]] }),
      )
      t.equal(wins.filter(Boolean).length, 1)
      t.strictSame(await space.read(['lock']), [String(wins.indexOf(true))])
    })

    t.test('forgets a key after its time to live, unless it was put again without one', async (t) => {
      const space = fresh()
      await space.commit({
        put: [
          ['kept', '1', 20],
          ['kept', '2'],
          ['brief', '1', 20.5],
        ],
      })
      await eventually('it is gone', async () => (await space.read(['brief']))[0] === undefined)
      t.strictSame(await space.read(['kept']), ['2'])
    })

    t.test('ranges over an index in byte order, between exclusive bounds', async (t) => {
      const space = fresh()
      await space.commit({
        index: ['b/2', 'a', 'b/10', 'B', 'b/', 'c', 'a', 'b/~'].map((each) => ['list', each]),
      })
      t.strictSame(await space.range('list', everything), ['B', 'a', 'b/', 'b/10', 'b/2', 'b/~', 'c'])
      const inB = { ...startingWith('b/'), limit: 2 }
      t.strictSame(await space.range('list', inB), ['b/10', 'b/2'])
      t.strictSame(await space.range('list', { ...inB, descending: true }), ['b/~', 'b/2'])
      t.equal(await space.count('list', inB), 3)
      const backwards = { after: 'c', before: 'a', limit: 9 }
      t.strictSame([await space.range('list', backwards), await space.count('list', backwards)], [[], 0])
    })

    t.test('indexes any text as a member, and thousands in one change', async (t) => {
      const space = fresh()
      const odd = ['"', '\\', '\u0000', '\n', '订单', '😀', '\ud83d']
      const members = [...odd, ...Array.from({ length: 10_000 }, (_, count) => `member ${count}`)]
      await space.commit({ index: members.map((each) => ['list', each]) })
      t.equal(await space.count('list', startingWith('member ')), 10_000)
      t.notOk((await space.has('list', odd)).includes(false))
      await space.commit({ unindex: members.map((each) => ['list', each]) })
      t.notOk((await space.has('list', odd)).includes(true))
    })

    t.test('keeps a member that one change both removes and adds', async (t) => {
      const space = fresh()
      await space.commit({
        index: [['list', 'a']],
        unindex: [
          ['list', 'a'],
          ['list', 'never there'],
        ],
      })
      t.strictSame(await space.has('list', ['b', 'a']), [false, true])
      t.strictSame(await space.has('list', []), [])
    })

    t.test('loses no update among concurrent transactions', async (t) => {
      const space = fresh()
      await times(40, () =>
        transact(space, async (tx) => tx.put('n', ((await tx.get<number>('n')) ?? 0) + 1)),
      )
      t.strictSame(await readRecords(space, ['n']), [40])
    })

    t.test('writes nothing of a transaction that throws', async (t) => {
      const space = fresh()
      const failing = transact(space, async (tx) => {
        tx.put('a', 1)
        throw new Error('No')
      })
      await t.rejects(failing, { message: 'No' })
      t.strictSame(await space.read(['a']), [undefined])
    })

    t.test('does not let a refusal stand that was reached on a torn picture', async (t) => {
      const space = fresh()
      const setBoth = (value: number) =>
        space.commit({
          put: [
            ['a', encode(value)],
            ['b', encode(value)],
          ],
        })
      await setBoth(1)
      const agreed = await transact(space, async (tx) => {
        const a = await tx.get('a')
        await setBoth(2)
        if (a !== (await tx.get('b'))) throw new Error('They differ')
        return a
      })
      t.equal(agreed, 2)
    })
  })
}

t.test('a record of another format is refused, not misread', async (t) => {
  t.strictSame(decode(encode({ a: 1 })), { a: 1 })
  t.throws(() => decode('{"format":2,"record":{}}'), /format 2; this release reads 1/)
})

t.test('times sort as text', async (t) => {
  const texts = [0, 9, 10, 16, 255.5, Date.now(), 2 ** 47].map(sortableTime)
  t.strictSame(texts.toSorted(), texts)
})

t.test(
  'on Redis Cluster, a space that fails does not take the others with it',
  { skip: redisSkip },
  async (t) => {
    const args = ['--cluster-enabled', 'yes', '--cluster-port', String(await freePort())]
    const server = await startRedis({ args })
    t.teardown(server.stop)
    await ask(server, 'cluster', 'addslotsrange', 0, 16_383)
    await ask(server, 'config', 'set', 'cluster-announce-ip', '127.0.0.1')
    await eventually('the cluster is up', async () =>
      (await ask(server, 'cluster', 'info')).includes('state:ok'),
    )
    const store = await connect(t, { cluster: [{ host: '127.0.0.1', port: server.port }] })

    await ask(server, 'acl', 'setuser', 'default', 'resetkeys', '~host:suite:{ops}:*')
    await t.rejects(store.space('audit-reads').read(['a']), { code: 'STORE_UNAVAILABLE' })
    t.equal(await store.space('ops').commit({ put: [['a', '1']] }), true)
  },
)

t.test(
  "with a host's default client, an outage is a refusal and not a wait",
  { skip: redisSkip },
  async (t) => {
    const server = await startRedis()
    t.teardown(server.stop)
    const store = await connect(t, { url: server.url })
    const space = store.space('ops')
    process.kill(server.pid, 'SIGSTOP')
    await t.rejects(space.read(['a']), { code: 'STORE_UNAVAILABLE' })
    await server.kill()
    await eventually('it is known to be down', () => !store.isUp())
    await t.rejects(space.commit({ put: [['a', '1']] }), { code: 'STORE_UNAVAILABLE' })

    await server.start()
    await eventually('it is back', () => store.isUp())
    t.strictSame(await space.read(['a']), [undefined], 'what was refused is not sent later')
  },
)
