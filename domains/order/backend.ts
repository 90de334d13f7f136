import Type from 'typebox'
import {
  AddressBook,
  guardAdapter,
  guardRecords,
  hasRole,
  lookUpAt,
  type Backend,
  type Call,
  type Complete,
  type DomainOptions,
  type Loose,
  type RecordRules,
  type Recoverable,
  type SavedAddress,
} from '../../index.js'
import { safeLabel } from './method-labels.js'
import { SUPPORT } from './roles.js'
import type {
  AddressRequest,
  BatchShipRequest,
  CancelRequest,
  HoldRequest,
  ItemsRequest,
  PaymentRequest,
  ReceiptRequest,
  RefundRequest,
  RemarkRequest,
  ReturnRequest,
} from './requests.js'
import {
  BatchShipResult,
  OrderData,
  OrderDataList,
  OrderSearch,
  PaymentMethods,
  Prices,
  ShipmentData,
  STATUSES,
  StockLevels,
  type ExactFilters,
  type PaymentMethod,
} from './schemas.js'

/** Implement what your platform has. Tools and routes without a method are left out. */
export interface OrderAdapter extends Recoverable<Loose<OrderData>> {
  /** True if two tenants can have different records with one id and no `site`. */
  idsPerTenant?: boolean
  /** The platform's own statuses beside the usual six, each with the words to show for it. */
  statuses?: Record<string, string>
  /** False if cancelling an order leaves its payment as it is. */
  refundsOnCancel?: boolean
  /** False if a coupon stays used when its order is cancelled. */
  returnsCouponsOnCancel?: boolean
  /** The further filters that `search` applies. */
  searchFilters?: readonly (keyof ExactFilters)[]
  /** How an address must be written, if the platform keeps it in parts. The model is told the description. */
  addressFormat?: { pattern: RegExp; description: string }
  /** A sentence on how the buyer pays a difference for which no payment method was chosen. */
  howDueIsPaid?: string
  get(call: Call, orderNo: string): Promise<Loose<OrderData> | undefined>
  search?(call: Call, query: OrderSearch): Promise<Loose<OrderDataList>>
  shipment?(call: Call, orderNo: string): Promise<Loose<ShipmentData>>
  stock?(call: Call, skuIds: string[]): Promise<StockLevels>
  /** With it, refunds and differences take a `payment_method_id`, which the adapter must then honour. */
  paymentMethods?(call: Call, orderNo: string): Promise<Loose<PaymentMethods>>
  addresses?(call: Call, orderNo: string): Promise<Loose<AddressBook>>
  remark?(call: Call, orderNo: string, request: RemarkRequest): Promise<Loose<OrderData>>
  cancel?(call: Call, orderNo: string, request: CancelRequest): Promise<Loose<OrderData>>
  refund?(call: Call, orderNo: string, request: RefundRequest): Promise<Loose<OrderData>>
  updateAddress?(call: Call, orderNo: string, request: AddressRequest): Promise<Loose<OrderData>>
  /** Before shipping. It needs `paymentMethods`. */
  changePayment?(call: Call, orderNo: string, request: PaymentRequest): Promise<Loose<OrderData>>
  /** After shipping. An exchange needs `prices`. */
  returnItems?(call: Call, orderNo: string, request: ReturnRequest): Promise<Loose<OrderData>>
  /** For the admin UI: the goods of a return have arrived, so its refund is paid. */
  receiveReturn?(call: Call, orderNo: string, request: ReceiptRequest): Promise<Loose<OrderData>>
  /** Before shipping. Adding an item needs `prices`. */
  changeItems?(call: Call, orderNo: string, request: ItemsRequest): Promise<Loose<OrderData>>
  prices?(call: Call, orderNo: string, skuIds: string[]): Promise<Prices>
  /** Give both or neither. */
  hold?(call: Call, orderNo: string, request: HoldRequest): Promise<Loose<OrderData>>
  release?(call: Call, orderNo: string, request: HoldRequest): Promise<Loose<OrderData>>
  batchShip?(call: Call, request: BatchShipRequest): Promise<BatchShipResult>
  delete?(call: Call, orderNo: string): Promise<unknown>
}

export interface OrderOptions extends Pick<DomainOptions, 'roles'> {
  backend: OrderAdapter
}

const EMPTY = {
  buyer: {},
  items: [],
  coupons: [],
  shipping_cents: 0,
  refunds: [],
  returns: [],
  remarks: [],
  events: [],
  holds: [],
}
export type LoadedOrder = OrderData & Required<Pick<OrderData, keyof typeof EMPTY>> & { status_text: string }

export function guardOrders({ backend, roles }: OrderOptions) {
  const statuses: Record<string, string> = { ...STATUSES, ...backend.statuses }
  const isCustomer = ({ principal }: Call): boolean =>
    hasRole(principal, ['customer'], roles) && !hasRole(principal, SUPPORT, roles)
  const rules: RecordRules<OrderData, LoadedOrder> = {
    owner: { of: ({ buyer }) => buyer?.user_id, isRequiredFor: isCustomer },
    present: (data, call) => ({
      ...EMPTY,
      ...(isCustomer(call) ? withoutStaffText(data) : data),
      status_text: statuses[data.status] ?? data.status,
    }),
  }
  const order = guardRecords(rules)
  const orders = guardAdapter(backend, {
    get: order.one,
    search: (call: Call, page: Loose<OrderDataList>, query: OrderSearch) =>
      guardRecords({ ...rules, isVisible: (_call, each) => matches(each, query) }).page(call, page),
    shipment: guardRecords<ShipmentData>().one,
    stock: 'unchecked',
    prices: 'unchecked',
    paymentMethods: guardRecords<PaymentMethod>({ present: withSafeLabel }).all,
    addresses: guardRecords<SavedAddress>().all,
    remark: order.reply,
    cancel: order.reply,
    refund: order.reply,
    updateAddress: order.reply,
    changePayment: order.reply,
    returnItems: order.reply,
    receiveReturn: order.reply,
    changeItems: order.reply,
    hold: order.reply,
    release: order.reply,
    batchShip: 'unchecked',
    delete: 'unchecked',
  })
  const { refundsOnCancel = true, returnsCouponsOnCancel = true, searchFilters = [] } = backend
  const settings = {
    refundsOnCancel,
    returnsCouponsOnCancel,
    searchFilters,
    addressFormat: backend.addressFormat,
    howDueIsPaid: backend.howDueIsPaid,
    statuses,
    query: OrderSearch(statuses),
  }
  return { ...orders, ...settings, search: order.ownSearch(orders.search), isCustomer }
}
export type Orders = ReturnType<typeof guardOrders>

/** A backend may ignore a filter or match a part of it. What the order does not show is left to the backend. */
function matches({ status, buyer, created_at }: OrderData, query: OrderSearch): boolean {
  const isOther = (wanted?: string, found?: string): boolean =>
    Boolean(wanted && found) && String(wanted).toLowerCase() !== String(found).toLowerCase()
  // A backend may compare whole seconds.
  const isBefore = (a = '', b = ''): boolean => Date.parse(b) - Date.parse(a) >= 1000
  return !(
    isOther(query.status, status) ||
    isOther(query.user_id, buyer?.user_id) ||
    isBefore(created_at, query.created_from) ||
    isBefore(query.created_to, created_at)
  )
}

function withSafeLabel(method: PaymentMethod): PaymentMethod {
  return { ...method, label: safeLabel(method.label) }
}

function withoutStaffText(order: OrderData): OrderData {
  const refunds = order.refunds?.map((refund) => ({ ...refund, reason: '', by: '' })) ?? []
  return { ...order, remarks: [], holds: [], refunds }
}

export function httpOrders(
  services: Record<'orders' | 'logistics' | 'products', Backend>,
): Complete<OrderAdapter> {
  const { orders, logistics, products } = services
  const post = (action: string) => (call: Call, orderNo: string, body: unknown) =>
    orders.write(call, { method: 'POST', path: ['orders', orderNo, action], body, reply: OrderData })
  return {
    searchFilters: ['phone', 'email', 'tracking_no', 'sku_id'],
    get: (call, orderNo) => orders.read(call, { path: ['orders', orderNo], reply: OrderData }),
    // A phone number or an email in a URL would reach access logs.
    search: (call, query) =>
      (query.phone ?? query.email)
        ? orders.read(call, { method: 'POST', path: ['order-search'], body: query, reply: OrderDataList })
        : orders.read(call, { path: ['orders'], query, reply: OrderDataList }),
    shipment: (call, orderNo) => logistics.read(call, { path: ['logistics', orderNo], reply: ShipmentData }),
    stock: (call, skuIds) =>
      products.read(call, { path: ['stock'], query: { sku_ids: skuIds.join() }, reply: StockLevels }),
    prices: (call, orderNo, sku_ids) =>
      orders.read(call, {
        method: 'POST',
        path: ['orders', orderNo, 'prices'],
        body: { sku_ids },
        reply: Prices,
      }),
    paymentMethods: (call, orderNo) =>
      orders.read(call, { path: ['orders', orderNo, 'payment-methods'], reply: PaymentMethods }),
    addresses: (call, orderNo) =>
      orders.read(call, { path: ['orders', orderNo, 'addresses'], reply: AddressBook }),
    remark: post('remark'),
    cancel: post('cancel'),
    refund: post('refund'),
    updateAddress: post('address'),
    changePayment: post('payment'),
    returnItems: post('returns'),
    receiveReturn: post('receive-return'),
    changeItems: post('items'),
    hold: post('hold'),
    release: post('release'),
    batchShip: (call, body) =>
      orders.write(call, { method: 'POST', path: ['orders', 'batch-ship'], body, reply: BatchShipResult }),
    delete: (call, orderNo) =>
      orders.write(call, { method: 'DELETE', path: ['orders', orderNo], reply: Type.Unknown() }),
    outcome: lookUpAt(orders, 'order-requests', OrderData),
  }
}
