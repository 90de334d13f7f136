// Changes to an order's address, items and payment. Amounts are worked out again here, and must match the request.
import createError from '@fastify/error'
import {
  balanceOf,
  costOfAdded,
  merged,
  paidLines,
  totalOf,
  valueAdded,
  valueRemoved,
  type ValuedLine,
} from '../../../domains/order/item-values.js'
import type {
  AddressRequest,
  ItemsRequest,
  Lines,
  PaymentRequest,
  ReceiptRequest,
  ReturnRequest,
} from '../../../domains/order/requests.js'
import type { Prices, ReturnData } from '../../../domains/order/schemas.js'
import type { Effect } from '../common/ledger.js'
import type { Write } from '../common/write.js'
import type { Shipments } from '../logistics/shipments.js'
import type { Catalog } from '../product/catalog.js'
import type { StoredOrder } from './lifecycle.js'
import { addRemark, type OrderBook } from './order-book.js'
import { payBack, refundableCents, refundWaitsAbove } from './refunds.js'
import { onlyMethodOf, paymentsOf, type Wallets } from './wallets.js'

const AmountChanged = createError<[]>('AMOUNT_CHANGED', 'The amounts do not match these items.', 409)
const OutOfStock = createError<[string]>('OUT_OF_STOCK', 'There is not enough of %s in stock.', 409)
const NotAwaited = createError<[]>('RETURN_NOT_AWAITED', 'No return with this number awaits its goods.', 409)

export class OrderChanges {
  constructor(
    private readonly orders: OrderBook,
    private readonly catalog: Catalog,
    private readonly shipments: Shipments,
    private readonly wallets: Wallets,
  ) {}

  pricesFor({ site, currency }: StoredOrder, skuIds: string[]): Prices {
    return { items: skuIds.flatMap((skuId) => this.catalog.offerOf(skuId, site, currency) ?? []) }
  }

  updateAddress(write: Write, orderNo: string, request: AddressRequest): StoredOrder {
    const order = this.orders.open(write, orderNo, 'update_address')
    const { buyer } = order
    const { name = buyer.name, phone = buyer.phone, address = buyer.address } = request
    // A new object, as the buyer's other orders share the old one.
    order.buyer = { ...buyer, name, phone, address }
    addRemark(write, order, `Address changed: ${request.reason}`)
    order.version += 1
    write.record({ action: 'update_address', subject: orderNo })
    return order
  }

  changePayment(write: Write, orderNo: string, request: PaymentRequest): StoredOrder {
    const order = this.orders.open(write, orderNo, 'change_payment')
    const amount_cents = refundableCents(order, true)
    if (amount_cents === 0 || amount_cents !== (request.amount_cents ?? amount_cents))
      throw new AmountChanged()
    const { method, payment_method_id } = this.wallets.charge(order, request.payment_method_id, amount_cents)
    this.wallets.credit(order, amount_cents)
    const { at } = write.origin
    order.payment = { method, payment_method_id, account: request.payment_method_id, paid_at: at }
    delete order.payments
    order.events.push({ type: 'change_payment', at })
    order.version += 1
    write.record({ action: 'change_payment', subject: orderNo, payment_method_id })
    return order
  }

  changeItems(write: Write, orderNo: string, request: ItemsRequest): StoredOrder {
    const order = this.orders.open(write, orderNo, 'change_items')
    const [removed, added] = [valueRemoved(order, merged(request.remove)), this.#priced(order, request.add)]
    this.#check(order, request, removed, added)
    const paid = this.#refund(write, order, request)
    this.#settle(write, order, { action: 'change_items', ...paid }, request, added)

    // Each line keeps what was paid for it, so that the coupon does not spread to the new ones.
    order.items = paidLines(order)
    takeUnits(order, removed, (line, taken) => {
      line.paid_cents = Math.ceil(((line.paid_cents ?? 0) * (line.quantity - taken)) / line.quantity)
      line.quantity -= taken
    })
    for (const { sku_id, quantity } of removed) this.catalog.restock(write, sku_id, quantity)
    order.items = [...order.items.filter(({ quantity }) => quantity > 0), ...newLines(order, removed, added)]
    order.total_cents += costOfAdded(removed, added) - totalOf(removed)
    return order
  }

  returnItems(write: Write, orderNo: string, request: ReturnRequest): StoredOrder {
    const order = this.orders.open(write, orderNo, 'return')
    const removed = valueRemoved(order, merged(request.remove))
    const added = request.kind === 'resend' ? removed : this.#priced(order, request.add)
    this.#check(order, request, removed, added)
    const made = request.kind === 'resend' ? undefined : openReturn(write, order, request)
    const { return_no } = made ?? {}
    const paid =
      made?.state === 'awaiting_goods'
        ? { amount_cents: 0, payment_method_id: made.payment_method_id }
        : this.#refund(write, order, { ...request, return_no })
    this.#settle(write, order, { action: request.kind, return_no, ...paid }, request, added)
    if (added.length > 0) this.shipments.dispatch(orderNo)
    if (request.kind === 'resend') return order
    takeUnits(
      order,
      removed,
      (line, taken) => (line.returned_quantity = (line.returned_quantity ?? 0) + taken),
    )
    // A replacement can be returned in its turn.
    order.items = [...paidLines(order), ...newLines(order, removed, added)]
    return { ...order, return_no }
  }

  receiveReturn(write: Write, orderNo: string, { return_no }: ReceiptRequest): StoredOrder {
    const order = this.orders.get(write.caller, orderNo)
    write.checkVersion(order.version)
    const awaited = order.returns?.find((each) => each.return_no === return_no)
    if (awaited?.state !== 'awaiting_goods') throw new NotAwaited()
    awaited.state = 'refunded'
    order.events.push({ type: 'return_received', at: write.origin.at })
    const paid = this.#refund(write, order, { ...awaited, reason: `The goods of ${return_no} have arrived.` })
    order.version += 1
    write.record({ action: 'receive_return', subject: orderNo, currency: order.currency, return_no, ...paid })
    return order
  }

  #priced(order: StoredOrder, lines: Lines): ValuedLine[] {
    return valueAdded(
      this.pricesFor(
        order,
        lines.map(({ sku_id }) => sku_id),
      ),
      merged(lines),
    )
  }

  /** Refuses before anything has changed. */
  #check(order: StoredOrder, request: ItemsRequest, removed: ValuedLine[], added: ValuedLine[]): void {
    const funds = { owed: order.due_cents, refundable: refundableCents(order, false) }
    const balance = balanceOf(removed, added, funds)
    const amounts = ['refund_cents', 'due_cents', 'waived_cents'] as const
    if (amounts.some((name) => (balance[name] ?? 0) !== (request[name] ?? 0))) throw new AmountChanged()
    const missing = added.find(({ sku_id, quantity }) => !this.catalog.hasStock(sku_id, quantity))
    if (missing) throw new OutOfStock(missing.sku_id)
    if (request.payment_method_id) this.wallets.find(order, request.payment_method_id, request.due_cents)
  }

  #refund(
    { origin: { by, at } }: Write,
    order: StoredOrder,
    request: Pick<ItemsRequest, 'refund_cents' | 'payment_method_id' | 'reason'> & { return_no?: string },
  ): Pick<Effect, 'amount_cents' | 'payment_method_id'> {
    const { refund_cents: amount_cents, reason, return_no } = request
    if (amount_cents === 0) return { amount_cents }
    const payment_method_id = this.wallets.credit(order, amount_cents, request.payment_method_id)
    payBack(order, { amount_cents, payment_method_id, return_no, include_shipping: false, reason, by, at })
    return { amount_cents, payment_method_id }
  }

  /** Charges a difference to the chosen method, or leaves it due. Then takes the new goods from stock. */
  #settle(
    write: Write,
    order: StoredOrder,
    effect: Omit<Effect, 'subject'>,
    { due_cents, waived_cents = 0, payment_method_id }: ItemsRequest,
    added: ValuedLine[],
  ): void {
    const charged =
      due_cents > 0 && payment_method_id
        ? this.wallets.charge(order, payment_method_id, due_cents)
        : undefined
    if (charged) {
      order.payments = [...paymentsOf(order), charged]
      order.paid_cents += due_cents
    }
    order.due_cents = (order.due_cents ?? 0) + (charged ? 0 : due_cents) - waived_cents || undefined
    order.events.push({ type: effect.action, at: write.origin.at })
    order.version += 1
    write.record({
      ...effect,
      ...(charged && { payment_method_id }),
      subject: order.order_no,
      currency: order.currency,
    })
    for (const { sku_id, quantity } of added) this.catalog.sell(write, sku_id, quantity)
  }
}

function openReturn(write: Write, order: StoredOrder, request: ReturnRequest): ReturnData {
  const { refund_cents, payment_method_id = onlyMethodOf(order) } = request
  const returns = (order.returns ??= [])
  const return_no = `RMA-${order.order_no}-${returns.length + 1}`
  const made: ReturnData = {
    return_no,
    state: refund_cents > refundWaitsAbove(order) ? 'awaiting_goods' : 'refunded',
    refund_cents,
    payment_method_id: refund_cents > 0 ? payment_method_id : undefined,
    instructions: `Write ${return_no} on the parcel, and hand it in at any SF Express counter within 14 days.`,
    at: write.origin.at,
  }
  returns.push(made)
  return made
}

function newLines(
  { order_no }: StoredOrder,
  removed: ValuedLine[],
  added: ValuedLine[],
): StoredOrder['items'] {
  const items = added.map(({ sku_id, title, quantity, list_cents }) => ({
    sku_id,
    title,
    quantity,
    unit_price_cents: list_cents / quantity,
  }))
  return paidLines({ order_no, total_cents: costOfAdded(removed, added), items })
}

function takeUnits(
  { items }: StoredOrder,
  removed: ReturnType<typeof valueRemoved>,
  take: (line: StoredOrder['items'][number], taken: number) => unknown,
): void {
  for (const { line, quantity } of removed.flatMap(({ parts }) => parts)) {
    const item = items[line - 1]
    if (item) take(item, quantity)
  }
}
