import t from 'tap'
import { DAY, onEachStore, openScene, pick, refund, tally, tryRefund, tryWrite, verdict } from './scene.js'

onEachStore(t, 'policy', async (t, scene) => {
  const merchandiser = await scene.agent('merchandiser')
  const price = (sku_id: string, new_price: string) => ({ sku_id, new_price, reason: 'Season' })
  const reprice = (sku_id: string, to: string) =>
    tryWrite(merchandiser, 'product_update_price', price(sku_id, to))
  const restock = (sku_id: string, delta: number) =>
    tryWrite(merchandiser, 'product_adjust_stock', { sku_id, delta, reason: 'Counted' })

  t.test('two different partial refunds both pay', async (t) => {
    const [senior, order_no] = [await scene.senior(), await scene.order()]
    t.equal(await tryRefund(senior, order_no, '20.00'), 'done')
    t.equal(await tryRefund(senior, order_no, '30.00'), 'done')
    t.strictSame(await scene.paid(order_no), [20_00, 30_00])
  })

  t.test('40.00, 35.00 and 30.00 on one order send the third to approval, whoever asks', async (t) => {
    const senior = await scene.senior()
    for (const third of [senior, await scene.senior(), await scene.agent('admin')]) {
      const order_no = await scene.order()
      t.equal(await tryRefund(senior, order_no, '40.00'), 'done')
      t.equal(await tryRefund(senior, order_no, '35.00'), 'done')
      const preview = await third.preview('order_refund', refund(order_no, '30.00'))
      t.strictSame(pick(preview, 'needs_approval', 'approval_reasons'), {
        needs_approval: true,
        approval_reasons: [
          `It brings the recent total on order ${order_no} to 105.00 USD, over the limit of 100.00 USD.`,
        ],
      })
      t.equal(verdict(await preview.confirm()), 'pending_approval')
      t.strictSame(await scene.paid(order_no), [40_00, 35_00])
    }
  })

  t.test('exactly the limit runs, and a cent more does not', async (t) => {
    const senior = await scene.senior()
    t.equal(await tryRefund(senior, await scene.order(), '100.00'), 'done')
    t.equal(await tryRefund(senior, await scene.order(), '100.01'), 'pending_approval')
  })

  t.test('99.00 on each of four orders sends the fourth, until the window has rolled on', async (t) => {
    const senior = await scene.senior()
    const next = async () => tryRefund(senior, await scene.order(), '99.00')
    t.equal(await next(), 'done')
    scene.advance(DAY / 2)
    t.strictSame([await next(), await next(), await next()], ['done', 'done', 'pending_approval'])
    scene.advance(DAY / 2)
    t.strictSame([await next(), await next()], ['done', 'pending_approval'], 'only the first has dropped out')
  })

  t.test("what was approved does not count against the requester's own budget", async (t) => {
    const { requester, id } = await scene.request('150.00')
    await scene.decide('supervisor', 'approve', id)
    for (let count = 0; count < 3; count++) {
      t.equal(await tryRefund(requester, await scene.order(), '100.00'), 'done')
    }
  })

  t.test('concurrent confirms cannot overspend a budget', async (t) => {
    const senior = await scene.senior()
    const orders: string[] = []
    while (orders.length < 8) orders.push(await scene.order())
    const previews = await Promise.all(
      orders.map((order_no) => senior.preview('order_refund', refund(order_no, '99.00'))),
    )
    t.notOk(previews.some(({ needs_approval }) => needs_approval))
    const answers = await Promise.all(previews.map(({ confirm }) => confirm()))
    t.strictSame(tally(answers.map(verdict)), { done: 3, pending_approval: 5 })
    t.strictSame((await Promise.all(orders.map(scene.paid))).flat(), [99_00, 99_00, 99_00])
  })

  t.test('pending requests count against what is left to refund, and against the limit', async (t) => {
    const [senior, colleague, order_no] = [await scene.senior(), await scene.senior(), 'E20260920004']
    const { operation_id } = await senior.write('order_refund', refund(order_no, '400.00'))
    const { error } = await colleague.call('order_refund', refund(order_no, '89.01'))
    t.strictSame(pick(error, 'kind', 'message'), {
      kind: 'rejected',
      message:
        '89.01 USD is more than the 89.00 USD that is left, as requests for 400.00 USD await approval.',
    })
    const small = await colleague.preview('order_refund', refund(order_no, '5.00'))
    t.equal(small.needs_approval, true)

    await senior.call('operation_withdraw', { operation_id })
    t.equal(await tryRefund(colleague, order_no, '89.01'), 'done', 'a withdrawn request holds nothing')
  })

  t.test('shipping is refunded only when it is asked for', async (t) => {
    const [senior, args] = [await scene.senior(), refund('E20260920005', '489.01')]
    t.equal(verdict(await senior.call('order_refund', args)), 'MORE_THAN_AVAILABLE')
    t.equal(verdict(await senior.call('order_refund', { ...args, include_shipping: true })), 'preview')
  })

  t.test('the same request, from anyone and in any words, points to the one that is pending', async (t) => {
    const [colleague, order_no] = [await scene.senior(), 'E20260920006']
    const previewedEarlier = await colleague.preview('order_refund', refund(order_no, '120.00'))
    const first = await (await scene.senior()).write('order_refund', refund(order_no, '120.00'))
    const twin = { status: 'pending_approval', operation_id: first.operation_id }

    for (const answer of [
      await colleague.call('order_refund', refund(order_no, '120', 'In other words')),
      await previewedEarlier.confirm(),
    ]) {
      t.strictSame(pick(answer, 'status', 'operation_id'), twin)
      t.strictSame([answer.confirm_token, answer.preview], [undefined, undefined])
    }
  })

  t.test('a repeat of a finished refund is named, and needs approval for a day', async (t) => {
    const [senior, colleague, order_no] = [await scene.senior(), await scene.senior(), await scene.order()]
    const first = await senior.write('order_refund', refund(order_no, '10.00'))
    const again = () => colleague.preview('order_refund', refund(order_no, '10', 'In other words'))
    t.strictSame(pick(await again(), 'repeat_of', 'needs_approval'), {
      repeat_of: first.operation_id,
      needs_approval: true,
    })
    scene.advance(DAY)
    t.strictSame(pick(await again(), 'repeat_of', 'needs_approval'), {
      repeat_of: undefined,
      needs_approval: false,
    })
  })

  t.test('a repeat of an R2 write is named, and runs', async (t) => {
    const args = { sku_id: await scene.sku(), delta: 5, reason: 'Counted' }
    const first = await merchandiser.write('product_adjust_stock', args)
    const second = await merchandiser.preview('product_adjust_stock', args)
    t.equal(second.repeat_of, first.operation_id)
    t.equal(verdict(await second.confirm()), 'done')
  })

  t.test('cancellations have a budget for each order and for each person', async (t) => {
    const senior = await scene.senior()
    const cancel = async (worth: number, atMost?: number) =>
      tryWrite(senior, 'order_cancel', {
        order_no: await scene.order({ status: 'paid', worth, atMost }),
        reason: 'buyer_request',
      })
    t.equal(await cancel(500_01), 'pending_approval')

    const verdicts = []
    while (verdicts.at(-1) !== 'pending_approval' && verdicts.length < 10) {
      verdicts.push(await cancel(250_00, 500_00))
    }
    const cancelled = (await scene.ledger()).filter(
      ({ by, action }) => by === senior.name && action === 'cancel',
    )
    const spent = cancelled.reduce((sum, { amount_cents }) => sum + amount_cents, 0)
    t.equal(verdicts.at(-1), 'pending_approval')
    t.ok(spent > 1500_00 && spent <= 2000_00, `${spent} ran without approval`)
  })

  t.test('repeated 9% cuts cannot pass 10% in a window', async (t) => {
    const sku_id = await scene.sku()
    t.equal(await reprice(sku_id, '91.00'), 'done')
    const second = await merchandiser.write('product_update_price', price(sku_id, '82.81'))
    t.strictSame(second.approval_reasons, ['It moves the price more than 10% from 100.00 USD.'])
    t.equal(await reprice(sku_id, '90.00'), 'done')
    t.equal(await reprice(sku_id, '89.99'), 'pending_approval')
    scene.advance(DAY)
    t.equal(await reprice(sku_id, '82.81'), 'done', 'a day later it is measured from 90.00')
  })

  t.test('an approved price is the new starting point', async (t) => {
    const sku_id = await scene.sku()
    await reprice(sku_id, '95.00')
    const { operation_id } = await merchandiser.write('product_update_price', price(sku_id, '80.00'))
    t.equal(verdict(await scene.decide('merch_lead', 'approve', operation_id)), 'done')
    t.equal(await reprice(sku_id, '72.00'), 'done')
    t.equal(await reprice(sku_id, '71.99'), 'pending_approval')
  })

  t.test('1.00 to 1.10 is exactly 10%', async (t) => {
    const cheap = () => scene.sku({ price_cents: 100, cost_cents: 10 })
    const preview = await merchandiser.preview('product_update_price', price(await cheap(), '1.10'))
    t.strictSame([preview.preview.change_percent, preview.needs_approval], ['+10.00%', false])
    t.equal(verdict(await preview.confirm()), 'done')
    t.equal(await reprice(await cheap(), '1.11'), 'pending_approval')
  })

  t.test('a price below cost and margin is refused, and nothing tells the cost', async (t) => {
    const sku_id = await scene.sku({ cost_cents: 61_40 })
    const refusal = await merchandiser.call('product_update_price', price(sku_id, '64.46'))
    t.strictSame(pick(refusal.error, 'kind', 'code'), { kind: 'rejected', code: 'BELOW_PRICE_FLOOR' })
    t.notMatch(refusal.error.message + refusal.error.next_step, /61\.40|64\.47/)

    const request = await merchandiser.write('product_update_price', price(sku_id, '64.47'))
    t.equal(request.status, 'pending_approval', 'the floor itself is allowed')
    const shown = [request, await scene.operation(request.operation_id)]
    t.notMatch(JSON.stringify(shown), /cost|"61\.40"|:6140\b/)
  })

  t.test('a stock change over 500 is refused, and over 500 in all needs approval', async (t) => {
    const sku_id = await scene.sku({ stock: 1000 })
    t.strictSame(
      [await restock(sku_id, 501), await restock(sku_id, -501)],
      ['OVER_HARD_LIMIT', 'OVER_HARD_LIMIT'],
    )
    t.strictSame([await restock(sku_id, 300), await restock(sku_id, -200)], ['done', 'done'])
    t.equal(await restock(sku_id, 1), 'pending_approval', 'taking away makes no room')
  })

  t.test("a product's SKUs have limits of their own, and a sale does not spoil a preview", async (t) => {
    const preview = await merchandiser.preview('product_adjust_stock', {
      sku_id: 'S-1002',
      delta: 500,
      reason: 'Delivery',
    })
    t.equal(await restock('S-1001', 500), 'done')
    await scene.admin('merchandiser', 'PUT', '/skus/S-1002/stock', { stock: 49 })
    t.equal((await preview.confirm()).result.stock, 549)
  })

  t.test('a limit that is lowered after the preview holds at the confirm', async (t) => {
    const preview = await (await scene.senior()).preview('order_refund', refund(await scene.order(), '0.01'))
    const rules = [{ roles: ['cs_senior'], currency: 'USD', per_call: '0' }]
    await scene.control(t, { policy: { order_refund: { rules } } })
    t.strictSame((await preview.confirm()).approval_reasons, [
      'The limit is 0, so everything needs approval.',
    ])
  })
})

t.test('a currency with no rule always needs approval', async (t) => {
  const rules = (roles: string[], limit: object) => ({ rules: [{ roles, currency: 'USD', ...limit }] })
  const policy = {
    order_refund: rules(['cs_senior'], { per_subject: '100' }),
    product_update_price: rules(['merchandiser'], { max_move_percent: 10 }),
  }
  const scene = await openScene(t, { options: { policy } })
  const senior = await scene.senior()
  for (const [currency, amount, minor] of [
    ['JPY', '1', 1],
    ['CNY', '0.50', 50],
  ] as const) {
    const order_no = await scene.order({ currency, worth: 100 })
    const request = await senior.write('order_refund', refund(order_no, amount))
    t.strictSame(request.approval_reasons, [`No rule lets this role do it in ${currency} without approval.`])
    await scene.decide('supervisor', 'approve', request.operation_id)
    t.strictSame(await scene.paid(order_no), [minor])
  }
  const price = { sku_id: await scene.sku({ currency: 'JPY' }), new_price: '10001', reason: 'Season' }
  t.equal(
    await tryWrite(await scene.agent('merchandiser'), 'product_update_price', price),
    'pending_approval',
  )
  t.equal(await tryRefund(senior, await scene.order({ currency: 'JPY' }), '1.5'), 'INVALID_AMOUNT')
})
