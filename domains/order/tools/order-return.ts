import Type, { type Static } from 'typebox'
import { defineWrite, Refusal, type ToolSpec } from '../../../index.js'
import { balanceOf, merged, totalOf, valueAdded, valueRemoved } from '../item-values.js'
import {
  BalanceView,
  balanceView,
  ItemsResult,
  LineViews,
  lineViews,
  loadWithPrices,
  sendingItems,
} from '../item-writes.js'
import type { Orders } from '../orders.js'
import { refundableCents } from '../refunds.js'
import { SENIORS, SUPERVISORS } from '../roles.js'
import { Lines, Note, OrderNo, ReturnKind, type ReturnRequest } from '../schemas.js'
import { assertAllowed, holdReasons, moneyOf, subjectOf } from '../views.js'

const ReturnInput = Type.Object({
  order_no: OrderNo,
  kind: Type.Optional({
    ...ReturnKind,
    default: 'return',
    description:
      'return: money back. exchange: other goods. resend: the same again, for lost or broken goods.',
  }),
  items: { ...Lines, minItems: 1, description: 'The ordered items that this is about.' },
  replacements: Type.Optional({ ...Lines, description: 'For an exchange: what the buyer gets instead.' }),
  reason: Note,
})

export const orderReturn = (orders: Orders): ToolSpec =>
  defineWrite({
    name: 'order_return',
    isSupported: orders.has('returnItems'),
    risk: 'R3',
    scope: 'order:return',
    roles: SENIORS,
    approvers: SUPERVISORS,
    budget: 'money',
    description: {
      does: 'Returns, exchanges or resends chosen items of a shipped order. It works out the amount from what the buyer paid.',
      useWhen: 'the user names items that come back, are swapped or must be sent again. It refunds them at once.',
      notWhen: 'the order has not shipped (order_change_items), or only money goes back (order_refund).',
      returns: 'a preview of the items and of what is refunded or due; once confirmed, the outcome.',
    },
    input: ReturnInput,
    preview: Type.Object({
      kind: ReturnKind,
      items: LineViews,
      to_send: LineViews,
      ...BalanceView.properties,
    }),
    result: ItemsResult,
    undo: { none: 'Money and parcels that have left cannot be called back.' },
    load: (call, { order_no, replacements }) => loadWithPrices(orders, call, order_no, replacements),
    plan({ order, prices }, args) {
      const { kind = 'return', reason } = args
      assertAllowed(order, 'return')
      assertReplacements(args)
      const remove = merged(args.items)
      const add = kind === 'resend' ? remove : merged(args.replacements)
      const removed = valueRemoved(order, remove)
      const added = kind === 'resend' ? removed : valueAdded(prices, add)
      const request = { kind, remove, add, ...balanceOf(removed, added), reason }
      return {
        subject: subjectOf(order),
        version: order.version,
        intent: { order_no: order.order_no, request },
        effect: { kind, remove, add },
        // What the buyer paid for the items leaves again, as money or as goods.
        spend: {
          money: moneyOf(order, totalOf(removed)),
          available: moneyOf(order, refundableCents(order, false)),
        },
        approvalReasons: [
          ...holdReasons(order),
          ...(order.after_sales?.is_open === false ? ['The time for after-sales service is over.'] : []),
        ],
        preview: {
          kind,
          items: lineViews(order, removed),
          to_send: lineViews(order, added),
          ...balanceView(order, request),
        },
      }
    },
    ...sendingItems<ReturnRequest>(orders, (...write) => orders.backend.returnItems(...write)),
  })

function assertReplacements({ kind, replacements = [] }: Static<typeof ReturnInput>): void {
  if ((kind === 'exchange') === replacements.length > 0) return
  throw Refusal.invalidArgument(
    'INVALID_REPLACEMENTS',
    'Give "replacements" when "kind" is exchange, and only then.',
  )
}
