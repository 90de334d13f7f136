// What several tools show of an order.
import Type from 'typebox'
import { Refusal, type Money, type Subject } from '../../index.js'
import type { LoadedOrder } from './orders.js'

export const StatusView = Type.Object({
  order_no: Type.String(),
  status: Type.String(),
  status_text: Type.String(),
})

export function subjectOf({ order_no, site }: { order_no: string; site?: string }): Subject {
  return { tenant: site, type: 'order', id: order_no }
}

export function moneyOf({ currency, decimal_places }: LoadedOrder, minor: number): Money {
  return { minor, currency, places: decimal_places }
}

export function allows({ allowed_actions }: LoadedOrder, action: string): boolean {
  return allowed_actions?.includes(action) ?? true
}

export function assertAllowed(order: LoadedOrder, action: 'cancel' | 'refund'): void {
  if (allows(order, action)) return
  throw Refusal.rejected(
    'INVALID_ORDER_STATE',
    `You cannot ${action} ${order.order_no}, whose status is ${order.status}.`,
    'Tell the user. order_get lists what can be done with it.',
  )
}
