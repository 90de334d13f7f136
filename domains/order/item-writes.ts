// What order_return and order_change_items have in common.
import Type, { type Static } from 'typebox'
import { Money, Refusal, type Call, type Loose } from '../../index.js'
import type { ValuedLine } from './item-values.js'
import type { LoadedOrder, Orders } from './orders.js'
import { refundableCents, refundDestination, refunding, type RefundReply } from './refunds.js'
import { Note, type ItemsRequest, type Lines, type OrderData, type Prices } from './schemas.js'
import { Holds, holdsOf, moneyOf, StatusView } from './views.js'

/** What `outcome` gets as the intent of an order_return or an order_change_items. */
export interface ItemsIntent<Request extends ItemsRequest = ItemsRequest> {
  order_no: string
  request: Request
}

export const LineViews = Type.Array(
  Type.Object({ sku_id: Type.String(), title: Type.String(), quantity: Type.Integer(), amount: Money() }),
  { maxItems: 20 },
)

export const BalanceView = Type.Object({
  order_no: Type.String(),
  refund: Money(),
  refund_to: Type.Optional(Type.String()),
  due_from_buyer: Money(),
  left_to_refund_after: Money(),
  reason: Note,
  holds: Holds,
})

export const ItemsResult = Type.Object({
  ...StatusView.properties,
  refunded: Money(),
  due_from_buyer: Money(),
})

export async function loadWithPrices(
  orders: Orders,
  call: Call,
  orderNo: string,
  added: Lines = [],
): Promise<{ order: LoadedOrder; prices: Prices }> {
  const order = await orders.get(call, orderNo)
  if (added.length === 0) return { order, prices: { items: [] } }
  if (!orders.has('prices'))
    throw Refusal.rejected('NOT_SUPPORTED', 'This shop cannot put other items on an order with this tool.')
  return {
    order,
    prices: await orders.backend.prices(
      call,
      order.order_no,
      added.map(({ sku_id }) => sku_id),
    ),
  }
}

export function lineViews(order: LoadedOrder, lines: ValuedLine[]): Static<typeof LineViews> {
  return lines.map((line) => ({ ...line, amount: moneyOf(order, line.cents) }))
}

export function balanceView(
  order: LoadedOrder,
  { refund_cents, due_cents, reason }: ItemsRequest,
): Static<typeof BalanceView> {
  return {
    order_no: order.order_no,
    refund: moneyOf(order, refund_cents),
    refund_to: refund_cents > 0 ? refundDestination(order) : undefined,
    due_from_buyer: moneyOf(order, due_cents),
    left_to_refund_after: moneyOf(order, refundableCents(order, true) - refund_cents),
    reason,
    holds: holdsOf(order),
  }
}

/** The `commit`, `reconcile` and `report` of both tools. */
export function sendingItems<Request extends ItemsRequest>(
  orders: Orders,
  send: (call: Call, orderNo: string, request: Request) => Promise<Loose<OrderData>>,
) {
  return {
    ...refunding<ItemsIntent<Request>>(orders, {
      send: (call, { order_no, request }) => send(call, order_no, request),
      // A platform may pay only once the goods are back, and an earlier refund must not pass for this one.
      candidates: ({ refunds }, { request }) =>
        refunds.filter(
          ({ amount_cents, reason = request.reason }) =>
            amount_cents === request.refund_cents && reason === request.reason,
        ),
      expectedCents: ({ request }) => request.refund_cents,
      failsWithRefund: false,
    }),
    report: ({ order, refund }: RefundReply): Static<typeof ItemsResult> => ({
      ...order,
      refunded: moneyOf(order, refund && refund.state !== 'failed' ? refund.amount_cents : 0),
      due_from_buyer: moneyOf(order, order.due_cents ?? 0),
    }),
  }
}
