// What order_return and order_change_items have in common.
import Type, { type Static } from 'typebox'
import { formatMoney, Money, Refusal, spelledAs, spellingsOf, type Call, type Spends } from '../../index.js'
import {
  balanceOf,
  costOfAdded,
  merged,
  totalOf,
  valueAdded,
  valueRemoved,
  type Balance,
  type ValuedLine,
} from './item-values.js'
import type { LoadedOrder, Orders } from './backend.js'
import { Charged, chargedCents, expectedCharge, reportedCharge, type PlannedCharge } from './charges.js'
import { Destination, destinationOf, previewedDestination, reportedDestination } from './destination.js'
import { say } from './messages.js'
import {
  assertCovers,
  chosenMethod,
  loadWithMethods,
  type Choice,
  type OrderWithMethods,
} from './payment-methods.js'
import { refundableCents } from './refunds.js'
import type { ItemsRequest, Lines } from './requests.js'
import { Note, type Prices } from './schemas.js'
import { Holds, holdsOf, moneyOf, NamedLine, StatusView } from './views.js'

/** What `outcome` gets as the intent of an order_return or an order_change_items. */
export interface ItemsIntent<Request extends ItemsRequest = ItemsRequest> {
  order_no: string
  request: Request
  /** If a chosen method pays a difference. */
  charge?: PlannedCharge
}

export const LineViews = Type.Array(Type.Object({ ...NamedLine.properties, amount: Money() }), {
  maxItems: 20,
})
export const NamedLines = Type.Optional(Type.Array(NamedLine, { maxItems: 20 }))

export const BalanceView = Type.Object({
  order_no: Type.String(),
  refund: Money(),
  refund_to: Type.Optional(Type.String()),
  payment_method_id: Type.Optional(Type.String()),
  already_refunded: Type.Optional(
    Money({ description: 'What earlier refunds have paid of these items. It is not refunded again.' }),
  ),
  debt_waived: Type.Optional(Money()),
  due_from_buyer: Money({ description: 'In all, after this change.' }),
  how_it_is_paid: Type.Optional(Type.String()),
  until_it_is_paid: Type.Optional(Type.String()),
  left_to_refund_after: Money(),
  reason: Note,
  holds: Holds,
})

export const ItemsResult = Type.Object({
  ...StatusView.properties,
  refunded: Money(),
  ...Destination.properties,
  ...Charged.properties,
  due_from_buyer: Type.Optional(Money({ description: 'Absent if the order does not show it.' })),
})

export interface LoadedItems extends OrderWithMethods {
  prices: Prices
  remove: Lines
  add: Lines
}

/** Gives the lines with each SKU once, spelled as the shop spells it. */
export async function loadItems(
  orders: Orders,
  call: Call,
  choice: Choice,
  { remove = [], add = [] }: { remove?: Lines; add?: Lines },
): Promise<LoadedItems> {
  const order = await loadWithMethods(orders, call, choice)
  const prices = add.length > 0 ? await pricesOf(orders, call, order, add) : { items: [] }
  return {
    ...order,
    prices,
    remove: inShopSpelling(order.items, remove),
    add: inShopSpelling(prices.items, add),
  }
}

function pricesOf(orders: Orders, call: Call, { order_no }: LoadedOrder, lines: Lines): Promise<Prices> {
  if (!orders.has('prices')) throw Refusal.rejected('NOT_SUPPORTED', say.neverAddsItems)
  return orders.prices(call, order_no, [...new Set(lines.flatMap(({ sku_id }) => spellingsOf(sku_id)))])
}

function inShopSpelling(known: { sku_id: string }[], lines: Lines): Lines {
  const skuIds = known.map(({ sku_id }) => sku_id)
  return merged(lines.map((line) => ({ ...line, sku_id: spelledAs(line.sku_id, skuIds) })))
}

export function balanceOn(order: LoadedOrder, removed: ValuedLine[], added: ValuedLine[]): Balance {
  return balanceOf(removed, added, { owed: order.due_cents, refundable: refundableCents(order, false) })
}

/** What swapping the loaded lines would refund. */
export function refundOfItems({ prices, remove, add, ...order }: LoadedItems): number {
  return balanceOn(order, valueRemoved(order, remove), valueAdded(prices, add, order.items)).refund_cents
}

/** The money side of a request. A chosen method gets the refund, or pays the difference. */
export function termsOf(
  order: OrderWithMethods,
  balance: Balance,
  { payment_method_id, reason }: Choice & { reason: string },
): Omit<ItemsRequest, 'remove' | 'add'> {
  const method = chosenMethod(order, payment_method_id)
  if (method) assertCovers(order, method, balance.due_cents)
  return { ...balance, payment_method_id: method?.payment_method_id, reason }
}

/**
 * All that limits count: the refund, a debt that is waived, and goods that no new payment covers.
 * What is `charged` for goods is no loss, so it counts only towards the tool's own limits.
 */
export function spendOf(
  order: LoadedOrder,
  { refund_cents, waived_cents = 0 }: Balance,
  { goods = 0, unshipped = 0, charged = 0 }: { goods?: number; unshipped?: number; charged?: number },
): Spends['money'] {
  return {
    money: moneyOf(order, refund_cents + waived_cents + goods + unshipped + charged),
    payout: moneyOf(order, refund_cents),
    waived: moneyOf(order, waived_cents),
    goods: moneyOf(order, goods),
    unshipped: moneyOf(order, unshipped),
    available: moneyOf(order, refundableCents(order, false)),
  }
}

export function lineViews(order: LoadedOrder, lines: ValuedLine[]): Static<typeof LineViews> {
  return lines.map((line) => ({ ...line, amount: moneyOf(order, line.cents) }))
}

/** For the result. They come from the preview, as the reply may no longer list what was removed. */
export function previewedLines(lines: unknown): Static<typeof NamedLines> | undefined {
  return Array.isArray(lines) ? lines : undefined
}

export function balanceView(
  order: OrderWithMethods,
  removed: ValuedLine[],
  added: ValuedLine[],
  request: ItemsRequest,
): Static<typeof BalanceView> {
  const { refund_cents, due_cents, waived_cents = 0, payment_method_id, reason } = request
  const withheld = totalOf(removed) - costOfAdded(removed, added) - waived_cents - refund_cents
  return {
    order_no: order.order_no,
    refund: moneyOf(order, refund_cents),
    refund_to:
      refund_cents > 0
        ? destinationOf(order, chosenMethod(order, payment_method_id), refund_cents).text
        : undefined,
    payment_method_id,
    already_refunded: withheld > 0 ? moneyOf(order, withheld) : undefined,
    debt_waived: waived_cents > 0 ? moneyOf(order, waived_cents) : undefined,
    due_from_buyer: moneyOf(order, (order.due_cents ?? 0) + due_cents - chargedCents(request) - waived_cents),
    left_to_refund_after: moneyOf(order, refundableCents(order, true) - refund_cents),
    reason,
    holds: holdsOf(order),
  }
}

const BUYER_PAYS = 'No payment method was chosen, so the buyer must pay it to the shop.'

/** For a request that leaves the buyer with more to pay. `wait` says what happens until they have. */
export function collectionView(
  orders: Orders,
  order: OrderWithMethods,
  { due_cents, payment_method_id }: ItemsRequest,
  wait: string,
): Pick<Static<typeof BalanceView>, 'how_it_is_paid' | 'until_it_is_paid'> {
  if (due_cents === 0) return {}
  const method = chosenMethod(order, payment_method_id)
  if (method)
    return { how_it_is_paid: `${formatMoney(moneyOf(order, due_cents))} is charged to ${method.label}.` }
  return { how_it_is_paid: orders.howDueIsPaid ?? BUYER_PAYS, until_it_is_paid: wait }
}

export function expectedOf(
  { charge }: ItemsIntent,
  preview: Record<string, unknown>,
): Partial<Static<typeof ItemsResult>> {
  return charge ? expectedCharge(charge) : previewedDestination(preview)
}

export function resultOf(
  order: LoadedOrder,
  { request: { refund_cents, due_cents, payment_method_id }, charge }: ItemsIntent,
  paid?: Money,
  preview?: Record<string, unknown>,
): Static<typeof ItemsResult> {
  const charged = charge && reportedCharge(order, charge)
  // An order that shows neither the payment nor a debt does not show that nothing is due.
  const isPaidUp = (charged?.charged?.minor ?? 0) >= due_cents
  const due = order.due_cents ?? (isPaidUp ? 0 : undefined)
  return {
    ...order,
    refunded: paid ?? moneyOf(order, 0),
    ...reportedDestination(order, { cents: refund_cents, chosenId: payment_method_id }, preview),
    ...charged,
    due_from_buyer: due === undefined ? undefined : moneyOf(order, due),
  }
}
