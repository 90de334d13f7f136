import type { Test } from 'tap'
import {
  totalOf,
  VERSIONS_KEPT,
  type LedgerEntry,
  type Level,
  type StoreTransaction,
} from '../../../plugins/store/operation-store.js'
import { times } from '../../operations/scene.js'
import { NOW, ODD_TEXTS, operation, type OpenStore } from './samples.js'

const ORDER = { subject: 'us/order/E1' }
const ANN = { tenant: 'us', userId: 'ann' }

const entry = (id: string, until?: number): LedgerEntry => ({
  id,
  tool: 'order_refund',
  status: 'done',
  since: NOW,
  charge: { amount: 40_00, currency: 'USD' },
  isApproved: false,
  ...(until && { until }),
})
const revision = (version: number) => ({ version, controls: {}, by: 'admin', at: NOW, note: ODD_TEXTS[0] })

/** Each thing that a transaction can read, and a change to it. */
const READS: Record<
  string,
  [read: (tx: StoreTransaction) => unknown, change: (tx: StoreTransaction) => unknown]
> = {
  'an operation': [(tx) => tx.operation('op_1'), (tx) => tx.save(operation(1))],
  'a ledger': [(tx) => tx.ledger(ORDER), (tx) => tx.post(ORDER, 'op_1', entry('op_1'))],
  "a user's writes": [(tx) => tx.recentWrites(ANN), (tx) => tx.addRecentWrite(ANN, NOW + 9)],
  'a recent call': [(tx) => tx.recentCall('digest'), (tx) => tx.addRecentCall('digest', 'op_1', NOW + 9)],
  'the controls': [(tx) => tx.controls('global'), (tx) => tx.saveControls('global', revision(1))],
}

export function transactionsContract(t: Test, open: OpenStore) {
  for (const [what, [read, change]] of Object.entries(READS)) {
    t.test(`runs a transaction again if ${what} changed after it was read`, async (t) => {
      const { operations } = (await open()).store
      const seen: unknown[] = []
      await operations.transaction(async (tx) => {
        if (seen.push(await read(tx)) === 1) await operations.transaction(async (rival) => change(rival))
        await tx.save(operation(`try${seen.length}`))
      })
      t.equal(seen.length, 2)
      t.notSame(seen[0], seen[1])
      t.strictSame(
        [await operations.get('op_try1'), await operations.get('op_try2')],
        [undefined, operation('try2')],
      )
    })
  }

  t.test('keeps every post that one transaction makes to a ledger', async (t) => {
    const { operations } = (await open()).store
    await operations.transaction((tx) =>
      Promise.all(['op_1', 'op_2'].map((id) => tx.post(ORDER, id, entry(id)))),
    )
    t.strictSame(await operations.transaction((tx) => tx.ledger(ORDER)), [entry('op_1'), entry('op_2')])
  })

  t.test('keeps a rolling total exactly, until each part ends', async (t) => {
    const { store, clock } = await open()
    const add = (name: string, amount: number, until: number) =>
      store.operations.transaction(async (tx) => tx.addToTotal(name, amount, until))
    const totals = () => store.operations.transaction((tx) => tx.totals(['us/USD', 'US/USD', 'none']))
    await add('us/USD', 2 ** 52 + 1, NOW + 1000)
    await add('us/USD', 30, NOW + 2000)
    await add('us/USD', -10, NOW + 2000)
    await add('us/USD', -99, NOW + 3000)
    await add('US/USD', 7, NOW + 1000)
    t.strictSame(await totals(), [2 ** 52 + 21, 7, 0])
    clock.now = NOW + 1000
    t.strictSame(await totals(), [20, 0, 0])
  })

  t.test('runs a transaction again only if a total has passed what it expects', async (t) => {
    const { operations } = (await open()).store
    const runsAfterRivalAdds = async (name: string, amount: number) => {
      let runs = 0
      await operations.transaction(async (tx) => {
        const [total = 0] = await tx.totals([name])
        if (++runs === 1)
          await operations.transaction(async (rival) => rival.addToTotal(name, amount, NOW + 9))
        tx.expectTotal(name, total + 10)
        tx.addToTotal(name, 100, NOW + 9)
      })
      return [runs, ...(await operations.transaction((tx) => tx.totals([name])))]
    }
    t.strictSame(await runsAfterRivalAdds('a', 10), [1, 110])
    t.strictSame(await runsAfterRivalAdds('b', 11), [2, 111])
  })

  t.test('lets exactly as many rivals into a total as there is room for', async (t) => {
    const { operations } = (await open()).store
    const wins = await times(20, () =>
      operations.transaction(async (tx) => {
        const [total = 0] = await tx.totals(['us/USD'])
        if (total > 6) return false
        tx.expectTotal('us/USD', 6)
        tx.addToTotal('us/USD', 1, NOW + 9)
        return true
      }),
    )
    t.equal(wins.filter(Boolean).length, 7)
  })

  t.test('lets exactly as many rivals in as there is room for', async (t) => {
    const { operations } = (await open()).store
    const wins = await times(20, (n) =>
      operations.transaction(async (tx) => {
        if ((await tx.ledger(ORDER)).length >= 3) return false
        await tx.post(ORDER, `op_${n}`, entry(`op_${n}`))
        return true
      }),
    )
    t.equal(wins.filter(Boolean).length, 3)
    t.equal((await operations.transaction((tx) => tx.ledger(ORDER))).length, 3)
  })

  t.test('never lets two commit that each changed what the other read', async (t) => {
    const { operations } = (await open()).store
    const unlessOther = (own: string, other: string) =>
      operations.transaction(async (tx) => {
        if (await tx.operation(`op_${other}`)) return 0
        await tx.save(operation(own))
        return 1
      })
    const winners = []
    for (let n = 0; n < 20; n++) {
      const [a, b] = await Promise.all([unlessOther(`a${n}`, `b${n}`), unlessOther(`b${n}`, `a${n}`)])
      winners.push(a + b)
    }
    t.strictSame(new Set(winners), new Set([1]))
  })

  t.test('does not show a transaction its own writes, and stores none if it throws', async (t) => {
    const { operations } = (await open()).store
    const failing = operations.transaction(async (tx) => {
      await Promise.all([tx.controls('global'), tx.ledger(ORDER), tx.save(operation(1))])
      t.equal(await tx.operation('op_1'), undefined)
      throw new Error('No')
    })
    await t.rejects(failing, { message: 'No' })
    t.equal(await operations.get('op_1'), undefined)
  })

  t.test('does not let a refusal stand that was reached on a torn picture', async (t) => {
    const { operations } = (await open()).store
    const outcome = await operations.transaction(async (tx) => {
      const first = await tx.operation('op_1')
      if (!first) await operations.transaction((rival) => times(2, (n) => rival.save(operation(n + 1))))
      if (!first && (await tx.operation('op_2'))) throw new Error('They were saved together')
      return 'whole'
    })
    t.equal(outcome, 'whole')
  })

  t.test('keeps a ledger in the order of its changes, without what has stopped counting', async (t) => {
    const { store, clock } = await open()
    const post = (id: string, posted?: LedgerEntry) =>
      store.operations.transaction((tx) => tx.post(ORDER, id, posted))
    const entries = () => store.operations.transaction((tx) => tx.ledger(ORDER))
    for (const id of ['op_b', 'op_c', 'op_a']) await post(id, entry(id))
    await post('op_b', entry('op_b', NOW + 10))
    await post('op_c')
    t.strictSame(await entries(), [entry('op_a'), entry('op_b', NOW + 10)])
    clock.now += 10
    t.strictSame(await entries(), [entry('op_a')])
    clock.now += 1e10
    await store.removeExpired?.()
    t.strictSame(await entries(), [entry('op_a')], 'an entry with no end stays')
  })

  t.test("adds up a user's finished writes by currency, each until it expires", async (t) => {
    const { store, clock } = await open()
    const ledger = { user: ANN, tool: 'order_refund' }
    const post = (posted: LedgerEntry) =>
      store.operations.transaction((tx) => tx.post(ledger, posted.id, posted))
    const running: LedgerEntry = { ...entry('op_running'), status: 'running' }
    await post(running)
    await post({ ...entry('op_yen', NOW + 99), charge: { amount: 7, currency: 'JPY' } })
    for (let n = 1; n <= 40; n++) await post(entry(`op_${n}`, NOW + n))
    clock.now += 11
    const entries = await store.operations.transaction((tx) => tx.ledger(ledger))
    const totalIn = (currency: string) =>
      totalOf(entries.filter(({ charge }) => charge?.currency === currency))
    t.strictSame([totalIn('USD'), totalIn('JPY')], [30 * 40_00, 7])
    t.strictSame(
      entries.find(({ id }) => id === running.id),
      running,
    )
    t.ok(entries.length < 12, 'the answer stays short')
  })

  t.test('counts the commits of each process, and none that failed', async (t) => {
    const { store } = await open()
    const { operations } = store
    t.strictSame(await operations.commitCounts('a'), { all: 0, own: 0 })
    await times(9, (n) => operations.transaction(async (tx) => tx.countCommit(n % 3 ? 'a' : 'b')))
    const failing = operations.transaction(async (tx) => {
      tx.countCommit('a')
      throw new Error('No')
    })
    await t.rejects(failing, { message: 'No' })
    await store.removeExpired?.()
    t.strictSame(await operations.commitCounts('a'), { all: 9, own: 6 })
    await operations.transaction(async (tx) => tx.countCommit('a', { isWitness: true }))
    t.strictSame(await operations.commitCounts('a'), { all: 9, own: 7 })
  })

  t.test('counts recent writes and calls until they expire', async (t) => {
    const { store, clock } = await open()
    for (const until of [NOW + 5000, NOW + 5000, NOW + 9000])
      await store.operations.transaction((tx) => tx.addRecentWrite(ANN, until))
    for (const id of ['op_1', 'op_2'])
      await store.operations.transaction(async (tx) => tx.addRecentCall('digest', id, NOW + 5000))
    const recent = (user = ANN) =>
      store.operations.transaction((tx) => Promise.all([tx.recentWrites(user), tx.recentCall('digest')]))
    t.strictSame(await recent(), [[NOW + 5000, NOW + 5000, NOW + 9000], 'op_2'])
    t.strictSame((await recent({ ...ANN, tenant: 'eu' }))[0], [])
    clock.now += 5000
    t.strictSame(await recent(), [[NOW + 9000], undefined])
  })

  t.test('keeps the latest versions of the controls, for each level', async (t) => {
    const { operations } = (await open()).store
    const revise = (level: Level, version: number) =>
      operations.transaction(async (tx) => tx.saveControls(level, revision(version)))
    const latest = VERSIONS_KEPT + 2
    for (let version = 1; version <= latest; version++) await revise('global', version)
    await revise({ tenant: 'global' }, 1)
    t.strictSame(await operations.controls(['global', { tenant: 'us' }, { tenant: 'global' }]), [
      revision(latest),
      undefined,
      revision(1),
    ])
    t.strictSame(await operations.controlsHistory('global', 2), [revision(latest), revision(latest - 1)])
    t.equal((await operations.controlsHistory('global', 1000)).length, VERSIONS_KEPT)
    t.strictSame(await operations.controlsHistory({ tenant: 'us' }, 2), [])
  })
}
