import { lookUpAt, type Backend, type Call, type Loose, type Recoverable } from '../../index.js'
import { InboundList, Stock, type InboundQuery, type StockTakeRequest } from './schemas.js'

/** Implement what your platform has. Tools and routes without a method are left out. */
export interface WarehouseAdapter extends Recoverable<Loose<Stock>> {
  getStock(call: Call, skuId: string): Promise<Loose<Stock> | undefined>
  searchInbound?(call: Call, query: InboundQuery): Promise<Loose<InboundList>>
  takeStock?(call: Call, skuId: string, request: StockTakeRequest): Promise<Loose<Stock>>
}

export function httpWarehouse(warehouse: Backend): WarehouseAdapter {
  return {
    getStock: (call, skuId) => warehouse.read(call, { path: ['inventory', skuId], reply: Stock }),
    searchInbound: (call, query) => warehouse.read(call, { path: ['inbound'], query, reply: InboundList }),
    takeStock: (call, skuId, body) =>
      warehouse.write(call, { method: 'POST', path: ['inventory', skuId, 'stock-take'], body, reply: Stock }),
    outcome: lookUpAt(warehouse, 'warehouse-requests', Stock),
  }
}
