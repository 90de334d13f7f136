import Type, { type Static } from 'typebox'
import { defineInstantWrite, type ToolSpec } from '../../../index.js'
import type { Orders } from '../orders.js'
import { SUPPORT } from '../roles.js'
import { StatusView, subjectOf } from '../views.js'
import { OrderNo, RemarkRequest } from '../schemas.js'

const RemarkInput = Type.Object({ order_no: OrderNo, ...RemarkRequest.properties })

export const orderAddRemark = (orders: Orders): ToolSpec =>
  defineInstantWrite({
    name: 'order_add_remark',
    isSupported: orders.has('remark'),
    scope: 'order:note',
    roles: SUPPORT,
    description: {
      does: 'Adds a staff remark to an order at once, marked as made via ops-mcp. The buyer does not see it.',
      useWhen: 'the user wants something noted for colleagues.',
      notWhen: 'the user wants to write to the buyer, or to change the order.',
      returns: "the order's status.",
    },
    input: RemarkInput,
    result: StatusView,
    subject: subjectOf,
    ...orders.sending<Static<typeof RemarkInput>>(async (call, { order_no, remark }) => {
      const order = await orders.beforeWrite(call, order_no)
      return orders.backend.remark(call, order.order_no, { remark })
    }),
    report: (order) => order,
  })
