// A success is only a claim too.
import t from 'tap'
import Type from 'typebox'
import { defineDomain, defineInstantWrite, markAccepted, Money, Refusal } from '../../index.js'
import { createTestHost } from '../../testing/index.js'
import { usd } from '../domains/adapters.js'
import { openPlainShop, refund as payBack } from '../operations/plain-shop.js'
import { CARD, DESCRIPTION } from '../support/host.js'
import { CANCEL, DAY, openBookshop, refund } from './bookshop.js'

const lamp = { sku_id: 'A1', title: 'Lamp', quantity: 2, unit_price_cents: 45_00 }
const shipped = { status: 'shipped', items: [lamp], total_cents: 90_00, paid_cents: 90_00 }
const RETURN = { order_no: 'A1', items: [{ sku_id: 'A1', quantity: 1 }], reason: 'Dented' }

t.test('an earlier refund is never taken for this one', async (t) => {
  for (const ids of [{}, { refund_id: undefined }]) {
    const { shop, send, sendApproved } = await openBookshop(t, {}, { limit: '499.00' })
    shop.list({ ...ids, amount_cents: 80_00, state: 'failed' })
    shop.list({ ...ids, amount_cents: 70_00 })
    shop.onWrite = (pay) => pay(ids)
    t.has(await send('order_refund', refund('15.00')), { status: 'done', result: { refunded: usd('15.00') } })
    shop.onWrite = () => shop.order()
    t.equal((await send('order_refund', refund('80.00'))).status, 'accepted')
    t.equal((await sendApproved('order_refund', refund('70.00'))).status, 'accepted')
  }
})

t.test('a return reports what it paid, whatever the backend calls the refund', async (t) => {
  const { shop, send, spent } = await openBookshop(t, shipped)
  shop.onWrite = (pay) => pay({ reason: 'RMA-7' } as object)
  t.has(await send('order_return', RETURN), { status: 'done', result: { refunded: usd('45.00') } })
  t.equal(await spent(), '45.00')
})

t.test('another amount is said, reported, and counted if it is larger', async (t) => {
  for (const [cents, paid, room] of [
    [25_00, '25.00', '60.00'],
    [70_00, '70.00', '30.00'],
  ] as const) {
    const { shop, send, staff, stored, spent, api } = await openBookshop(t)
    shop.onWrite = (pay) => pay({ amount_cents: cents })
    const answer = await send('order_refund', refund('40.00'))
    t.has(answer, { status: 'done', result: { refunded: usd(paid) } })
    t.match(answer.message, `It differs from the preview: paid is ${paid} USD, not 40.00 USD.`)
    t.strictSame((await stored(answer)).amount, usd(paid))
    t.equal(await spent(), paid)
    t.match(await api('/reports/spend?format=csv'), `"A1","${paid}","USD","done"`)
    const isOverLimit = async (amount: string) =>
      /over the limit/.test((await staff.call('order_refund', refund(amount))).approval_reasons)
    t.strictSame([await isOverLimit(room), await isOverLimit(room.replace(/0$/, '1'))], [false, true])
  }
})

t.test('a refund by hand just before the write is not added to it, nor kept in its place', async (t) => {
  const byHand = { amount_cents: 16_00, at: new Date(Date.now() - 60_000).toISOString() }
  const now = () => new Date().toISOString()
  const beside = await openBookshop(t)
  beside.shop.onWrite = (pay) => (beside.shop.list(byHand), pay({ amount_cents: 39_00, at: now() }))
  t.has(await beside.send('order_refund', refund('40.00')), { result: { refunded: usd('39.00') } })

  const { shop, send, follow, spent } = await openBookshop(t)
  let at = ''
  shop.onWrite = () => ((at = now()), shop.list(byHand), shop.order())
  const answer = await send('order_refund', refund('40.00'))
  shop.list({ amount_cents: 40_00, at: new Date(Date.now() + 60_000).toISOString() })
  t.has(await follow(answer), { result: { refunded: usd('16.00') } }, 'a later one is not its own')
  shop.list({ amount_cents: 40_00, at })
  t.has(await follow(answer), { message: 'It is done.', result: { refunded: usd('40.00') } })
  t.equal(await spent(), '40.00')
})

t.test('two new refunds of other amounts are not added up, and a person says which is its own', async (t) => {
  const { shop, send, staff, approver, follow, stored, spent } = await openBookshop(t)
  shop.onWrite = (pay) => (shop.list({ amount_cents: 16_00 }), pay({ amount_cents: 39_00 }))
  const answer = await send('order_refund', refund('40.00'))
  t.equal(answer.status, 'accepted')
  t.match(answer.message, 'may be from it: 16.00 USD, 39.00 USD')
  t.equal((await follow(answer)).status, 'accepted')
  t.has(await staff.call('order_refund', refund('1.00')), { needs_approval: true })

  const resolution = { outcome: 'done', amount: '39.00', note: 'Seen at the provider' }
  await approver.rest('POST', `/ops-mcp-governance/operations/${answer.operation_id}/resolve`, resolution)
  t.has(await stored(answer), { status: 'done', amount: usd('39.00') })
  t.equal(await spent(), '39.00')
})

t.test("a refund by hand during a cancellation is not added to the cancellation's", async (t) => {
  const { shop, send, approver, stored, spent } = await openBookshop(
    t,
    { status: 'paid' },
    { limit: '999.00' },
  )
  shop.onWrite = (pay) => {
    shop.list({ amount_cents: 16_00 })
    shop.fields.status = 'cancelled'
    return pay({ amount_cents: 473_00 })
  }
  const answer = await send('order_cancel', CANCEL)
  t.equal(answer.status, 'accepted')
  t.match(answer.message, 'may be from it: 16.00 USD, 473.00 USD')

  const resolution = { outcome: 'done', amount: '473.00', note: 'Seen at the provider' }
  await approver.rest('POST', `/ops-mcp-governance/operations/${answer.operation_id}/resolve`, resolution)
  t.has(await stored(answer), { status: 'done', amount: usd('473.00') })
  t.equal(await spent(), '473.00')
})

t.test("a refused refund that is listed late is not taken for its repeat's", async (t) => {
  const { shop, send, sendApproved } = await openBookshop(t)
  shop.onWrite = () => Promise.reject(Refusal.rejected('DECLINED', 'The mail was not sent.'))
  await send('order_refund', refund('40.00'))
  shop.onWrite = (pay) => {
    shop.list({ amount_cents: 40_00, at: new Date(Date.now() - 5000).toISOString() })
    return pay({ amount_cents: 45_00, at: new Date().toISOString() })
  }
  t.has(await sendApproved('order_refund', refund('40.00')), { result: { refunded: usd('45.00') } })
})

t.test('a refund by hand between the preview and the write is not taken for it', async (t) => {
  const { shop, host, staff, follow } = await openBookshop(t)
  const { confirm } = await staff.preview('order_refund', refund('40.00'))
  const after = (seconds: number) => new Date(Date.now() + seconds * 1000).toISOString()
  host.advance(10)
  shop.onWrite = () => (shop.list({ amount_cents: 16_00, at: after(5) }), shop.order())
  const answer = await confirm()
  t.equal(answer.status, 'accepted')
  shop.list({ amount_cents: 40_00, at: after(10) })
  t.has(await follow(answer), { status: 'done', result: { refunded: usd('40.00') } })
})

t.test('a larger refund by hand during the write gives way to its own at the next look', async (t) => {
  const { shop, staff, send, spent } = await openBookshop(t)
  let at = ''
  shop.onWrite = () => ((at = new Date().toISOString()), shop.list({ amount_cents: 55_00, at }), shop.order())
  await send('order_refund', refund('40.00'))
  shop.list({ amount_cents: 40_00, at })
  await staff.call('order_get', { order_no: 'A1' })
  t.equal(await spent(), '40.00')
})

t.test('a cancel that refunds nothing says so, until its refund is listed', async (t) => {
  const { shop, send, staff, follow, spent } = await openBookshop(t, {}, { limit: '1000.00' })
  shop.onWrite = () => ((shop.fields.status = 'cancelled'), shop.order())
  const answer = await send('order_cancel', CANCEL)
  t.has(answer, { status: 'done', result: { refunded: usd('0.00') } })
  t.match(answer.message, 'paid is 0.00 USD, not 499.00 USD.')
  t.equal(await spent(), undefined)
  t.has(await staff.call('order_refund', refund('1.00')), { needs_approval: true })
  shop.list({ amount_cents: 499_00 })
  await staff.call('order_get', { order_no: 'A1' })
  t.equal(await spent(), '499.00')
  t.has(await follow(answer), { result: { refunded: usd('499.00') } })
  t.equal((await follow(answer)).message, 'It is done.')
})

t.test('what is queued is not left to refund, however long it waits, and is subtracted once', async (t) => {
  const { shop, send, sendApproved, staff, host, stored, spent } = await openBookshop(t, {
    paid_cents: 60_00,
  })
  const tooMuch = async (amount: string) =>
    (await staff.call('order_refund', refund(amount))).error?.code === 'MORE_THAN_AVAILABLE'
  shop.onWrite = () => shop.order()
  const first = await send('order_refund', refund('20.00'))
  t.has(await staff.call('order_refund', refund('1.00')), { needs_approval: true })
  const second = await sendApproved('order_refund', refund('20.00'))
  host.advance(3 * DAY)
  t.strictSame([await tooMuch('20.01'), await tooMuch('20.00')], [true, false])

  shop.list({ amount_cents: 20_00 })
  t.strictSame([await tooMuch('20.01'), await tooMuch('20.00')], [true, false])
  t.strictSame([(await stored(first)).status, (await stored(second)).status], ['done', 'accepted'])
  shop.list({ amount_cents: 20_00, state: 'pending' })
  t.strictSame([await tooMuch('20.01'), await tooMuch('20.00')], [true, false])
  t.equal(await spent(), '20.00')
})

t.test('a tool that cannot read the books also subtracts what was accepted', async (t) => {
  const money = (minor: number) => ({ minor, currency: 'USD' })
  const { staff } = await openPlainShop(t, {
    plan: (_order, { amount }: any) => ({
      subject: { type: 'order', id: 'A1' },
      spend: { money: money(amount * 100), available: money(60_00) },
      preview: { amount: money(amount * 100), already_refunded: money(0) },
    }),
    commit: async (call) => markAccepted(call),
  })
  await staff.write('pay_back', payBack('53.00'))
  t.equal((await staff.call('pay_back', payBack('8.00'))).error?.code, 'MORE_THAN_AVAILABLE')
})

t.test("a late payment of one write is not taken for another's", async (t) => {
  const { shop, send, sendApproved, follow } = await openBookshop(t)
  shop.onWrite = () => shop.order()
  const first = await send('order_refund', refund('80.00'))
  shop.onWrite = () => (shop.list({ amount_cents: 80_00 }), shop.order())
  t.equal((await sendApproved('order_refund', refund('30.00'))).status, 'accepted')
  t.has(await follow(first), { status: 'done', result: { refunded: usd('80.00') } })
})

t.test("a write that waits for days does not take another's payment for its own", async (t) => {
  const { shop, send, sendApproved, follow, host } = await openBookshop(t)
  shop.onWrite = () => shop.order()
  const queued = await send('order_refund', refund('20.00'))
  shop.onWrite = (pay) => pay()
  t.equal((await sendApproved('order_refund', refund('20.00'))).status, 'done')
  host.advance(3 * DAY)
  t.equal((await follow(queued)).status, 'accepted')
  shop.list({ amount_cents: 20_00 })
  t.equal((await follow(queued)).status, 'done')
})

t.test('a backend that gives only a total is read by how it grows', async (t) => {
  const { shop, send, sendApproved, follow } = await openBookshop(t, { refunded_cents: 5_00 })
  const grow = (cents: number) => ((shop.fields.refunded_cents += cents), shop.order())
  shop.onWrite = () => shop.order()
  const queued = await send('order_refund', refund('20.00'))
  shop.onWrite = () => grow(30_00)
  t.has(await sendApproved('order_refund', refund('30.00')), { result: { refunded: usd('30.00') } })
  t.equal((await follow(queued)).status, 'accepted')
  grow(20_00)
  t.has(await follow(queued), { status: 'done', result: { refunded: usd('20.00') } })
})

t.test('a refund in parts is followed until all of it is listed', async (t) => {
  for (const isKeyed of [true, false]) {
    const { shop, send, staff, follow, spent } = await openBookshop(t)
    shop.onWrite = (pay, key) => pay({ amount_cents: 20_00, key: isKeyed ? key : undefined })
    const answer = await send('order_refund', refund('50.00'))
    t.match(answer.message, 'may still pay')
    t.has(await staff.call('order_refund', refund('30.00')), { needs_approval: true })
    shop.list({ amount_cents: 30_00, key: isKeyed ? answer.operation_id : undefined })
    const { message } = await follow(answer)
    t.match(
      message,
      isKeyed ? /^It is done\.$/ : /^It is done\. .* someone else's: 20\.00 USD, 30\.00 USD\.$/,
    )
    t.equal(await spent(), '50.00')
  }
  const { shop, send } = await openBookshop(t)
  shop.onWrite = (pay) => (pay({ amount_cents: 20_00 }), { ...pay({ amount_cents: 30_00 }), refund_id: 'r0' })
  t.has(await send('order_refund', refund('50.00')), { result: { refunded: usd('50.00') } })
})

t.test('a refund is read afresh: it may settle at another amount, or fail after it was done', async (t) => {
  const { shop, send, follow, approver, spent } = await openBookshop(t)
  shop.onWrite = (pay) => pay({ state: 'pending' })
  const answer = await send('order_refund', refund('50.00'))
  Object.assign(shop.refunds[0], { state: 'settled', amount_cents: 90_00 })
  t.has(await follow(answer), { result: { refunded: usd('90.00') } })
  const [listed] = shop.refunds.splice(0)
  t.has(
    await approver.decide(answer.operation_id, 'reconcile'),
    { paid: usd('90.00') },
    'a cut list changes nothing',
  )
  shop.refunds.push({ ...listed, state: 'failed' })
  t.has(await approver.decide(answer.operation_id, 'reconcile'), { status: 'failed', result: undefined })
  t.equal(await spent(), undefined)
})

t.test("a refund by hand is not a queued write's, once a key shows that", async (t) => {
  const { shop, send, staff, follow, stored } = await openBookshop(t)
  shop.onWrite = () => shop.order()
  const guessed = await send('order_refund', refund('40.00'))
  shop.list({ amount_cents: 40_00 })
  t.equal((await follow(guessed)).status, 'done')
  shop.list({ amount_cents: 40_00, key: guessed.operation_id, state: 'failed' })
  await staff.call('order_refund', refund('1.00'))
  t.equal((await stored(guessed)).status, 'failed')

  const queued = await send('order_refund', refund('10.00'))
  shop.list({ amount_cents: 10_00 })
  t.equal((await follow(queued)).status, 'accepted')
})

t.test('refunds without ids are told apart by their dates, in whatever order they come', async (t) => {
  const { shop, send } = await openBookshop(t)
  shop.refunds.push({ amount_cents: 40_00, state: 'failed', at: '2020-01-01T00:00:00Z' })
  shop.onWrite = () => (
    shop.refunds.unshift({ amount_cents: 40_00, at: new Date().toISOString() }),
    shop.order()
  )
  t.equal((await send('order_refund', refund('40.00'))).status, 'done')
})

t.test(
  'what is left heeds a listed refund before the total does, and a cancel heeds a queued one',
  async (t) => {
    const lagging = await openBookshop(t, { paid_cents: 60_00, refunded_cents: 0 })
    await lagging.send('order_refund', refund('50.00'))
    t.equal((await lagging.staff.call('order_refund', refund('10.01'))).error.code, 'MORE_THAN_AVAILABLE')

    const { shop, send, staff } = await openBookshop(t, { paid_cents: 60_00 })
    shop.onWrite = () => shop.order()
    await send('order_refund', refund('50.00'))
    t.equal((await staff.call('order_cancel', CANCEL)).error.code, 'MORE_THAN_AVAILABLE')
  },
)

t.test('queued refunds that land together on a total are all settled', async (t) => {
  const { shop, sendApproved, staff, spent } = await openBookshop(t, { refunded_cents: 0 })
  shop.onWrite = () => shop.order()
  for (const amount of ['30.00', '20.00']) await sendApproved('order_refund', refund(amount))
  shop.fields.refunded_cents = 50_00
  t.has(await staff.call('order_refund', refund('10.00')), { needs_approval: false })
  t.equal(await spent(), '50.00')
})

t.test('after a lost reply, only the key proves a refund', async (t) => {
  const { shop, send, follow } = await openBookshop(t)
  shop.onWrite = () => Promise.reject(new Error('Timed out'))
  const lost = await send('order_refund', refund('40.00'))
  shop.list({ amount_cents: 40_00 })
  t.equal((await follow(lost)).status, 'unknown')
  shop.list({ amount_cents: 40_00, key: lost.operation_id })
  t.equal((await follow(lost)).status, 'done')
})

t.test('the report dates a payment by when it was made', async (t) => {
  const { send, host, approver, spent, api } = await openBookshop(t)
  const { operation_id } = await send('order_refund', refund('150.00'))
  host.advance(DAY / 2)
  await approver.decide(operation_id, 'approve')
  const between = new Date(Date.now() + (DAY / 4) * 1000).toISOString()
  t.strictSame([await spent(`?to=${between}`), await spent(`?from=${between}`)], [undefined, '150.00'])
  t.match(await api(`/reports/spend?from=${between}&format=csv`), operation_id)
})

t.test('a result that repeats an argument with another value differs, for any tool', async (t) => {
  const { staff, asPlatform } = await openPlainShop(t, {
    result: Type.Object({ amount: Money() }),
    report: () => ({ amount: { minor: 12_50, currency: 'USD' } }),
  })
  t.match((await staff.write('pay_back', payBack('40'))).message, 'paid is 12.50 USD, not 40.00 USD.')
  t.equal((await asPlatform('GET', '/reports/spend')).by_currency[0].amount, '12.50')
})

t.test('a reply that does not fit proves nothing', async (t) => {
  const { staff } = await openPlainShop(t, { commit: async () => ({ code: 500, msg: 'Failed' }) })
  t.equal((await staff.write('pay_back', payBack('40.00'))).status, 'unknown')
})

t.test('the same R1 call is a repeat only until another write on its subject', async (t) => {
  const sent: string[] = []
  const Assignment = Type.Object({ id: Type.String(), to: Type.String() })
  const tool = defineInstantWrite({
    name: 'thing_assign',
    scope: 'thing:assign',
    roles: ['staff'],
    description: DESCRIPTION,
    input: Assignment,
    result: Assignment,
    subject: ({ id }) => ({ type: 'thing', id }),
    commit: async (_call, args) => (sent.push(args.id + args.to), args),
    report: (args) => args,
  })
  const host = await createTestHost({
    register: (app) => app.register(defineDomain({ card: CARD, tools: () => [tool] })),
  })
  t.teardown(() => host.close())
  const [sam, kim] = ['sam', 'kim'].map((userId) => host.as({ userId, roles: ['staff'] }))
  const calls = [
    [sam, '1', 'A'],
    [kim, '2', 'B'],
    [sam, '1', 'A'],
    [kim, '1', 'B'],
    [sam, '1', 'A'],
    [sam, '1', 'A'],
  ] as const
  for (const [person, id, to] of calls) await person.call('thing_assign', { id, to })
  t.strictSame(sent, ['1A', '2B', '1B', '1A'])
})
