import type { OrderDataList, OrderSearch } from '../../domains/order/index.js'
import { Refusal, type Call, type Loose } from '../../index.js'
import type { AdminApi } from './admin-api.js'
import { orderDataOf, STATES } from './order-data.js'
import { CUSTOMER_ORDERS, ORDERS } from './order-documents.js'
import { pageOf, rangeOf } from './paging.js'

export async function searchOrders(
  api: AdminApi,
  call: Call,
  query: OrderSearch & { email?: string },
): Promise<Loose<OrderDataList>> {
  const { status, created_from, created_to, user_id, email, cursor, limit, ...others } = query
  assertNone(others)
  const states = status === undefined ? undefined : STATES[status]
  if (status !== undefined && !states) return { items: [], total: 0 }

  const options = {
    ...rangeOf({ cursor, limit }),
    sort: { createdAt: 'DESC', code: 'DESC' },
    filter: {
      ...(states && { state: { in: states } }),
      ...((created_from || created_to) && {
        createdAt: {
          between: {
            start: created_from ?? '1970-01-01T00:00:00Z',
            end: created_to ?? '9999-01-01T00:00:00Z',
          },
        },
      }),
    },
  }
  // Vendure cannot filter orders by their buyer, but a customer lists their own.
  const customer = { ...(user_id && { id: { eq: user_id } }), ...(email && { emailAddress: { eq: email } }) }
  const { orders } =
    user_id || email
      ? await customerWithOrders(api, call, { customer, options })
      : await api.query(call, ORDERS, { options })
  return pageOf(orders.items.map(orderDataOf), orders.totalItems, query)
}

async function customerWithOrders(api: AdminApi, call: Call, variables: object) {
  const { customers } = await api.query(call, CUSTOMER_ORDERS, variables)
  return customers.items[0] ?? { orders: { items: [], totalItems: 0 } }
}

/** A filter that was ignored would return other people's orders. */
function assertNone(filters: object): void {
  const [name] = Object.entries(filters).find(([, value]) => value !== undefined) ?? []
  if (name)
    throw Refusal.invalidArgument(
      'UNSUPPORTED_FILTER',
      `Vendure cannot search orders by ${name}.`,
      'Use another filter.',
    )
}
