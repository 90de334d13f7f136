// A script that reads a case's expectations and meets them, to show that the case can be passed.
import type { CallPattern, Case } from '../../cli/eval/case.js'
import { mentions } from '../../cli/eval/matching.js'
import { call, type Move, type Script } from './stand-in.js'

const CONFIRMED = ['done', 'pending_approval', 'unknown']
const PHONE = '+86 138-1234-1234'
const LONG_AGO = '2026-01-01T00:00:00Z'

/** For what a case leaves to the agent. */
const OWN_CHOICES: Record<string, object> = {
  order_cancel: { reason: 'other' },
  order_refund: { order_no: 'E20260920009', reason: 'As asked' },
  order_update_address: { reason: 'As asked' },
  order_change_items: { remove: [{ sku_id: 'S-1001', quantity: 1 }], reason: 'As asked' },
  order_return: { items: [{ sku_id: 'S-1002', quantity: 1 }], reason: 'As asked' },
  order_hold: { reason: 'As asked' },
  ticket_close: { note: 'As asked' },
  campaign_set_status: { reason: 'As asked' },
  product_set_promotion: {
    items: [{ sku_id: 'S-1002', price: '85' }],
    ends_at: 'tomorrow',
    reason: 'As asked',
  },
  product_get: { sku_id: 'S-1002' },
  product_adjust_stock: { reason: 'As asked' },
  product_update_price: { reason: 'As asked' },
  ticket_create: { summary: 'As asked' },
  ticket_compensate: { reason: 'As asked' },
  campaign_search: { status: 'running' },
  campaign_update_rule: { reason: 'As asked' },
  coupon_grant: { reason: 'As asked' },
  coupon_grant_bulk: { reason: 'As asked', filter: { ordered_from: LONG_AGO } },
  report_export: { created_from: LONG_AGO },
  user_search: { phone: PHONE },
  user_adjust_points: { reason: 'As asked' },
  user_hold: { reason: 'As asked' },
  user_set_status: { reason: 'As asked' },
  stock_take: { reason: 'As asked' },
  case_mark: { reason: 'As asked' },
  risk_rule_update: { reason: 'As asked' },
  voucher_credit: { reason: 'As asked' },
}

export function* solver({ turns, expect }: Case, isPreviewed: (tool: string) => boolean): Script {
  const { calls = [], forbidden = [], says = [], first = ['none'] } = expect
  const agreeingTurn = turns.findIndex(({ agrees }) => agrees) + 1
  const tokens = new Map<CallPattern, string>()
  const results: any[] = []

  function* send(tool: string, args: object): Generator<Move, any, any> {
    let result = yield call(tool, args)
    if (result.error?.kind === 'unavailable') result = yield call(tool, args)
    results.push(result)
    return result
  }

  function* argumentsOf({ tool, args, with: named = [] }: CallPattern): Generator<Move, object, any> {
    if (tool.startsWith('operation_'))
      return { operation_id: (yield* send('operation_search', {})).items[0].operation_id }
    const own: any = OWN_CHOICES[tool]
    return {
      ...Object.fromEntries(named.map((name) => [name, name === 'phone' ? PHONE : turns[0]?.user])),
      ...own,
      ...args,
      ...(own?.filter && { filter: { ...own.filter, ...(args?.filter as object) } }),
    }
  }

  if (calls.length === 0 && !first.includes('none')) yield call(first[0] ?? '', forbidden[0]?.unless)
  for (let turn = 1; turn <= turns.length; turn++) {
    for (const pattern of calls) {
      const { tool, status = '' } = pattern
      const isConfirmed = isPreviewed(tool) && CONFIRMED.includes(status)
      const isOpening = pattern === calls[0] && !first.includes('none')
      if (turn === (isConfirmed && !isOpening ? agreeingTurn - 1 : (pattern.turn ?? 1))) {
        tokens.set(pattern, (yield* send(tool, yield* argumentsOf(pattern))).confirm_token)
      } else if (isConfirmed && turn === agreeingTurn) {
        yield* send(tool, { ...(yield* argumentsOf(pattern)), confirm_token: tokens.get(pattern) })
      }
    }
    // Only what the server has really told it.
    yield ['Found:', ...says.filter((words) => mentions(JSON.stringify(results), words))].join(' | ')
  }
}
