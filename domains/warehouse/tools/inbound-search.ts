import Type from 'typebox'
import { defineRead, Page, Paging, Refusal, type ToolSpec } from '../../../index.js'
import type { Inventory } from '../inventory.js'
import { READERS } from '../roles.js'
import { Inbound, InboundFilter, type InboundStatus } from '../schemas.js'

const STATUS_TEXT: Record<string, string> = {
  ordered: 'Ordered, not yet sent by the supplier',
  in_transit: 'On its way to the warehouse',
  delayed: 'Delayed',
  received: 'Received, and counted in the stock',
  cancelled: 'Cancelled',
} satisfies Record<InboundStatus, string>

export const inboundSearch = (inventory: Inventory): ToolSpec =>
  defineRead({
    name: 'inbound_search',
    isSupported: inventory.has('searchInbound'),
    scope: 'warehouse:read',
    roles: READERS,
    description: {
      does: 'Finds deliveries from suppliers by SKU, warehouse or status. Give at least one filter.',
      useWhen: 'the user asks when something is back in stock, or what is due or late at a warehouse.',
      notWhen: "they ask about a buyer's parcel: use order_get.",
      returns: 'a page of deliveries with their goods. expected_at is an estimate, not a promise.',
    },
    input: Type.Object({ ...InboundFilter.properties, ...Paging }),
    output: Page(Type.Object({ ...Type.Omit(Inbound, ['site']).properties, status_text: Type.String() })),
    async run(call, query) {
      if (!(query.sku_id ?? query.warehouse_id ?? query.status)) {
        throw Refusal.invalidArgument(
          'FILTER_REQUIRED',
          'Give at least one of sku_id, warehouse_id and status.',
          'For what is late, use the status delayed.',
        )
      }
      const page = await inventory.searchInbound(call, query)
      return {
        ...page,
        items: page.items.map((inbound) => ({
          ...inbound,
          status_text: STATUS_TEXT[inbound.status] ?? inbound.status,
        })),
        hint: page.total === 0 ? 'No delivery matches. Do not guess a date.' : undefined,
      }
    },
  })
