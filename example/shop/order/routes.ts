import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox'
import Type, { type Static, type TObject } from 'typebox'
import {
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
} from '../../../domains/order/requests.js'
import {
  ExactFilters,
  OrderSearch,
  STATUSES,
  type OrderData,
  type OrderDataList,
} from '../../../domains/order/schemas.js'
import { allow, hasRole, ORDER_READERS, SUPPORT, type Caller, type Guard } from '../common/access.js'
import { IdempotentWrites } from '../common/idempotency.js'
import type { Ledger } from '../common/ledger.js'
import type { Write } from '../common/write.js'
import type { Accounts } from '../member/accounts.js'
import type { OrderChanges } from './changes.js'
import { ROLES_FOR, type Action, type StoredOrder } from './lifecycle.js'
import type { OrderBook } from './order-book.js'
import { showOrder } from './visibility.js'
import type { Wallets } from './wallets.js'

interface Options {
  authenticate: Guard
  ledger: Ledger
  orders: OrderBook
  changes: OrderChanges
  wallets: Wallets
  accounts: Accounts
}

const params = Type.Object({ no: Type.String() })
const Search = Type.Object({ ...OrderSearch(STATUSES).properties, ...ExactFilters.properties })
const SkuIds = Type.Object({ sku_ids: Type.Array(Type.String(), { maxItems: 20 }) })
const isStaff = (reader: Caller): boolean => hasRole(reader, SUPPORT)

export const orderRoutes: FastifyPluginAsyncTypebox<Options> = async (
  app,
  { authenticate, ledger, orders, changes, wallets, accounts },
) => {
  const writes = new IdempotentWrites(ledger)
  const readers = allow(ORDER_READERS)
  const show = (order: StoredOrder, reader: Caller): OrderData =>
    showOrder(order, reader, orders.holdsOn(order))

  function search(caller: Caller, query: OrderSearch): OrderDataList {
    const page = orders.search(caller, query)
    return { ...page, items: page.items.map((order) => show(order, caller)) }
  }

  function addWrite<Body extends TObject>(
    segment: string,
    action: Action,
    body: Body,
    apply: (write: Write, orderNo: string, body: Static<Body>) => StoredOrder,
  ): void {
    const options = { onRequest: allow(ROLES_FOR[action]), schema: { params, body: body as TObject } }
    app.post(`/orders/:no/${segment}`, options, (request, reply) => {
      const { no } = request.params
      writes.answer(request, reply, {
        apply: (write) => apply(write, no, request.body as Static<Body>),
        show,
        readableBy: (reader) => isStaff(reader) || orders.isBuyer(reader, no),
      })
    })
  }

  app.addHook('onRequest', authenticate)

  app.get('/orders', { onRequest: readers, schema: { querystring: Search } }, ({ caller, query }) =>
    search(caller, query),
  )
  app.post('/order-search', { onRequest: readers, schema: { body: Search } }, ({ caller, body }) =>
    search(caller, body),
  )

  app.get('/orders/:no', { onRequest: readers, schema: { params } }, ({ caller, params: { no } }) =>
    show(orders.get(caller, no), caller),
  )

  app.get(
    '/orders/:no/payment-methods',
    { onRequest: readers, schema: { params } },
    ({ caller, params: { no } }) => ({
      items: wallets.methodsFor(orders.get(caller, no)),
    }),
  )

  app.get(
    '/orders/:no/addresses',
    { onRequest: readers, schema: { params } },
    ({ caller, params: { no } }) => {
      const { site, buyer } = orders.get(caller, no)
      return accounts.addressBook(site, buyer.user_id, orders.ofSite(site))
    },
  )

  app.post(
    '/orders/:no/prices',
    { onRequest: allow(SUPPORT), schema: { params, body: SkuIds } },
    ({ caller, params: { no }, body }) => changes.pricesFor(orders.get(caller, no), body.sku_ids),
  )

  addWrite('remark', 'remark', RemarkRequest, (...args) => orders.remark(...args))
  addWrite('cancel', 'cancel', CancelRequest, (...args) => orders.cancel(...args))
  addWrite('refund', 'refund', RefundRequest, (...args) => orders.refund(...args))
  addWrite('address', 'update_address', AddressRequest, (...args) => changes.updateAddress(...args))
  addWrite('items', 'change_items', ItemsRequest, (...args) => changes.changeItems(...args))
  addWrite('returns', 'return', ReturnRequest, (...args) => changes.returnItems(...args))
  addWrite('receive-return', 'return', ReceiptRequest, (...args) => changes.receiveReturn(...args))
  addWrite('payment', 'change_payment', PaymentRequest, (...args) => changes.changePayment(...args))
  for (const action of ['hold', 'release'] as const)
    addWrite(action, action, HoldRequest, (write, no, body) => orders.setHold(write, no, action, body))

  app.post(
    '/orders/batch-ship',
    { onRequest: allow(ROLES_FOR.ship), schema: { body: BatchShipRequest } },
    (request, reply) => {
      writes.answer(request, reply, {
        apply: (write) => orders.shipAll(write, request.body),
        readableBy: isStaff,
      })
    },
  )

  app.delete('/orders/:no', { onRequest: allow(ROLES_FOR.delete), schema: { params } }, (request, reply) => {
    writes.answer(request, reply, {
      apply: (write) => orders.delete(write, request.params.no),
      readableBy: isStaff,
    })
  })

  app.get(
    '/order-requests/:key',
    { onRequest: readers, schema: { params: Type.Object({ key: Type.String() }) } },
    ({ caller, params: { key } }) => writes.lookUp(caller, key),
  )
}
