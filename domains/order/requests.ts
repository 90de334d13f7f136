// The bodies of the order services' writes, shared by the REST routes and the tools.
import Type, { type Static } from 'typebox'
import { StringEnum } from '../../index.js'
import { Note, OrderNo, PaymentMethodId, Recipient, SkuId } from './schemas.js'

const CancelReason = StringEnum(['buyer_request', 'out_of_stock', 'risk', 'other'])

export const RemarkRequest = Type.Object({ remark: Note })
export type RemarkRequest = Static<typeof RemarkRequest>

export const CancelRequest = Type.Object({ reason: CancelReason, remark: Type.Optional(Note) })
export type CancelRequest = Static<typeof CancelRequest>

export const RefundRequest = Type.Object({
  amount_cents: Type.Integer({ minimum: 1 }),
  reason: Note,
  include_shipping: Type.Optional(Type.Boolean()),
  payment_method_id: Type.Optional(PaymentMethodId),
})
export type RefundRequest = Static<typeof RefundRequest>

/** `amount_cents` is charged to the new method and released from the old. That is no refund of the order. */
export const PaymentRequest = Type.Object({
  payment_method_id: PaymentMethodId,
  amount_cents: Type.Optional(Type.Integer({ minimum: 1 })),
  reason: Note,
})
export type PaymentRequest = Static<typeof PaymentRequest>

/** What is left out stays as it is. */
export const AddressRequest = Type.Object({ ...Recipient.properties, reason: Note })
export type AddressRequest = Static<typeof AddressRequest>

export const HoldRequest = Type.Object({ reason: Note })
export type HoldRequest = Static<typeof HoldRequest>

const goods = { sku_id: SkuId, quantity: Type.Number({ minimum: 0.001, maximum: 10_000 }) }

export const NewLines = Type.Array(Type.Object(goods), { maxItems: 20 })

/** `line` counts the order's `items` from 1. Without it, units are taken from the SKU's first line on. */
export const Lines = Type.Array(
  Type.Object({
    ...goods,
    line: Type.Optional(Type.Integer({ minimum: 1, description: 'Only if you are asked for it.' })),
  }),
  { maxItems: 20 },
)
export type Lines = Static<typeof Lines>

/** The amounts are those of the preview. If `due_cents` is above zero, the others are not. */
export const ItemsRequest = Type.Object({
  remove: Lines,
  add: NewLines,
  refund_cents: Type.Integer({ minimum: 0 }),
  due_cents: Type.Integer({ minimum: 0 }),
  waived_cents: Type.Optional(
    Type.Integer({ minimum: 0, description: "Taken off the order's `due_cents` in place of a refund." }),
  ),
  payment_method_id: Type.Optional({
    ...PaymentMethodId,
    description: 'It gets the refund, or pays what is due.',
  }),
  reason: Note,
})
export type ItemsRequest = Static<typeof ItemsRequest>

export const ReturnKind = StringEnum(['return', 'exchange', 'resend'])

/** `remove` holds the items that come back or were lost, and `add` those that go out. */
export const ReturnRequest = Type.Object({ ...ItemsRequest.properties, kind: ReturnKind })
export type ReturnRequest = Static<typeof ReturnRequest>

export const ReceiptRequest = Type.Object({ return_no: Type.String() })
export type ReceiptRequest = Static<typeof ReceiptRequest>

export const BatchShipRequest = Type.Object({
  order_nos: Type.Array(OrderNo, { minItems: 1, maxItems: 200 }),
})
export type BatchShipRequest = Static<typeof BatchShipRequest>
