// Someone refunds by hand during the write, in a shop that keeps no key with a refund.
import t, { type Test } from 'tap'
import { usd } from '../domains/adapters.js'
import { CANCEL, openBookshop, refund } from './bookshop.js'

/** The write's reply lists `inReply`, and `listLate` adds refunds of the same moment. */
async function sendBeside(t: Test, inReply: object[], { limit = '100.00', isDated = true } = {}) {
  const bookshop = await openBookshop(t, {}, { limit })
  const { shop, approver } = bookshop
  let at: string | undefined
  shop.onWrite = () => {
    at = isDated ? new Date().toISOString() : undefined
    for (const each of inReply) shop.list({ amount_cents: 0, at, ...each })
    return shop.order()
  }
  const answer = await bookshop.send('order_refund', refund('40.00'))
  return {
    ...bookshop,
    answer,
    listLate: (...cents: number[]) => cents.forEach((amount_cents) => shop.list({ amount_cents, at })),
    resolve: (amount: string) =>
      approver.decide(answer.operation_id, 'resolve', {
        outcome: 'done',
        amount,
        note: 'Seen at the provider',
      }),
    reasonsFor: async (amount: string) =>
      String((await bookshop.staff.call('order_refund', refund(amount))).approval_reasons ?? ''),
  }
}
const of = (...cents: number[]) => cents.map((amount_cents) => ({ amount_cents }))

t.test('an answer that rests on a guess says so', async (t) => {
  for (const [cents, amounts] of [
    [[10_00], '10.00 USD'],
    [[10_00, 30_00], '10.00 USD, 30.00 USD'],
  ] as const) {
    const { answer } = await sendBeside(t, of(...cents))
    t.match(answer.message, `may include someone else's: ${amounts}.`)
  }
  t.equal((await sendBeside(t, of(10_00, 40_00))).answer.message, 'It is done.')
})

t.test("a larger refund does not hide the write's own from the limit", async (t) => {
  const { reasonsFor, listLate } = await sendBeside(t, of(55_00), { limit: '80.00' })
  t.match(await reasonsFor('20.00'), 'does not list a payment of 40.00 USD')
  listLate(40_00)
  t.equal(
    await reasonsFor('20.00'),
    'It brings the recent total on order A1 to 115.00 USD, over the limit of 80.00 USD.',
  )
})

t.test('a guess is given up when the write turns out to have made other refunds', async (t) => {
  for (const [cents, isDated] of [
    [[25_00, 15_00], true],
    [[40_00], false],
  ] as const) {
    const { answer, listLate, follow, spent } = await sendBeside(t, of(10_00), { isDated })
    listLate(...cents)
    t.has(await follow(answer), { status: 'done', result: { refunded: usd('40.00') } })
    t.equal(await spent(), '40.00')
  }
  const { answer, listLate, follow, resolve, spent, reasonsFor } = await sendBeside(t, of(10_00))
  listLate(35_00)
  t.match(await follow(answer), { status: 'accepted', message: 'may be from it: 10.00 USD, 35.00 USD' })
  await resolve('35.00')
  t.equal(await spent(), '35.00')
  t.match(await reasonsFor('51.00'), 'to 101.00 USD', 'the planned 40.00 and the other 10.00')
})

t.test('a later refund that fills the gap is no part of it', async (t) => {
  const { answer, shop, follow } = await sendBeside(t, of(10_00, 25_00))
  shop.list({ amount_cents: 5_00, at: new Date(Date.now() + 3_600_000).toISOString() })
  t.equal((await follow(answer)).status, 'accepted')
})

t.test("someone else's failed refund says nothing about the write", async (t) => {
  const failed = { amount_cents: 10_00, state: 'failed' }
  t.equal((await sendBeside(t, [failed])).answer.status, 'accepted')

  const { shop, send, spent } = await openBookshop(t, {}, { limit: '999.00' })
  shop.onWrite = (pay) => (
    shop.list(failed),
    (shop.fields.status = 'cancelled'),
    pay({ amount_cents: 90_00 })
  )
  t.has(await send('order_cancel', CANCEL), { status: 'done', result: { refunded: usd('90.00') } })
  t.equal(await spent(), '90.00')
})

t.test('the refunds that give the amount which a person names count once', async (t) => {
  const split = await sendBeside(t, of(10_00, 25_00, 15_00))
  await split.resolve('40.00')
  t.strictSame([await split.reasonsFor('50.00'), await split.spent()], ['', '40.00'])
  t.match(await split.reasonsFor('50.01'), 'to 100.01 USD')

  const guessed = await sendBeside(t, of(10_00), { isDated: false })
  guessed.listLate(45_00)
  await guessed.resolve('45.00')
  t.match(await guessed.reasonsFor('45.01'), 'to 100.01 USD')
})

t.test('a refund that the reply names is not given up for one of the expected amount', async (t) => {
  const { shop, send, follow, spent } = await openBookshop(t, {}, { limit: '999.00' })
  let at = ''
  shop.onWrite = () => {
    at = new Date().toISOString()
    shop.list({ amount_cents: 30_00, refund_id: 'own', at })
    return { ...shop.order(), refund_id: 'own' }
  }
  const answer = await send('order_refund', refund('40.00'))
  shop.list({ amount_cents: 40_00, at })
  t.has(await follow(answer), { status: 'done', result: { refunded: usd('30.00') } })
  t.equal(await spent(), '30.00')
})
