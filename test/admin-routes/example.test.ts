// The admin UI and the tools, on one order.
import t from 'tap'
import {
  onEachStore,
  PAST_THE_LEASE,
  refund,
  REFUNDS,
  tryRefund,
  verdict,
  eventually,
  type Scene,
} from '../operations/scene.js'

const byHand = (scene: Scene, order_no: string, amount_cents = 10_00) =>
  scene.admin('senior', 'POST', `/orders/${order_no}/refund`, { amount_cents, reason: 'For Ann Lee' })

onEachStore(t, 'an admin route and a tool never write together', (t, scene) => {
  t.test('an unknown refund stops a refund by hand until it is settled, but no remark', async (t) => {
    const { order_no, id } = await scene.lose('drop-reply')
    const refused = await byHand(scene, order_no, 40_00)
    t.equal(refused.status, 409)
    t.match(refused.text, id)
    t.equal((await scene.admin('senior', 'POST', `/orders/${order_no}/remark`, { remark: 'Hm' })).status, 200)
    t.strictSame(await scene.paid(order_no), [40_00])

    t.equal(verdict(await scene.decide('supervisor', 'reconcile', id)), 'done')
    t.equal((await byHand(scene, order_no)).status, 200)
  })

  t.test('a refund by hand that is on its way stops an approval, a tool and a second refund', async (t) => {
    const { order_no, id, requester } = await scene.request()
    const held = scene.holdRefund()
    const first = byHand(scene, order_no)
    await held.arrived
    t.equal(verdict(await scene.decide('supervisor', 'approve', id)), 'SUBJECT_LOCKED')
    const { error } = await requester.call('order_refund', refund(order_no, '5.00'))
    t.equal(error.message, `A change to order ${order_no} from the admin UI has not finished yet.`)
    t.equal((await byHand(scene, order_no)).status, 409)

    held.release()
    t.equal((await first).status, 200)
    t.equal(verdict(await scene.decide('supervisor', 'approve', id)), 'REQUEST_CHANGED')
    t.strictSame(await scene.paid(order_no), [10_00])
  })

  t.test('after a lost reply, tools wait until the lock ends by itself, and the UI does not', async (t) => {
    const [order_no, senior] = [await scene.order(), await scene.senior()]
    scene.proxy.inject({ ...REFUNDS, fault: 'drop-request' })
    t.equal((await byHand(scene, order_no)).status, 503)
    t.equal((await byHand(scene, order_no)).status, 200)
    t.equal(await tryRefund(senior, order_no, '5.00'), 'SUBJECT_LOCKED')
    scene.advance(PAST_THE_LEASE)
    t.equal(await tryRefund(senior, order_no, '5.00'), 'done')
  })

  t.test('the lock of a request that never ends runs out', async (t) => {
    const [order_no, senior] = [await scene.order(), await scene.senior()]
    const held = scene.holdRefund()
    const stuck = byHand(scene, order_no)
    await held.arrived
    scene.advance(PAST_THE_LEASE)
    t.equal((await senior.call('order_refund', refund(order_no, '5.00'))).status, 'preview')
    held.release()
    await stuck
  })

  t.test("a backend's refusal frees the order at once, and both requests are in the audit", async (t) => {
    const order_no = await scene.order()
    t.equal((await byHand(scene, order_no, 99_999_00)).status, 422)
    t.equal((await byHand(scene, order_no)).status, 200)
    t.equal(await tryRefund(await scene.senior(), order_no, '90.00'), 'done', 'the 10.00 do not count twice')

    const rows = await eventually('both rows are stored', async () => {
      const found = await scene.audit({ subject: order_no, user_id: 'senior' })
      return found.length === 2 ? found : undefined
    })
    t.strictSame(rows.map(({ result }) => String(result)).sort(), ['ok', 'rejected'])
    const { phase, domain, resource, args } = rows.find(({ result }) => result === 'ok')
    t.strictSame(
      [phase, domain, resource, args],
      [
        'commit',
        'order',
        'POST /admin/api/orders/:order_no/refund',
        { amount_cents: 10_00, reason: '[not kept]' },
      ],
    )
  })

  t.test('neither a limit nor a switch stops the UI', async (t) => {
    await scene.control(t, { writes_enabled: false })
    t.equal((await byHand(scene, await scene.order(), 140_00)).status, 200)
  })

  t.test('shipping in bulk skips a locked order', async (t) => {
    const [locked, free] = [await scene.order({ status: 'paid' }), 'E20260920002']
    scene.proxy.inject({ ...REFUNDS, fault: 'drop-request' })
    t.equal(await tryRefund(await scene.senior(), locked, '5.00'), 'unknown')
    const { body } = await scene.admin('admin', 'POST', '/orders/batch-ship', { order_nos: [locked, free] })
    t.strictSame(body, { shipped: [free], skipped: [{ order_no: locked, reason: 'SUBJECT_LOCKED' }] })
  })
})
