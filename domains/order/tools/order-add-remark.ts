import Type from 'typebox'
import { defineInstantWrite, type ToolSpec } from '../../../index.js'
import type { Orders } from '../backend.js'
import { SUPPORT } from '../roles.js'
import { StatusView, subjectOf } from '../views.js'
import { RemarkRequest } from '../requests.js'
import { OrderNo } from '../schemas.js'

export const orderAddRemark = (orders: Orders): ToolSpec =>
  defineInstantWrite({
    name: 'order_add_remark',
    scope: 'order:note',
    roles: SUPPORT,
    description: {
      does: 'Adds a staff remark to an order at once, marked as made via ops-mcp. The buyer does not see it.',
      useWhen: 'the user wants something noted for colleagues.',
      notWhen: 'the user wants to write to the buyer, or to change the order.',
      returns: "the order's status.",
    },
    input: Type.Object({ order_no: OrderNo, ...RemarkRequest.properties }),
    result: StatusView,
    subject: subjectOf,
    load: (call, { order_no }) => orders.get(call, order_no),
    ...orders.writesWith('remark'),
    commit: (call, { order_no, remark }) => orders.remark(call, order_no, { remark }),
    report: (order) => order,
  })
