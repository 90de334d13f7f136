import Type, { type Static } from 'typebox'
import { AllowedActions, defineRead, Money, Timestamp, Untrusted, type ToolSpec } from '../../../index.js'
import type { LoadedOrder, Orders } from '../orders.js'
import { pendingCents } from '../refunds.js'
import { READERS, SUPERVISORS } from '../roles.js'
import { allows, moneyOf, StatusView, subjectOf } from '../views.js'
import { progressOf } from '../progress.js'
import { AfterSales, BuyerData, Note, OrderNo, Shipment, type RefundData } from '../schemas.js'

const TIMELINE_LENGTH = 10
const TOOLS = {
  remark: 'order_add_remark',
  cancel: 'order_cancel',
  refund: 'order_refund',
}

const REFUND_EVENTS: Record<NonNullable<RefundData['state']>, string> = {
  pending: 'refund_pending',
  settled: 'refunded',
  failed: 'refund_failed',
}

const Item = Type.Object({
  sku_id: Type.String(),
  title: Type.String(),
  quantity: Type.Integer(),
  unit_price: Money(),
})

const Payment = Type.Object({
  total: Money(),
  shipping: Money(),
  paid: Money(),
  refunded: Money(),
  refunds_pending: Type.Optional(Money({ description: 'Accepted by the platform, but not yet paid.' })),
  coupons: Type.Array(Type.Object({ code: Type.String(), discount: Money() }), { maxItems: 10 }),
  method: Type.Optional(Type.String()),
  paid_at: Type.Optional(Timestamp()),
})

const Event = Type.Object({
  at: Type.Optional(Timestamp()),
  type: Type.String(),
  by: Type.Optional(Type.String()),
  via: Type.Optional(Type.String()),
  amount: Type.Optional(Money()),
  remark: Type.Optional(Note),
})

const OrderView = Type.Object({
  ...StatusView.properties,
  version: Type.Optional(Type.Integer()),
  created_at: Type.Optional(Timestamp()),
  buyer: BuyerData,
  items: Type.Array(Item, { maxItems: 50 }),
  payment: Payment,
  fulfillment: Type.Object({ ...Shipment.properties, status: Type.String(), status_text: Type.String() }),
  blockers: Type.Array(Type.Object({ code: Type.String(), message: Type.String() }), { maxItems: 50 }),
  after_sales: Type.Optional(AfterSales),
  allowed_actions: AllowedActions(),
  timeline: Type.Array(Event, { maxItems: TIMELINE_LENGTH }),
  buyer_message: Type.Optional(Note),
  warnings: Type.Optional(Type.Array(Type.String(), { maxItems: 5 })),
})

export const orderGet = (orders: Orders): ToolSpec =>
  defineRead({
    name: 'order_get',
    scope: 'order:read',
    roles: READERS,
    unmaskRoles: SUPERVISORS,
    description: {
      does: 'Shows one order with its parcel, and what holds it up.',
      useWhen: 'the user asks where an order is or why it is stuck, and before you change one.',
      notWhen: 'you have no order number: use order_search.',
      returns:
        'its status, masked buyer, items, payment, blockers, last events, whether after-sales service is open, and the tools you can use on it.',
    },
    input: Type.Object({
      order_no: OrderNo,
      purpose: Type.Optional(Untrusted(200, { description: 'Why you look, for the audit.' })),
    }),
    output: OrderView,
    subject: subjectOf,
    async run(call, { order_no }) {
      const order = await orders.get(call, order_no)
      return {
        ...order,
        version: typeof order.version === 'number' ? order.version : undefined,
        ...(await progressOf(orders, call, order)),
        items: order.items.map((item) => ({ ...item, unit_price: moneyOf(order, item.unit_price_cents) })),
        payment: paymentOf(order),
        allowed_actions: Object.entries(TOOLS).flatMap(([action, tool]) =>
          allows(order, action) ? tool : [],
        ),
        timeline: timelineOf(order),
      }
    },
  })

function paymentOf(order: LoadedOrder): Static<typeof Payment> {
  return {
    ...order.payment,
    total: moneyOf(order, order.total_cents),
    shipping: moneyOf(order, order.shipping_cents),
    paid: moneyOf(order, order.paid_cents),
    refunded: moneyOf(order, order.refunded_cents),
    refunds_pending: pendingCents(order) > 0 ? moneyOf(order, pendingCents(order)) : undefined,
    coupons: order.coupons.map(({ code, discount_cents }) => ({
      code,
      discount: moneyOf(order, discount_cents),
    })),
  }
}

function timelineOf(order: LoadedOrder): Static<typeof Event>[] {
  const { events, refunds, remarks } = order
  return [
    ...events.filter(({ type }) => type !== 'refunded'),
    ...refunds.map(({ at, by, amount_cents, state = 'settled' }) => ({
      at,
      type: REFUND_EVENTS[state],
      by: by || undefined,
      amount: moneyOf(order, amount_cents),
    })),
    ...remarks.map(({ text, ...remark }) => ({ ...remark, type: 'remark', remark: text })),
  ]
    .sort((a, b) => timeOf(a) - timeOf(b))
    .slice(-TIMELINE_LENGTH)
}

function timeOf({ at }: { at?: string }): number {
  return at ? Date.parse(at) : 0
}
