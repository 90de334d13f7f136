// Tools and routes reach the backend only through this, which checks the tenant of each record.
import { guardRecords, type Call, type RecordPage } from '../../index.js'
import type { WarehouseAdapter } from './backend.js'
import type { Inbound, InboundQuery, Stock } from './schemas.js'

export interface WarehouseOptions {
  backend: WarehouseAdapter
}

const deliveries = guardRecords<Inbound>({ tenantOf: ({ site }) => site })

export class Inventory {
  /** Call a method only if `has` says that it is there, and only for a SKU that was loaded. */
  readonly backend: Required<WarehouseAdapter>
  readonly stock = guardRecords<Stock>({ tenantOf: ({ site }) => site })

  constructor({ backend }: WarehouseOptions) {
    this.backend = backend as Required<WarehouseAdapter>
  }

  has(method: keyof WarehouseAdapter): boolean {
    return typeof this.backend[method] === 'function'
  }

  async getStock(call: Call, skuId: string): Promise<Stock> {
    return this.stock.one(call, await this.backend.getStock(call, skuId))
  }

  async searchInbound(call: Call, query: InboundQuery): Promise<RecordPage<Inbound>> {
    return deliveries.page(call, await this.backend.searchInbound(call, query))
  }
}
