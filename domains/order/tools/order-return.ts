import Type, { type Static } from 'typebox'
import { defineWrite, Money, Refusal, type ToolSpec } from '../../../index.js'
import { costOfAdded, merged, totalOf, valueAdded, valueRemoved } from '../item-values.js'
import {
  balanceOn,
  BalanceView,
  balanceView,
  collectionView,
  expectedOf,
  ItemsResult,
  LineViews,
  lineViews,
  loadItems,
  NamedLines,
  previewedLines,
  refundOfItems,
  resultOf,
  spendOf,
  termsOf,
  type LoadedItems,
} from '../item-writes.js'
import type { LoadedOrder, Orders } from '../backend.js'
import { plannedCharge } from '../charges.js'
import { methodFacts } from '../destination.js'
import { orderFacts } from '../facts.js'
import { say } from '../messages.js'
import { methodArgument } from '../payment-methods.js'
import { payoutsOf, promisedReturns, refundableCents } from '../refunds.js'
import { forSeniors } from '../roles.js'
import { Lines, NewLines, ReturnKind, type ReturnRequest } from '../requests.js'
import { Note, OrderNo, type ReturnData } from '../schemas.js'
import { assertAllowed, holdReasons, moneyOf, subjectOf } from '../views.js'

const ReturnInput = (orders: Orders) =>
  Type.Object({
    order_no: OrderNo,
    kind: Type.Optional({
      ...ReturnKind,
      default: 'return',
      description:
        'return: money back. exchange: other goods. resend: the same again, for lost or broken goods.',
    }),
    items: { ...Lines, minItems: 1, description: 'The ordered items that this is about.' },
    replacements: Type.Optional({
      ...NewLines,
      description: 'For an exchange: what the buyer gets instead.',
    }),
    ...methodArgument(orders, {
      description: 'From order_get. Pays the difference, or gets the refund in place of the original method.',
    }),
    reason: Note,
  })
type ReturnInput = Static<ReturnType<typeof ReturnInput>>

const Tracking = Type.Object({
  return_no: Type.Optional(Type.String()),
  instructions: Type.Optional(Type.String()),
  refund_awaits_goods: Type.Boolean(),
  refund_promised: Type.Optional(Money()),
})

const AT_ONCE = 'When this runs, before the goods are back.'
const ON_RECEIPT = 'After the shop has received the goods. Nothing is refunded now.'
const WAITS = 'The order waits for the payment, but the replacements may be sent before it.'

export const orderReturn = (orders: Orders): ToolSpec =>
  defineWrite({
    name: 'order_return',
    risk: 'R3',
    scope: 'order:return',
    ...forSeniors,
    budget: 'money',
    description: {
      does: orders.has('prices')
        ? 'Returns, exchanges or resends chosen items of a shipped order. It works out the amount from what the buyer paid.'
        : 'Returns chosen items of a shipped order, and works out the amount from what the buyer paid. It cannot exchange them.',
      useWhen: `the user names items that come back${orders.has('prices') ? ', are swapped or must be sent again' : ''}.`,
      notWhen:
        'the order has not shipped (use order_change_items), or only money goes back (use order_refund).',
      returns:
        'a preview of what is refunded or due, and when; then the outcome, with any return number and instructions to tell the buyer.',
    },
    input: ReturnInput(orders),
    preview: Type.Object({
      kind: ReturnKind,
      items: LineViews,
      to_send: LineViews,
      ...BalanceView.properties,
      refund_when: Type.Optional(Type.String()),
    }),
    result: Type.Object({
      ...ItemsResult.properties,
      ...Tracking.properties,
      items: NamedLines,
      to_send: NamedLines,
    }),
    facts: {
      ...orderFacts(orders),
      ...methodFacts((order: LoadedItems, { kind }: ReturnInput) =>
        kind === 'resend' ? 0 : refundOfItems(order),
      ),
    },
    undo: { none: 'Money and parcels that have left cannot be called back.' },
    load: (call, { items, replacements, ...choice }) =>
      loadItems(orders, call, choice, { remove: items, add: replacements }),
    plan({ prices, remove, add: replacements, ...order }, args) {
      const { kind = 'return' } = args
      assertAllowed(order, kind === 'resend' ? 'resend' : 'return')
      assertReplacements(args)
      const add = kind === 'resend' ? merged(remove.map(({ line: _, ...goods }) => goods)) : replacements
      const removed = valueRemoved(order, remove)
      const added = kind === 'resend' ? removed : valueAdded(prices, add, order.items)
      const request = { kind, remove, add, ...termsOf(order, balanceOn(order, removed, added), args) }
      // The new goods leave at once, before the old ones are back or any difference is paid.
      const goods = costOfAdded(removed, added)
      const givenBack = request.refund_cents + Math.min(totalOf(removed), goods)
      return {
        subject: subjectOf(order),
        version: order.version,
        intent: { order_no: order.order_no, request, charge: plannedCharge(order, request) },
        effect: { kind, remove, add },
        spend: spendOf(order, request, { goods }),
        approvalReasons: [
          ...holdReasons(order),
          ...(givenBack > refundableCents(order, false) ? [say.refundedAlready] : []),
          ...(order.after_sales?.is_open === false ? [say.afterSalesOver] : []),
        ],
        preview: {
          kind,
          items: lineViews(order, removed),
          to_send: lineViews(order, added),
          ...balanceView(order, removed, added, request),
          ...collectionView(orders, order, request, WAITS),
          refund_when: timingOf(order, request),
        },
      }
    },
    ...orders.writesWith('returnItems'),
    commit: (call, { order_no, request }) => orders.returnItems(call, order_no, request),
    payouts: payoutsOf,
    findWrite(order, { key }) {
      const own = order.returns.find((each) => each.key === key && each.state !== 'cancelled')
      return own && { ...order, return_no: own.return_no }
    },
    expects: (intent, preview) => ({
      ...expectedOf(intent, preview),
      refund_awaits_goods: preview.refund_when === ON_RECEIPT,
    }),
    report: (order, intent, paid, preview) => ({
      ...resultOf(order, intent, paid, preview),
      ...trackingOf(order, intent.request),
      items: previewedLines(preview?.items),
      to_send: previewedLines(preview?.to_send),
    }),
  })

function timingOf(
  { refund_waits_above_cents = Infinity }: LoadedOrder,
  { refund_cents }: ReturnRequest,
): string | undefined {
  if (refund_cents === 0) return undefined
  return refund_cents > refund_waits_above_cents ? ON_RECEIPT : AT_ONCE
}

function trackingOf(order: LoadedOrder, request: ReturnRequest): Static<typeof Tracking> {
  const own = returnMadeBy(order, request)
  const isPromised = own !== undefined && promisedReturns(order).includes(own)
  return {
    return_no: own?.return_no ?? order.return_no,
    instructions: own?.instructions,
    refund_awaits_goods: isPromised,
    refund_promised: isPromised ? moneyOf(order, own.refund_cents) : undefined,
  }
}

/** The one that the reply names, or else the newest, if it fits the request. */
function returnMadeBy(
  { returns, return_no }: LoadedOrder,
  { kind, refund_cents }: ReturnRequest,
): ReturnData | undefined {
  if (return_no) return returns.find((each) => each.return_no === return_no)
  const newest = returns.at(-1)
  return kind !== 'resend' && newest?.refund_cents === refund_cents ? newest : undefined
}

function assertReplacements({ kind, replacements = [] }: ReturnInput): void {
  if ((kind === 'exchange') === replacements.length > 0) return
  throw Refusal.invalidArgument('INVALID_REPLACEMENTS', say.replacementsOnlyInExchange)
}
