import Type from 'typebox'
import {
  defineRead,
  Money,
  Page,
  Paging,
  Refusal,
  Timestamp,
  type RecordPage,
  type ToolSpec,
} from '../../../index.js'
import type { Orders } from '../orders.js'
import { READERS } from '../roles.js'
import { moneyOf, StatusView } from '../views.js'
import { ExactFilters, OrderFilter, type OrderSearch } from '../schemas.js'

const Summary = Type.Object({
  ...StatusView.properties,
  created_at: Type.Optional(Timestamp()),
  user_id: Type.Optional(Type.String()),
  total: Money(),
  item_count: Type.Integer(),
})

export function orderSearch(orders: Orders): ToolSpec {
  const exact = orders.backend.searchFilters ?? []
  const filters = [...Object.keys(OrderFilter.properties), ...exact].join(', ')
  return defineRead({
    name: 'order_search',
    isSupported: orders.has('search'),
    scope: 'order:read',
    roles: READERS,
    description: {
      does: `Finds orders, newest first. Give at least one of ${filters}; all that you give must match exactly.`,
      useWhen: 'you have no order number, or the user asks about several orders.',
      notWhen: 'you have the order number: use order_get.',
      returns: 'a page of summaries, and the total. An order whose status is paid has not shipped.',
    },
    input: Type.Object({
      ...OrderFilter.properties,
      status: Type.Optional(orders.statusSchema()),
      ...(Type.Pick(ExactFilters, [...exact]).properties as typeof ExactFilters.properties),
      ...Paging,
    }),
    output: Page(Summary),
    async run(call, query) {
      assertFiltered(query, filters)
      const page = await orders.search(call, query)
      const items = page.items.map((order) => ({
        ...order,
        user_id: order.buyer.user_id,
        total: moneyOf(order, order.total_cents),
        item_count: order.items.reduce((count, { quantity }) => count + quantity, 0),
      }))
      return { ...page, items, hint: hintFor(page) }
    },
  })
}

function assertFiltered({ cursor: _, limit: __, ...given }: OrderSearch, filters: string): void {
  const { created_from, created_to } = given
  if (Object.values(given).every((value) => value === undefined)) {
    throw Refusal.invalidArgument(
      'FILTER_REQUIRED',
      `Give at least one of ${filters}.`,
      'Ask the user whose orders they mean, or from when.',
    )
  }
  if (created_from && created_to && created_from > created_to)
    throw Refusal.invalidArgument('EMPTY_PERIOD', 'created_from is after created_to.')
}

function hintFor({ total, next_cursor }: RecordPage<unknown>): string | undefined {
  if (total === 0 && !next_cursor) return 'No order matches. Check the filters with the user.'
  return next_cursor && 'There are more. Narrow the filters, or pass next_cursor as cursor.'
}
