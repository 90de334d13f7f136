// The order services' DTOs, shared by the REST routes and the tools.
import Type, { type Static } from 'typebox'
import { Id, PageQuery, Pii, RecordPage, StringEnum, Timestamp, Untrusted, Version } from '../../index.js'

export const OrderNo = Id({ example: 'E20260920001' })
export const SkuId = Id({ example: 'S-1001' })
export const PaymentMethodId = Id({ example: 'PM-1' })
const UserId = Id({ example: 'U123456', description: 'The buyer.' })

export const STATUSES = {
  pending_payment: 'Awaiting payment',
  paid: 'Paid, not yet shipped',
  shipped: 'Shipped',
  completed: 'Delivered and completed',
  cancelled: 'Cancelled',
  refunding: 'A return or refund is in progress',
}
export type OrderStatus = keyof typeof STATUSES

export const Note = Untrusted(500)

export const BuyerData = Type.Partial(
  Type.Object({
    user_id: Type.String(),
    name: Pii('name'),
    phone: Pii('phone'),
    email: Pii('email'),
    address: Pii('address'),
  }),
)

/** `via` is the `X-Client` of the request that made it. */
const Remark = Type.Object({
  text: Note,
  by: Type.Optional(Type.String()),
  via: Type.Optional(Type.String()),
  at: Type.Optional(Timestamp()),
})

/** Whether the buyer can ask for a return, an exchange or a repair now. */
export const AfterSales = Type.Object({
  is_open: Type.Boolean(),
  until: Type.Optional(Timestamp()),
  explanation: Type.String(),
})
export type AfterSales = Static<typeof AfterSales>

export const RefundState = StringEnum(['pending', 'settled', 'failed'])

export const RefundData = Type.Object({
  amount_cents: Type.Integer(),
  ...Type.Partial(
    Type.Object({
      refund_id: Type.String(),
      state: { ...RefundState, description: 'Settled if absent.' },
      key: Type.String({ description: 'The operation id, if the refund was stored with it.' }),
      payment_method_id: Type.String({ description: 'Where it went.' }),
      return_no: Type.String({ description: 'The return that it pays for.' }),
      include_shipping: Type.Boolean(),
      shipping_cents: Type.Integer({ description: 'The part of the amount that was for shipping.' }),
      reason: Note,
      by: Type.String(),
      at: Timestamp(),
    }),
  ).properties,
})
export type RefundData = Static<typeof RefundData>

/** While it is `awaiting_goods` or `received`, its refund is promised, until `refunds` has one with its number. */
export const ReturnData = Type.Object({
  return_no: Type.String(),
  state: StringEnum(['awaiting_goods', 'received', 'refunded', 'cancelled']),
  refund_cents: Type.Integer(),
  ...Type.Partial(
    Type.Object({
      payment_method_id: Type.String({ description: 'Where its refund goes.' }),
      instructions: Type.String({ description: "The shop's words on how to send the goods back." }),
      key: Type.String({ description: 'The operation id, if the return was stored with it.' }),
      at: Timestamp(),
    }),
  ).properties,
})
export type ReturnData = Static<typeof ReturnData>

const Unit = Type.Optional(Type.String({ description: 'Such as kg, if it is sold in fractions.' }))

export const ItemData = Type.Object({
  sku_id: Type.String(),
  title: Type.String(),
  quantity: Type.Number(),
  unit: Unit,
  unit_price_cents: Type.Integer(),
  paid_cents: Type.Optional(
    Type.Integer({ description: 'For the whole line, after discounts and with tax.' }),
  ),
  returned_quantity: Type.Optional(Type.Number({ description: 'Returned or exchanged.' })),
})
export type ItemData = Static<typeof ItemData>

export const Hold = Type.Object({
  on: StringEnum(['order', 'customer']),
  reason: Type.Optional(Note),
  by: Type.Optional(Type.String()),
  at: Type.Optional(Timestamp()),
})
export type Hold = Static<typeof Hold>

const Payment = Type.Object({
  method: Type.String(),
  payment_method_id: Type.Optional(Type.String()),
  amount_cents: Type.Integer(),
  paid_at: Type.Optional(Timestamp()),
})

/** A platform leaves out what it does not keep. Each `*_cents` is in the minor unit of `currency`. */
export const OrderData = Type.Object({
  order_no: Type.String(),
  status: Type.String(),
  currency: Type.String(),
  total_cents: Type.Integer({ description: 'Goods less coupons, plus shipping.' }),
  paid_cents: Type.Integer(),
  refunded_cents: Type.Integer({ description: 'Without the refunds that are pending.' }),
  version: Version(),
  ...Type.Partial(
    Type.Object({
      site: Type.String(),
      decimal_places: Type.Integer({ description: 'Of each `*_cents`, if not as in ISO 4217.' }),
      created_at: Timestamp(),
      buyer: BuyerData,
      buyer_message: Note,
      items: Type.Array(ItemData),
      coupons: Type.Array(Type.Object({ code: Type.String(), discount_cents: Type.Integer() })),
      shipping_cents: Type.Integer(),
      due_cents: Type.Integer({ description: 'What the buyer owes after a change of items.' }),
      payment: Type.Partial(
        Type.Object({
          method: Type.String(),
          payment_method_id: Type.String(),
          account: Type.String(),
          paid_at: Timestamp(),
        }),
      ),
      payments: Type.Array(Payment, { description: 'If there are several.' }),
      refunds: Type.Array(RefundData, { description: 'Oldest first.' }),
      refund_id: Type.String({ description: 'In the reply to a write: the refund that it made.' }),
      returns: Type.Array(ReturnData, { description: 'Oldest first.' }),
      return_no: Type.String({ description: 'In the reply to a write: the return that it made.' }),
      refund_waits_above_cents: Type.Integer({
        description: "A return's refund above this waits for the goods. If absent, none waits.",
      }),
      holds: Type.Array(Hold),
      remarks: Type.Array(Remark),
      events: Type.Array(Type.Object({ type: Type.String(), at: Type.Optional(Timestamp()) })),
      after_sales: AfterSales,
      allowed_actions: Type.Array(Type.String(), {
        description: 'If absent, all are offered and the backend decides.',
      }),
      blocked_actions: Type.Record(Type.String(), Type.String(), {
        description: 'Actions that cannot be done whatever the status, each with the reason to give.',
      }),
    }),
  ).properties,
})
export type OrderData = Static<typeof OrderData>

/** Each must match exactly. A search takes those that the adapter lists in `searchFilters`. */
export const ExactFilters = Type.Partial(
  Type.Object({
    phone: Pii('phone', { description: "The buyer's whole number, in any spelling." }),
    email: Pii('email'),
    tracking_no: Id({ example: 'SF1020260917001' }),
    sku_id: SkuId,
  }),
)
export type ExactFilters = Static<typeof ExactFilters>

export const OrderSearch = (statuses: Record<string, string>) =>
  Type.Object({
    user_id: Type.Optional(UserId),
    status: Type.Optional(StringEnum(Object.keys(statuses))),
    created_from: Type.Optional(Timestamp()),
    created_to: Type.Optional(Timestamp()),
    ...PageQuery.properties,
  })
export type OrderSearch = Static<ReturnType<typeof OrderSearch>> & ExactFilters

export const OrderDataList = RecordPage(OrderData)
export type OrderDataList = Static<typeof OrderDataList>

/** The usual statuses are not_shipped, in_transit, exception and delivered. */
const Parcel = Type.Object({
  status: Type.String(),
  carrier: Type.Optional(Type.String()),
  tracking_no: Type.Optional(Type.String()),
  note: Type.Optional(Untrusted(200)),
})

export const ShipmentData = Type.Object({
  ...Parcel.properties,
  parcels: Type.Optional(Type.Array(Parcel, { maxItems: 10, description: 'If there are several.' })),
})
export type ShipmentData = Static<typeof ShipmentData>

export const StockLevels = Type.Object({
  items: Type.Array(Type.Object({ sku_id: Type.String(), stock: Type.Number() })),
})
export type StockLevels = Static<typeof StockLevels>

/** The usual kinds are credit_card, paypal, gift_card and store_credit. */
const PaymentMethod = Type.Object({
  payment_method_id: Type.String(),
  kind: Type.String(),
  label: Type.String({ description: 'Such as "Visa ending in 4242".' }),
  balance_cents: Type.Optional(Type.Integer({ description: "In the order's currency and unit." })),
})
export type PaymentMethod = Static<typeof PaymentMethod>

/** Those of the order's buyer that can be used for this order. */
export const PaymentMethods = Type.Object({ items: Type.Array(PaymentMethod) })
export type PaymentMethods = Static<typeof PaymentMethods>

export const Recipient = Type.Pick(BuyerData, ['name', 'phone', 'address'])
export type Recipient = Static<typeof Recipient>

/** What SKUs sell at today, with tax, in the order's currency and unit. One that is not on sale is left out. */
export const Prices = Type.Object({
  items: Type.Array(
    Type.Object({ sku_id: Type.String(), title: Type.String(), price_cents: Type.Integer(), unit: Unit }),
  ),
})
export type Prices = Static<typeof Prices>

export const BatchShipResult = Type.Object({
  shipped: Type.Array(Type.String()),
  skipped: Type.Array(Type.Object({ order_no: Type.String(), reason: Type.String() })),
})
export type BatchShipResult = Static<typeof BatchShipResult>
