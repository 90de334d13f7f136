import type { Test } from 'tap'
import { times } from '../../operations/scene.js'
import { HALF_A_PAIR, ODD_TEXTS, type OpenStore } from './samples.js'

const MINUTE = { ttlMs: 60_000 }

export function recordsContract(t: Test, open: OpenStore) {
  t.test('keeps a record under any key until it is removed', async (t) => {
    const { records } = (await open()).store
    for (const key of ODD_TEXTS) await records.put(key, [key, HALF_A_PAIR], { ...MINUTE, group: key })
    for (const key of ODD_TEXTS) {
      const value = [key, HALF_A_PAIR]
      t.strictSame([await records.get(key), await records.list(key)], [value, [{ key, value }]])
      await records.remove(key)
      t.strictSame([await records.get(key), await records.list(key)], [undefined, []])
    }
  })

  t.test('lists a group in the order of its keys, as the latest put left it', async (t) => {
    const { records } = (await open()).store
    for (const key of ['c', 'a', 'd', 'b']) await records.put(key, 1, { ...MINUTE, group: 'one' })
    await records.put('a', 2, { ...MINUTE, group: 'one' })
    await records.put('b', 2, { ...MINUTE, group: 'other' })
    await records.put('d', 2, MINUTE)
    t.strictSame(await records.list('one'), [
      { key: 'a', value: 2 },
      { key: 'c', value: 1 },
    ])
  })

  t.test('forgets a record when it expires, even if it was updated since', async (t) => {
    const { store, clock } = await open()
    const { records } = store
    await records.put('a', 1, { ...MINUTE, group: 'one' })
    clock.now += 59_999
    t.equal(await records.update('a', () => 2), 1)
    clock.now += 1
    const after = [await records.get('a'), await records.update('a', () => 3), await records.list('one')]
    t.strictSame(after, [undefined, undefined, []])
  })

  t.test('gives each of many concurrent updates another value, and keeps the group', async (t) => {
    const { records } = (await open()).store
    await records.put('a', { uses: 0 }, { ...MINUTE, group: 'one' })
    const before = await times(12, () =>
      records.update<{ uses: number }>('a', (value) => Object.assign(value, { uses: value.uses + 1 })),
    )
    t.strictSame(
      before.map((value) => Number(value?.uses)).sort((a, b) => a - b),
      [...Array(12).keys()],
    )
    t.strictSame(await records.list('one'), [{ key: 'a', value: { uses: 12 } }])
  })
}
