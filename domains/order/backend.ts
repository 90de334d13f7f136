import Type from 'typebox'
import { lookUpAt, type Backend, type Call, type Finding, type Loose, type Recoverable } from '../../index.js'
import {
  BatchShipResult,
  OrderData,
  OrderDataList,
  Prices,
  ShipmentData,
  StockLevels,
  type AddressRequest,
  type BatchShipRequest,
  type CancelRequest,
  type ExactFilters,
  type HoldRequest,
  type ItemsRequest,
  type Order,
  type OrderList,
  type OrderQuery,
  type OrderSearch,
  type RefundRequest,
  type RemarkRequest,
  type ReturnRequest,
  type Shipment,
} from './schemas.js'

/** Implement what your platform has. Tools and routes without a method are left out. */
export interface OrderAdapter extends Recoverable<Loose<OrderData>> {
  /** The platform's own statuses beside the usual six, each with the words to show for it. */
  statuses?: Record<string, string>
  /** False if cancelling an order leaves its payment as it is. */
  refundsOnCancel?: boolean
  /** The further filters that `search` applies. */
  searchFilters?: readonly (keyof ExactFilters)[]
  /** How an address must be written, if the platform keeps it in parts. The model is told the description. */
  addressFormat?: { pattern: RegExp; description: string }
  get(call: Call, orderNo: string): Promise<Loose<OrderData> | undefined>
  search?(call: Call, query: OrderSearch): Promise<Loose<OrderDataList>>
  shipment?(call: Call, orderNo: string): Promise<Loose<ShipmentData>>
  stock?(call: Call, skuIds: string[]): Promise<StockLevels>
  remark?(call: Call, orderNo: string, request: RemarkRequest): Promise<Loose<OrderData>>
  cancel?(call: Call, orderNo: string, request: CancelRequest): Promise<Loose<OrderData>>
  refund?(call: Call, orderNo: string, request: RefundRequest): Promise<Loose<OrderData>>
  updateAddress?(call: Call, orderNo: string, request: AddressRequest): Promise<Loose<OrderData>>
  /** After shipping. An exchange needs `prices`. */
  returnItems?(call: Call, orderNo: string, request: ReturnRequest): Promise<Loose<OrderData>>
  /** Before shipping. Adding an item needs `prices`. */
  changeItems?(call: Call, orderNo: string, request: ItemsRequest): Promise<Loose<OrderData>>
  prices?(call: Call, orderNo: string, skuIds: string[]): Promise<Prices>
  /** Give both or neither. */
  hold?(call: Call, orderNo: string, request: HoldRequest): Promise<Loose<OrderData>>
  release?(call: Call, orderNo: string, request: HoldRequest): Promise<Loose<OrderData>>
  batchShip?(call: Call, request: BatchShipRequest): Promise<BatchShipResult>
  delete?(call: Call, orderNo: string): Promise<unknown>
}

/** An adapter for services that have each of these methods and give every field. */
export interface OrderBackend extends OrderAdapter {
  search(call: Call, query: OrderQuery): Promise<OrderList>
  get(call: Call, orderNo: string): Promise<Order>
  shipment(call: Call, orderNo: string): Promise<Shipment>
  stock(call: Call, skuIds: string[]): Promise<StockLevels>
  remark(call: Call, orderNo: string, request: RemarkRequest): Promise<Order>
  cancel(call: Call, orderNo: string, request: CancelRequest): Promise<Order>
  refund(call: Call, orderNo: string, request: RefundRequest): Promise<Order>
  batchShip(call: Call, request: BatchShipRequest): Promise<BatchShipResult>
  delete(call: Call, orderNo: string): Promise<unknown>
  /** What became of the write with this idempotency key. */
  outcome(call: Call, key: string): Promise<Finding<Order>>
}

// Replies are typed as complete, but one that lacks an optional field is accepted.
const OrderReply = Type.Unsafe<Order>(OrderData)
const ListReply = Type.Unsafe<OrderList>(OrderDataList)
const ShipmentReply = Type.Unsafe<Shipment>(ShipmentData)
const Nothing = Type.Unknown()

/** `extended` says that the services also have the routes for exact searches, addresses, returns and holds. */
export function httpOrders(
  services: Record<'orders' | 'logistics' | 'products', Backend>,
  { extended = false } = {},
): OrderBackend {
  const { orders, logistics, products } = services
  const post = (action: string) => (call: Call, orderNo: string, body: unknown) =>
    orders.write(call, { method: 'POST', path: ['orders', orderNo, action], body, reply: OrderReply })
  const extension: Partial<OrderBackend> = {
    searchFilters: ['phone', 'email', 'tracking_no', 'sku_id'],
    // A phone number or an email in a URL would reach access logs.
    search: (call, query: OrderSearch) =>
      (query.phone ?? query.email)
        ? orders.read(call, { method: 'POST', path: ['order-search'], body: query, reply: ListReply })
        : orders.read(call, { path: ['orders'], query, reply: ListReply }),
    prices: (call, orderNo, sku_ids) =>
      orders.read(call, {
        method: 'POST',
        path: ['orders', orderNo, 'prices'],
        body: { sku_ids },
        reply: Prices,
      }),
    updateAddress: post('address'),
    returnItems: post('returns'),
    changeItems: post('items'),
    hold: post('hold'),
    release: post('release'),
  }
  return {
    search: (call, query) => orders.read(call, { path: ['orders'], query, reply: ListReply }),
    get: (call, orderNo) => orders.read(call, { path: ['orders', orderNo], reply: OrderReply }),
    shipment: (call, orderNo) => logistics.read(call, { path: ['logistics', orderNo], reply: ShipmentReply }),
    stock: (call, skuIds) =>
      products.read(call, { path: ['stock'], query: { sku_ids: skuIds.join() }, reply: StockLevels }),
    remark: post('remark'),
    cancel: post('cancel'),
    refund: post('refund'),
    batchShip: (call, body) =>
      orders.write(call, { method: 'POST', path: ['orders', 'batch-ship'], body, reply: BatchShipResult }),
    delete: (call, orderNo) =>
      orders.write(call, { method: 'DELETE', path: ['orders', orderNo], reply: Nothing }),
    outcome: lookUpAt(orders, 'order-requests', OrderReply),
    ...(extended && extension),
  }
}
