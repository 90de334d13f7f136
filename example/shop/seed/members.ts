import { DAY, timestamp } from '../common/time.js'
import type { StoredMember } from '../member/accounts.js'
import type { StoredOrder } from '../order/lifecycle.js'

/** For the places whose addresses hold no postcode. */
const POSTCODES = {
  朝阳区: '100020',
  浦东新区: '200120',
  南山区: '518057',
  西湖区: '310012',
  武侯区: '610041',
  Dublin: 'D02 X285',
  Cork: 'T12 K8AF',
  Valletta: 'VLT 1117',
  Amsterdam: '1012 AB',
}

/** An account for each buyer. */
export function sampleMembers(orders: StoredOrder[], now: number): StoredMember[] {
  const daysAgo = (days: number): string => timestamp(now - days * DAY)
  const particulars: Record<string, Partial<StoredMember>> = {
    U123456: {
      points: 1200,
      tags: ['vip'],
      notes: [{ text: 'Prefers to be called in the evening.', by: 'agent', at: daysAgo(20) }],
    },
    U300001: { hold: { reason: 'Three parcels reported missing in a month.', by: 'risk', at: daysAgo(1) } },
    U300002: { status: 'blocked', tags: ['chargeback'] },
  }
  const oneOrderEach = new Map(orders.map((order) => [order.buyer.user_id, order]))
  return Array.from(oneOrderEach.values(), ({ site, buyer }, index) => ({
    ...buyer,
    site,
    postcode: postcodeIn(buyer.address),
    status: 'active',
    version: 1,
    created_at: daysAgo(200 + index),
    points: 100 + (index % 20) * 50,
    tags: [],
    notes: [],
    ...particulars[buyer.user_id],
  }))
}

function postcodeIn(address: string): string | undefined {
  return (
    /\d{5}$/.exec(address)?.[0] ?? Object.entries(POSTCODES).find(([place]) => address.includes(place))?.[1]
  )
}
