import t from 'tap'
import { send } from '../support/company.js'
import { DAY, onEachStore, pick, refund, REFUNDS, tally, times, tryRefund, verdict } from './scene.js'

onEachStore(t, 'approvals', (t, scene) => {
  const statusOf = async (id: string) => (await scene.operation(id)).status
  const approve = async (id: string, user = 'supervisor') => verdict(await scene.decide(user, 'approve', id))

  t.test('an approved request runs as the approver, naming the requester', async (t) => {
    const { requester, order_no, id, confirm } = await scene.request()
    t.strictSame(pick(await confirm(), 'status', 'replayed', 'approval_url'), {
      status: 'pending_approval',
      replayed: true,
      approval_url: `${scene.origin}/admin/mcp/operations/${id}`,
    })
    t.strictSame(await scene.paid(order_no), [])

    const { body } = await scene.decide('supervisor', 'approve', id, { note: 'Photos checked.' })
    t.strictSame(
      body.timeline.map(({ status, by }: any) => [status, by]),
      [
        ['preview', requester.name],
        ['pending_approval', requester.name],
        ['running', 'supervisor'],
        ['done', 'supervisor'],
      ],
    )
    t.strictSame(
      (await scene.effects(order_no)).map((each) => pick(each, 'amount_cents', 'by', 'on_behalf_of', 'key')),
      [{ amount_cents: 120_00, by: 'supervisor', on_behalf_of: requester.name, key: id }],
    )
    t.strictSame(pick(await requester.call('operation_get', { operation_id: id }), 'status', 'note'), {
      status: 'done',
      note: { untrusted: true, text: 'Photos checked.' },
    })
    t.equal(verdict(await confirm()), 'done')
  })

  t.test('a double click on approve pays once, as do two approvers at once', async (t) => {
    const { order_no, id } = await scene.request()
    const clicks = await times(8, (click) => scene.decide(click % 2 ? 'admin' : 'supervisor', 'approve', id))
    t.strictSame(
      tally(clicks.map(({ status, body }) => `${status} ${body.replayed ? 'replayed' : body.status}`)),
      {
        '200 done': 1,
        '200 replayed': 7,
      },
    )
    t.equal(await approve(id), 'done')
    t.equal(scene.proxy.requests.filter(({ method }) => method === 'POST').length, 1)
    t.strictSame(await scene.paid(order_no), [120_00])
  })

  t.test('of an approval, a rejection and a withdrawal at once, one holds', async (t) => {
    const { requester, order_no, id } = await scene.request()
    const answers = await Promise.all([
      scene.decide('supervisor', 'approve', id),
      scene.decide('admin', 'reject', id),
      requester.call('operation_withdraw', { operation_id: id }),
    ])
    const status = await statusOf(id)
    t.strictSame(tally(answers.map(verdict)), { [status]: 1, NOT_PENDING: 2 })
    t.strictSame(await scene.paid(order_no), status === 'done' ? [120_00] : [])
  })

  t.test('nobody decides their own request, whatever their role', async (t) => {
    const [admin, order_no] = [await scene.agent('admin'), await scene.order()]
    const { operation_id: id } = await admin.write('order_refund', refund(order_no, '120.00'))
    const { status, body } = await scene.decide('admin', 'approve', id)
    t.strictSame([status, body.error.code], [403, 'OWN_REQUEST'])
    t.strictSame(pick(await scene.operation(id), 'status', 'may_decide'), {
      status: 'pending_approval',
      may_decide: false,
    })
    t.equal(await approve(id, 'admin2'), 'done')
  })

  t.test('it takes an approver of this tool, in this tenant, who may make the write', async (t) => {
    const { order_no, id } = await scene.request()
    for (const action of ['approve', 'reject']) {
      const by = async (user: string) => verdict(await scene.decide(user, action, id))
      t.equal(await by('senior2'), 'NOT_AN_APPROVER')
      t.equal(await by('merch_lead'), 'NOT_AN_APPROVER')
      t.equal(await by('supervisor_eu'), 'NOT_FOUND_OR_FORBIDDEN')
    }
    const readOnly = await scene.token('supervisor', { audience: 'admin', scope: 'order:read' })
    const url = `${scene.origin}/admin/api/mcp/operations/${id}/approve`
    t.equal(verdict(await send(url, readOnly, 'POST', {})), 'NOT_AN_APPROVER')
    t.strictSame([await statusOf(id), await scene.paid(order_no)], ['pending_approval', []])
  })

  t.test('another tenant has approvers of its own', async (t) => {
    const senior = await scene.agent('senior_eu')
    const { operation_id: id } = await senior.write('order_refund', refund('E20269999999', '120.00'))
    t.equal(await approve(id, 'admin'), 'NOT_FOUND_OR_FORBIDDEN')
    t.equal(await approve(id, 'supervisor_eu'), 'done')
  })

  t.test('a preview that was never confirmed cannot be approved', async (t) => {
    const preview = await (await scene.senior()).preview('order_refund', refund(await scene.order(), '120'))
    t.equal(await approve(preview.operation_id), 'NOT_PENDING')
  })

  t.test('a rejection is final, reaches the requester with its note, and frees the limit', async (t) => {
    const { requester, order_no, id, confirm } = await scene.request()
    const note = 'No. Ring 13812341234 first.'
    t.equal(verdict(await scene.decide('supervisor', 'reject', id, { note })), 'rejected')
    t.equal((await scene.decide('supervisor', 'reject', id)).body.replayed, true)
    t.equal(await approve(id), 'NOT_PENDING')
    t.strictSame(pick(await confirm(), 'status', 'note'), {
      status: 'rejected',
      note: { untrusted: true, text: 'No. Ring 138****1234 first.' },
    })
    const { approval_reasons } = await requester.preview('order_refund', refund(order_no, '100.00'))
    t.strictSame(approval_reasons, [`An earlier request on order ${order_no} was rejected (${id}).`])
    t.strictSame(await scene.paid(order_no), [])
  })

  t.test('a withdrawn request cannot be approved, and a finished one cannot be withdrawn', async (t) => {
    const { requester, order_no, id } = await scene.request()
    const withdraw = (operation_id: string) => requester.call('operation_withdraw', { operation_id })
    t.equal(verdict(await withdraw(id)), 'withdrawn')
    t.strictSame(pick(await withdraw(id), 'status', 'replayed'), { status: 'withdrawn', replayed: true })
    t.equal(await approve(id), 'NOT_PENDING')
    const done = await requester.write('order_refund', refund(order_no, '1.00'))
    t.equal(verdict(await withdraw(done.operation_id)), 'NOT_PENDING')
  })

  t.test('a request expires after a day, and then holds nothing', async (t) => {
    const { requester, order_no, id, confirm } = await scene.request()
    scene.advance(DAY - 60)
    t.equal(await statusOf(id), 'pending_approval')
    scene.advance(60)
    t.equal(await approve(id), 'NOT_PENDING')
    t.equal(verdict(await confirm()), 'expired')
    t.equal(await tryRefund(requester, order_no, '100.00'), 'done')
  })

  t.test('a remark in between does not make a request stale', async (t) => {
    const { requester, order_no, id } = await scene.request()
    await requester.call('order_add_remark', { order_no, remark: 'Waiting for approval.' })
    t.equal(
      (await scene.governance('supervisor', 'GET', `/operations/${id}/present`)).body.is_unchanged,
      true,
    )
    t.equal(await approve(id), 'done')
  })

  t.test('a request for all that is left is not held up by its own reservation', async (t) => {
    const request = await (await scene.senior()).write('order_refund', refund('E20260920003', '489.00'))
    t.equal(await approve(request.operation_id), 'done')
  })

  t.test('a refund goes stale when the money is no longer there, and the approver is warned', async (t) => {
    const order_no = 'E20260920004'
    const { operation_id: id } = await (await scene.senior()).write('order_refund', refund(order_no, '400'))
    await scene.admin('senior', 'POST', `/orders/${order_no}/refund`, { amount_cents: 200_00, reason: 'UI' })
    const { body } = await scene.governance('supervisor', 'GET', `/operations/${id}/present`)
    t.strictSame(pick(body, 'is_unchanged', 'problem'), {
      is_unchanged: false,
      problem: '400.00 USD is more than the 289.00 USD that is left.',
    })
    t.equal(await approve(id), 'REQUEST_STALE')
    t.strictSame([await statusOf(id), await scene.paid(order_no)], ['stale', [200_00]])
  })

  t.test('a price request goes stale when the price has moved', async (t) => {
    const [merchandiser, sku_id] = [await scene.agent('merchandiser'), await scene.sku()]
    const args = { sku_id, new_price: '80.00', reason: 'Sale' }
    const { operation_id: id } = await merchandiser.write('product_update_price', args)
    await scene.admin('merchandiser', 'PUT', `/skus/${sku_id}/price`, { price_cents: 200_00 })
    const { body } = await scene.governance('merch_lead', 'GET', `/operations/${id}/present`)
    t.strictSame([body.is_unchanged, body.preview.old_price.amount], [false, '200.00'])
    t.equal(await approve(id, 'merch_lead'), 'REQUEST_STALE')
    t.strictSame(
      (await scene.effects(sku_id)).map(({ to_cents }) => to_cents),
      [200_00],
    )
  })

  t.test('a request stays pending while the backend cannot be read', async (t) => {
    const { id } = await scene.request()
    scene.proxy.inject({ method: 'GET', times: 2, fault: { status: 503 } })
    t.equal(await approve(id), 'BACKEND_UNAVAILABLE')
    t.equal(await approve(id), 'done')
  })

  t.test('a request stays pending while its order is locked', async (t) => {
    const [senior, order_no] = [await scene.senior(), 'E20260920005']
    const { operation_id: first } = await senior.write('order_refund', refund(order_no, '110.00'))
    const { operation_id: second } = await senior.write('order_refund', refund(order_no, '120.00'))
    scene.proxy.inject({ ...REFUNDS, fault: 'drop-reply' })
    t.equal(await approve(first), 'unknown')
    t.strictSame([await approve(second), await statusOf(second)], ['SUBJECT_LOCKED', 'pending_approval'])
    await scene.decide('supervisor', 'reconcile', first)
    const { error } = (await scene.decide('supervisor', 'approve', second)).body
    t.equal(error.code, 'REQUEST_CHANGED', 'the first refund has moved the figures')
    t.equal(verdict(await scene.decide('supervisor', 'approve', second, { seen: error.seen })), 'done')
    t.strictSame(await scene.paid(order_no), [110_00, 120_00])
  })

  t.test('with writes off nothing is approved, while rejecting and withdrawing work', async (t) => {
    const [held, rejected, withdrawn] = [await scene.request(), await scene.request(), await scene.request()]
    await t.test('while they are off', async (t) => {
      await scene.control(t, { writes_enabled: false })
      t.equal(await approve(held.id), 'WRITES_DISABLED')
      t.equal(verdict(await scene.decide('supervisor', 'reject', rejected.id)), 'rejected')
      const answer = await withdrawn.requester.call('operation_withdraw', { operation_id: withdrawn.id })
      t.equal(verdict(answer), 'withdrawn')
    })
    t.equal(await approve(held.id), 'done')
  })

  t.test('the request of a user who has been switched off cannot be approved', async (t) => {
    const { requester, id } = await scene.request()
    await scene.control(t, { disabled_users: [requester.name] })
    t.strictSame([await approve(id), await statusOf(id)], ['USER_DISABLED', 'pending_approval'])
  })
})
