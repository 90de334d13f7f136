import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox'
import Type from 'typebox'
import { InboundQuery, StockTakeRequest, type Inbound } from '../../../domains/warehouse/schemas.js'
import { allow, PRODUCT_READERS, WAREHOUSE_LEADS, type Guard } from '../common/access.js'
import { IdempotentWrites } from '../common/idempotency.js'
import type { Ledger } from '../common/ledger.js'
import { Table } from '../common/table.js'
import type { Warehouses } from './warehouses.js'

interface Options {
  authenticate: Guard
  ledger: Ledger
  warehouses: Warehouses
  inbound: Inbound[]
}

const params = Type.Object({ id: Type.String() })

export const warehouseRoutes: FastifyPluginAsyncTypebox<Options> = async (app, options) => {
  const { authenticate, ledger, warehouses, inbound } = options
  const writes = new IdempotentWrites(ledger)
  const deliveries = new Table<Inbound>()
  for (const delivery of inbound) deliveries.add(delivery.inbound_id, delivery)

  app.addHook('onRequest', authenticate)
  app.addHook('onRequest', allow([...PRODUCT_READERS, 'warehouse_clerk', ...WAREHOUSE_LEADS]))

  app.get('/inventory/:id', { schema: { params } }, ({ caller, params: { id } }) =>
    warehouses.stockOf(caller, id),
  )

  app.post(
    '/inventory/:id/stock-take',
    { onRequest: allow(WAREHOUSE_LEADS), schema: { params, body: StockTakeRequest } },
    (request, reply) => {
      writes.answer(request, reply, {
        apply: (write) => warehouses.takeStock(write, request.params.id, request.body),
      })
    },
  )

  app.get('/inbound', { schema: { querystring: InboundQuery } }, ({ caller, query }) => {
    const { sku_id, warehouse_id, status, cursor, limit } = query
    const where = (delivery: Inbound): boolean =>
      delivery.site === caller.site &&
      (!sku_id || delivery.items.some((item) => item.sku_id === sku_id)) &&
      (!warehouse_id || delivery.warehouse_id === warehouse_id) &&
      (!status || delivery.status === status)
    return deliveries.page({ where, cursor, limit })
  })

  app.get('/warehouse-requests/:id', { schema: { params } }, ({ caller, params: { id } }) =>
    writes.lookUp(caller, id),
  )
}
