// Why an order is where it is, joined from the order, its parcel and the stock of its goods.
import { addQuantities, type Call } from '../../index.js'
import type { LoadedOrder, Orders } from './backend.js'
import type { ShipmentData } from './schemas.js'

interface Blocker {
  code: 'awaiting_payment' | 'out_of_stock' | 'delivery_problem' | 'on_hold'
  message: string
}

export interface Progress {
  fulfillment: ShipmentData & { status_text: string }
  blockers: Blocker[]
  warnings: string[]
}

const SHIPMENT_TEXT: Record<string, string> = {
  not_shipped: 'Not handed to a carrier',
  in_transit: 'On its way',
  exception: 'The carrier reports a problem',
  delivered: 'Delivered',
  unknown: 'Could not be looked up',
}

const NOT_TRACKED = 'This shop does not show parcels here'
const NO_PARCEL =
  'Logistics could not be asked, so where the parcel is, and whether it is held up, is unknown.'
const NO_STOCK = 'Stock could not be looked up, so whether a shortage holds this order up is unknown.'

/** A look-up that fails becomes a warning. */
export async function progressOf(orders: Orders, call: Call, order: LoadedOrder): Promise<Progress> {
  // Only an order that waits to be shipped can be short of stock.
  const needs = order.status === 'paid' && orders.has('stock') ? needsOf(order) : new Map<string, number>()
  const skuIds = [...needs.keys()]
  const [shipment, levels] = await Promise.all([
    orders.has('shipment') ? orders.shipment(call, order.order_no).catch(() => undefined) : undefined,
    skuIds.length > 0 ? orders.stock(call, skuIds).catch(() => undefined) : undefined,
  ])
  const stock = new Map(levels?.items.map((level) => [level.sku_id, level.stock]))
  const warnings = [
    ...(shipment || !orders.has('shipment') ? [] : [NO_PARCEL]),
    ...(skuIds.every((id) => stock.has(id)) ? [] : [NO_STOCK]),
  ]
  const status = shipment?.status ?? 'unknown'
  const status_text = orders.has('shipment') ? (SHIPMENT_TEXT[status] ?? status) : NOT_TRACKED
  return {
    fulfillment: { ...shipment, status, status_text },
    blockers: [...blockersOf(order, shipment), ...shortages(needs, stock)],
    warnings,
  }
}

function blockersOf(
  { status, due_cents, holds }: LoadedOrder,
  shipment: ShipmentData | undefined,
): Blocker[] {
  const hasProblem = [shipment, ...(shipment?.parcels ?? [])].some((parcel) => parcel?.status === 'exception')
  const causes: [applies: unknown, Blocker['code'], message: string][] = [
    [status === 'pending_payment', 'awaiting_payment', 'The buyer has not paid yet.'],
    [due_cents, 'awaiting_payment', 'The buyer has not paid the difference for changed items.'],
    [holds.length > 0, 'on_hold', 'It is on hold; see holds.'],
    [hasProblem, 'delivery_problem', 'The carrier reports a problem; see the note in fulfillment.'],
  ]
  return causes.filter(([applies]) => applies).map(([, code, message]) => ({ code, message }))
}

/** A SKU may be on several lines. */
function needsOf({ items }: LoadedOrder): Map<string, number> {
  const needs = new Map<string, number>()
  for (const { sku_id, quantity } of items) needs.set(sku_id, addQuantities(needs.get(sku_id) ?? 0, quantity))
  return needs
}

function shortages(needs: Map<string, number>, stock: Map<string, number>): Blocker[] {
  return [...needs].flatMap(([skuId, quantity]): Blocker[] => {
    const left = stock.get(skuId)
    const message = `${skuId} is out of stock: the order needs ${quantity} and there are ${left}.`
    return left !== undefined && left < quantity ? [{ code: 'out_of_stock', message }] : []
  })
}
