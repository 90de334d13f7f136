import { defineDomain } from '../../index.js'
import { labels } from './labels.js'
import { Orders, type OrderOptions } from './orders.js'
import { orderRoutes } from './routes.js'
import { orderAddRemark } from './tools/order-add-remark.js'
import { orderCancel } from './tools/order-cancel.js'
import { orderGet } from './tools/order-get.js'
import { orderRefund } from './tools/order-refund.js'
import { orderSearch } from './tools/order-search.js'

export { httpOrders, type OrderAdapter, type OrderBackend } from './backend.js'
export type { OrderOptions } from './orders.js'
export type {
  AfterSales,
  BatchShipRequest,
  BatchShipResult,
  CancelRequest,
  Order,
  OrderData,
  OrderDataList,
  OrderList,
  OrderQuery,
  OrderSearch,
  OrderStatus,
  RefundData,
  RefundRequest,
  RemarkRequest,
  Shipment,
  ShipmentData,
  StockLevels,
} from './schemas.js'
export type { CancelIntent } from './tools/order-cancel.js'
export type { RefundIntent } from './tools/order-refund.js'

const TOOLS = [orderSearch, orderGet, orderAddRemark, orderCancel, orderRefund]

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
  skills: new URL('skills', import.meta.url),
  tools: (options) => TOOLS.map((tool) => tool(new Orders(options))),
  routes: orderRoutes,
})
