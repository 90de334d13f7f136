import type { Inbound, InboundStatus } from '../../../domains/warehouse/schemas.js'
import { DAY, timestamp } from '../common/time.js'

export function sampleInbound(now: number): Inbound[] {
  const inbound = (
    inbound_id: string,
    warehouse_id: string,
    status: InboundStatus,
    inDays: number,
    goods: Record<string, number>,
  ): Inbound => ({
    inbound_id,
    site: warehouse_id === 'W-DUB' ? 'eu' : 'us',
    warehouse_id,
    status,
    supplier: 'S-1001' in goods || 'S-1002' in goods ? 'Shenzhen Audio Works' : 'Bergamo Appliances',
    expected_at: timestamp(now + inDays * DAY),
    received_at: status === 'received' ? timestamp(now + inDays * DAY) : undefined,
    items: Object.entries(goods).map(([sku_id, quantity]) => ({ sku_id, quantity })),
  })
  return [
    inbound('IN-1001', 'W-SEA', 'in_transit', 4, { 'S-1001': 200, 'S-1002': 100 }),
    {
      ...inbound('IN-1002', 'W-NJ', 'delayed', 12, { 'S-1003': 60 }),
      note: 'The container is held at the port.',
    },
    inbound('IN-1003', 'W-DUB', 'ordered', 20, { 'S-1004': 40 }),
    inbound('IN-1004', 'W-SEA', 'received', -15, { 'S-1002': 50 }),
  ]
}
