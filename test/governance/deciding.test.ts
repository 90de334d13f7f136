import assert from 'node:assert'
import t from 'tap'
import { suiteOf } from '../../plugins/mcp/decorator.js'
import { policyOf } from '../operations/plain-shop.js'
import { openManagedShop } from './managed-shop.js'

const policy = policyOf('100.00', { two_approvers_above: { USD: '200' } })

t.test('an approval that is meant as the first of two never sends anything', async (t) => {
  const { manager, ask, apiOf, shop } = await openManagedShop(t, { policy })
  const boss = apiOf({ userId: 'boss', roles: ['boss'] })
  const asFirst = (id: string, by: typeof boss) => by('POST', `/operations/${id}/approve`, { as_first: true })

  const id = await ask('ann', 'A1', '300.00')
  const answers = await Promise.all([asFirst(id, boss), asFirst(id, manager)])
  t.strictSame(answers.map(({ status, error }) => String(status ?? error.code)).sort(), [
    'NOT_FIRST_APPROVAL',
    'pending_approval',
  ])
  const needsOne = await ask('bob', 'A2', '150.00')
  t.equal((await asFirst(needsOne, boss)).error.code, 'NOT_FIRST_APPROVAL')
  t.strictSame(shop.refunds, [])

  await manager('POST', `/operations/${needsOne}/approve`, {})
  t.equal((await asFirst(needsOne, boss)).error.code, 'NOT_PENDING', 'nor is it taken as a resend')
})

t.test(
  'a first approval stops counting when the figures change, or its approver is switched off',
  async (t) => {
    const { manager, ask, apiOf, shop } = await openManagedShop(t, { policy })
    const id = await ask('ann', 'A1', '300.00')
    await apiOf({ userId: 'boss', roles: ['boss'] })('POST', `/operations/${id}/approve`, {
      note: 'Fine by me',
    })
    const first = async () => (await manager('GET', `/operations/${id}/present`)).first_approval
    t.strictSame(await first(), { by: 'boss', note: { untrusted: true, text: 'Fine by me' }, counts: true })

    shop.refunds.push(500)
    t.equal((await first()).counts, false)
    shop.refunds.pop()
    t.equal((await first()).counts, true)
    await manager('PATCH', '/controls', { disabled_users: ['boss'] })
    t.equal((await first()).counts, false)
  },
)

for (const [change, user] of Object.entries({
  banned: undefined,
  demoted: { roles: ['staff'], tenant: 'test' },
  moved: { roles: ['boss'], tenant: 'other' },
})) {
  t.test(`a first approval stops counting once the host has ${change} its approver`, async (t) => {
    const changed = new Map<string, typeof user>()
    const findUser = (id: string) =>
      changed.has(id) ? changed.get(id) : { roles: ['staff', 'boss'], tenant: 'test' }
    const { manager, ask, apiOf, shop } = await openManagedShop(t, { policy, findUser })
    const id = await ask('ann', 'A1', '300.00')
    const approveAs = (userId: string) =>
      apiOf({ userId, roles: ['boss'] })('POST', `/operations/${id}/approve`, {})
    await approveAs('bea')
    changed.set('bea', user)

    t.match(await manager('GET', `/operations/${id}/present`), {
      first_approval: { by: 'bea', counts: false },
      needs_another_approver: true,
    })
    t.match(await approveAs('cal'), { status: 'pending_approval', first_approver: 'cal' })
    t.equal((await approveAs('bea')).error.code, 'NOT_AN_APPROVER', 'from a session that is still open')
    const bea = apiOf({ userId: 'bea', roles: ['boss'] })
    const refusalOf = async (action: string, body = {}) =>
      (await bea('POST', `/operations/${id}/${action}`, body)).error?.code
    t.equal(await refusalOf('reject'), 'NOT_AN_APPROVER')
    t.equal(await refusalOf('reveal'), change === 'demoted' ? 'NOT_FOUND_OR_FORBIDDEN' : 'NOT_AN_APPROVER')
    t.strictSame(shop.refunds, [])
    t.match(await approveAs('dee'), { status: 'done', first_approver: 'cal', approver: 'dee' })
    t.equal(await refusalOf('resolve', { outcome: 'failed', note: 'Not paid' }), 'NOT_AN_APPROVER')
    t.strictSame(shop.refunds, [300_00])
  })
}

t.test("the first approver's note does not explain a later end", async (t) => {
  const { manager, ask, apiOf, host } = await openManagedShop(t, { policy })
  const ids = [await ask('ann', 'A1', '300.00'), await ask('ann', 'A2', '301.00')]
  for (const id of ids)
    await apiOf({ userId: 'boss', roles: ['boss'] })('POST', `/operations/${id}/approve`, {
      note: 'Fine by me',
    })
  await manager('POST', `/operations/${ids[0]}/reject`, {})
  host.advance(86_401)

  const ann = host.as({ userId: 'ann', roles: ['staff'] })
  const told = await Promise.all(ids.map((operation_id) => ann.call('operation_get', { operation_id })))
  t.strictSame(
    told.map(({ status, note }) => [status, note]),
    [
      ['rejected', undefined],
      ['expired', undefined],
    ],
  )
})

t.test(
  'every review is kept, and a flag is closed only by its author or by someone who saw it',
  async (t) => {
    const { manager, ask, apiOf } = await openManagedShop(t)
    const boss = apiOf({ userId: 'boss', roles: ['boss'] })
    const id = await ask('ann', 'A1', '10.00')
    async function standing(by: typeof boss, verdict: string, more = {}) {
      const { review } = await by('POST', `/operations/${id}/review`, { verdict, ...more })
      return `${review.verdict} ${review.by}`
    }

    t.equal(await standing(boss, 'flagged', { note: 'No photos' }), 'flagged boss')
    t.equal(await standing(manager, 'signed_off'), 'flagged boss')
    t.equal(await standing(manager, 'signed_off', { seen_reviews: 1 }), 'signed_off manager')
    t.equal(await standing(boss, 'flagged'), 'flagged boss')
    t.equal(await standing(manager, 'signed_off', { seen_reviews: 3 }), 'flagged boss')
    t.equal(await standing(boss, 'signed_off'), 'signed_off boss')
    t.match((await manager('GET', `/operations/${id}`)).reviews, {
      length: 6,
      0: { note: { text: 'No photos' } },
    })
  },
)

t.test('the single review that an earlier release stored is the first of the list', async (t) => {
  const { manager, ask, host } = await openManagedShop(t)
  const id = await ask('ann', 'A1', '10.00')
  const review = { verdict: 'flagged', by: 'boss', at: Date.now(), note: 'No photos' } as const
  await (suiteOf(host.app) ?? assert.fail()).operations.change(id, (stored, tx) =>
    tx.save({ ...stored, review }),
  )

  const flag = { verdict: 'flagged', by: 'boss', note: { text: 'No photos' } }
  t.match(await manager('GET', `/operations/${id}`), { review: flag, reviews: { length: 1, 0: flag } })
  t.match(await manager('POST', `/operations/${id}/review`, { verdict: 'signed_off' }), {
    review: flag,
    reviews: [flag, { verdict: 'signed_off', by: 'manager' }],
  })
})

t.test('a requester sees only their own operations on the subject, and an approver all', async (t) => {
  const { manager, ask, apiOf } = await openManagedShop(t)
  const done = await ask('bob', 'A1', '10.00')
  const waiting = await ask('bob', 'A1', '120.00')
  const own = await ask('ann', 'A1', '130.00')
  await ask('bob', 'A2', '140.00')
  async function related(by: typeof manager) {
    const lists = await by('GET', `/operations/${own}/related`)
    return [lists.waiting, lists.recent].map(({ items, total }) => [
      total,
      ...items.map((each: any) => each.operation_id),
    ])
  }
  t.strictSame(await related(manager), [
    [1, waiting],
    [1, done],
  ])
  t.strictSame(await related(apiOf({ userId: 'ann', roles: ['staff'] })), [[0], [0]])
})
