import { paidLines } from '../../../domains/order/item-values.js'
import type { ProductSales, SummaryData } from '../../../domains/report/schemas.js'
import type { StoredOrder } from '../order/lifecycle.js'
import type { Catalog } from '../product/catalog.js'
import type { StoredTicket } from '../ticket/lifecycle.js'
import { createdIn, type Period } from './period.js'

export function summarise(period: Period, allOrders: StoredOrder[], allTickets: StoredTicket[]): SummaryData {
  const orders = allOrders.filter(createdIn(period))
  const tickets = allTickets.filter(createdIn(period))
  return {
    ...period,
    order_count: orders.length,
    orders_by_status: tally(orders.map(({ status }) => status)),
    sales: salesIn(period, allOrders),
    ticket_count: tickets.length,
    tickets_by_type: tally(tickets.map(({ type }) => type)),
    tickets_by_status: tally(tickets.map(({ status }) => status)),
  }
}

function salesIn(period: Period, allOrders: StoredOrder[]): SummaryData['sales'] {
  const isIn = createdIn(period)
  const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0)
  const sales = tally(allOrders.map(({ currency }) => currency)).map(({ name: currency }) => {
    const all = allOrders.filter((order) => order.currency === currency)
    const created = all.filter(isIn)
    const refunds = all.flatMap((order) => order.refunds).filter(({ at }) => isIn({ created_at: at }))
    return {
      currency,
      order_count: created.length,
      paid_cents: sum(created.map((order) => order.paid_cents)),
      refunded_cents: sum(created.map((order) => order.refunded_cents)),
      refunded_in_period_cents: sum(refunds.map((refund) => refund.amount_cents)),
    }
  })
  return sales.filter((each) => each.order_count > 0 || each.refunded_in_period_cents > 0)
}

export function salesByProduct(
  period: Period,
  allOrders: StoredOrder[],
  catalog: Pick<Catalog, 'productOf'>,
): ProductSales {
  const sales = new Map<string, ProductSales['items'][number] & { orders: Set<string> }>()
  const orders = allOrders
    .filter(createdIn(period))
    .filter((order) => order.paid_cents > 0 && order.status !== 'cancelled')
  for (const order of orders) {
    for (const line of paidLines(order)) {
      const { product_id, title, currency } = catalog.productOf(line.sku_id)
      const sold = sales.get(product_id) ?? {
        product_id,
        title,
        currency,
        order_count: 0,
        quantity: 0,
        paid_cents: 0,
        orders: new Set(),
      }
      sold.order_count = sold.orders.add(order.order_no).size
      const kept = line.quantity - (line.returned_quantity ?? 0)
      sold.quantity += kept
      sold.paid_cents += Math.ceil((line.paid_cents * kept) / line.quantity)
      sales.set(product_id, sold)
    }
  }
  const items = Array.from(sales.values(), ({ orders: _, ...sold }) => sold)
  return { items: items.sort((a, b) => b.quantity - a.quantity) }
}

function tally(names: string[]): { name: string; count: number }[] {
  return [...new Set(names)]
    .sort()
    .map((name) => ({ name, count: names.filter((each) => each === name).length }))
}
