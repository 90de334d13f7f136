import { defineDomain } from '../../index.js'
import { guardOrders, type OrderOptions } from './backend.js'
import { labels } from './labels.js'
import { payoutsOf } from './refunds.js'
import { orderRoutes } from './routes.js'
import { orderAddRemark } from './tools/order-add-remark.js'
import { orderCancel } from './tools/order-cancel.js'
import { orderChangeItems } from './tools/order-change-items.js'
import { orderChangePayment } from './tools/order-change-payment.js'
import { orderGet } from './tools/order-get.js'
import { orderHold } from './tools/order-hold.js'
import { orderRefundBatch } from './tools/order-refund-batch.js'
import { orderRefund } from './tools/order-refund.js'
import { orderReturn } from './tools/order-return.js'
import { orderSearch } from './tools/order-search.js'
import { orderUpdateAddress } from './tools/order-update-address.js'

export { httpOrders, type OrderAdapter } from './backend.js'
export type {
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
export type {
  AfterSales,
  BatchShipResult,
  ExactFilters,
  Hold,
  ItemData,
  OrderData,
  OrderDataList,
  OrderSearch,
  OrderStatus,
  PaymentMethod,
  PaymentMethods,
  Prices,
  RefundData,
  ReturnData,
  ShipmentData,
  StockLevels,
} from './schemas.js'
export type { ItemsIntent } from './item-writes.js'
export type { CancelIntent } from './tools/order-cancel.js'
export type { PaymentIntent } from './tools/order-change-payment.js'
export type { RefundIntent } from './tools/order-refund.js'

const TOOLS = [
  orderSearch,
  orderGet,
  orderAddRemark,
  orderCancel,
  orderRefund,
  orderRefundBatch,
  orderUpdateAddress,
  orderChangeItems,
  orderChangePayment,
  orderReturn,
  orderHold,
]

export default defineDomain<OrderOptions>({
  card: {
    name: 'order',
    area: 'Orders, cancellations and refunds',
    owner: 'Order team',
    version: '1.0.0',
    data_scope: "Orders of the caller's site; a customer's own orders",
    audit_needs: 'Who saw a buyer in plain text, and who asked for and approved each refund',
    labels,
  },
  requires: ['backend'],
  sharesIds: ({ backend }) => !backend.idsPerTenant,
  skills: new URL('skills', import.meta.url),
  tools: (options) => TOOLS.map((tool) => tool(guardOrders(options))),
  payouts: (options) => {
    const orders = guardOrders(options)
    return { order: async (call, orderNo) => payoutsOf(await orders.get(call, orderNo)) }
  },
  routes: orderRoutes,
})
