// The rules for orders. Roles are left to the routes; sites and owners are checked here.
import createError from '@fastify/error'
import type {
  BatchShipRequest,
  CancelRequest,
  HoldRequest,
  RefundRequest,
  RemarkRequest,
} from '../../../domains/order/requests.js'
import type { BatchShipResult, Hold, OrderSearch } from '../../../domains/order/schemas.js'
import { isSamePhone } from '../../../index.js'
import { formatMoney } from '../../../schemas/money.js'
import type { Caller } from '../common/access.js'
import { Forbidden, NotFound } from '../common/errors.js'
import { Table, type Page } from '../common/table.js'
import { isWithin } from '../common/time.js'
import type { Write } from '../common/write.js'
import { assertPermits, moveTo, permits, type Action, type StoredOrder } from './lifecycle.js'
import { payBack, promisedCents, refundableCents } from './refunds.js'
import { maySee } from './visibility.js'
import type { Wallets } from './wallets.js'

export interface Warehouse {
  hasStock(skuId: string, quantity: number): boolean
  restock(write: Write, skuId: string, quantity: number): void
}

export interface Carrier {
  dispatch(orderNo: string): void
  trackingNumbersOf(orderNo: string): string[]
}

export interface Customers {
  holdOf(site: string, userId: string): Omit<Hold, 'on'> | undefined
}

const RefundTooLarge = createError<[string]>('REFUND_TOO_LARGE', 'At most %s can be refunded.', 422)

export class OrderBook {
  readonly #orders = new Table<StoredOrder>()
  readonly #warehouse: Warehouse
  readonly #carrier: Carrier
  readonly #customers: Customers
  readonly #wallets: Wallets

  constructor(
    orders: StoredOrder[],
    warehouse: Warehouse,
    carrier: Carrier,
    customers: Customers,
    wallets: Wallets,
  ) {
    const oldestFirst = orders.toSorted((a, b) => (a.created_at < b.created_at ? -1 : 1))
    for (const order of oldestFirst) this.#orders.add(order.order_no, order)
    this.#warehouse = warehouse
    this.#carrier = carrier
    this.#customers = customers
    this.#wallets = wallets
  }

  get(caller: Caller, orderNo: string): StoredOrder {
    const order = this.#orders.get(orderNo)
    if (!order) throw new NotFound('order')
    if (!maySee(caller, order)) throw new Forbidden()
    return order
  }

  /** For the shop's other services, oldest first. It leaves to them what a caller may learn of these. */
  ofSite(site: string): StoredOrder[] {
    return this.#orders.rows().filter((order) => order.site === site)
  }

  isBuyer(caller: Caller, orderNo: string): boolean {
    return this.#orders.get(orderNo)?.buyer.user_id === caller.id
  }

  search(caller: Caller, query: OrderSearch, isWanted = (_order: StoredOrder) => true): Page<StoredOrder> {
    const { user_id, status, created_from, created_to, phone, email, tracking_no, sku_id, cursor, limit } =
      query
    const where = (order: StoredOrder): boolean =>
      (!user_id || order.buyer.user_id === user_id) &&
      (!status || order.status === status) &&
      (!email || order.buyer.email.toLowerCase() === email.toLowerCase()) &&
      (!sku_id || order.items.some((item) => item.sku_id === sku_id)) &&
      (!tracking_no || this.#carrier.trackingNumbersOf(order.order_no).includes(trackingKey(tracking_no))) &&
      (!phone || isSamePhone(order.buyer.phone, phone)) &&
      isWithin(order.created_at, created_from, created_to) &&
      isWanted(order) &&
      maySee(caller, order)
    return this.#orders.page({ where, cursor, limit, newestFirst: true })
  }

  holdsOn({ hold, site, buyer }: StoredOrder): Hold[] {
    const onCustomer = this.#customers.holdOf(site, buyer.user_id)
    return [
      ...(hold ? [{ ...hold, on: 'order' } as const] : []),
      ...(onCustomer ? [{ ...onCustomer, on: 'customer' } as const] : []),
    ]
  }

  /** For the shop's other services. */
  isOnHold(site: string, userId: string, orderNo = ''): boolean {
    return Boolean(this.#customers.holdOf(site, userId) ?? this.#orders.get(orderNo)?.hold)
  }

  setHold(write: Write, orderNo: string, action: 'hold' | 'release', { reason }: HoldRequest): StoredOrder {
    const order = this.open(write, orderNo, action)
    const { by, at } = write.origin
    order.hold = action === 'hold' ? { reason, by, at } : undefined
    addRemark(write, order, `${action === 'hold' ? 'Held' : 'Released'}: ${reason}`)
    order.version += 1
    write.record({ action, subject: orderNo })
    return order
  }

  remark(write: Write, orderNo: string, { remark }: RemarkRequest): StoredOrder {
    const order = this.open(write, orderNo, 'remark')
    addRemark(write, order, remark)
    order.version += 1
    write.record({ action: 'remark', subject: orderNo })
    return order
  }

  cancel(write: Write, orderNo: string, { reason, remark }: CancelRequest): StoredOrder {
    const order = this.open(write, orderNo, 'cancel')
    const { by, at } = write.origin
    const amount_cents = refundableCents(order, true)
    moveTo(order, 'cancelled', at)
    delete order.due_cents
    const payment_method_id = amount_cents > 0 ? this.#wallets.credit(order, amount_cents) : undefined
    if (amount_cents > 0)
      payBack(order, { amount_cents, payment_method_id, include_shipping: true, reason, by, at })
    if (order.coupons.length > 0) order.events.push({ type: 'coupon_released', at })
    if (remark) addRemark(write, order, remark)
    order.version += 1
    write.record({
      action: 'cancel',
      subject: orderNo,
      amount_cents,
      currency: order.currency,
      payment_method_id,
    })
    // Stock is taken when an order is placed, so an unpaid order gives it back too.
    for (const { sku_id, quantity } of order.items) this.#warehouse.restock(write, sku_id, quantity)
    return order
  }

  refund(write: Write, orderNo: string, request: RefundRequest): StoredOrder {
    const order = this.open(write, orderNo, 'refund')
    const { amount_cents, reason, include_shipping = false } = request
    const { by, at } = write.origin
    const { currency } = order
    const most = refundableCents(order, include_shipping)
    if (amount_cents > most) throw new RefundTooLarge(formatMoney({ minor: most, currency }))
    const payment_method_id = this.#wallets.credit(order, amount_cents, request.payment_method_id)
    if (amount_cents === refundableCents(order, true) + promisedCents(order)) moveTo(order, 'refunding', at)
    payBack(order, { amount_cents, payment_method_id, include_shipping, reason, by, at })
    order.version += 1
    write.record({ action: 'refund', subject: orderNo, amount_cents, currency, payment_method_id })
    return order
  }

  shipAll(write: Write, { order_nos }: BatchShipRequest): BatchShipResult {
    write.checkVersion('none')
    const result: BatchShipResult = { shipped: [], skipped: [] }
    for (const order_no of new Set(order_nos)) {
      const outcome = this.#ship(write, order_no)
      if (outcome === 'SHIPPED') result.shipped.push(order_no)
      else result.skipped.push({ order_no, reason: outcome })
    }
    return result
  }

  delete(write: Write, orderNo: string): void {
    this.open(write, orderNo, 'delete')
    this.#orders.delete(orderNo)
    write.record({ action: 'delete', subject: orderNo })
  }

  #ship(
    write: Write,
    orderNo: string,
  ): 'SHIPPED' | 'NOT_FOUND' | 'INVALID_ORDER_STATE' | 'ON_HOLD' | 'OUT_OF_STOCK' {
    const order = this.#orders.get(orderNo)
    if (!order || !maySee(write.caller, order)) return 'NOT_FOUND'
    if (!permits(order, 'ship')) return 'INVALID_ORDER_STATE'
    if (this.holdsOn(order).length > 0 || order.due_cents) return 'ON_HOLD'
    if (!order.items.every((item) => this.#warehouse.hasStock(item.sku_id, item.quantity)))
      return 'OUT_OF_STOCK'
    this.#carrier.dispatch(orderNo)
    moveTo(order, 'shipped', write.origin.at)
    order.version += 1
    write.record({ action: 'ship', subject: orderNo })
    return 'SHIPPED'
  }

  /** Gives the order if this write may change it now. */
  open(write: Write, orderNo: string, action: Action): StoredOrder {
    const order = this.get(write.caller, orderNo)
    write.checkVersion(order.version)
    assertPermits(order, action)
    return order
  }
}

/** Labels print a number in groups. */
function trackingKey(typed: string): string {
  return typed.replace(/[\s-]/g, '').toUpperCase()
}

export function addRemark({ origin: { by, client, at } }: Write, order: StoredOrder, text: string): void {
  order.remarks.push({ text, by, via: client ?? 'unknown', at })
}
