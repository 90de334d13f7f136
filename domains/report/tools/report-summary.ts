import Type from 'typebox'
import { defineRead, Money, type ToolSpec } from '../../../index.js'
import { SUPERVISORS } from '../roles.js'
import type { Reports } from '../reports.js'
import { SummaryData, SummaryQuery } from '../schemas.js'

const Sales = Type.Object({ order_count: Type.Integer(), paid: Money(), refunded: Money() })

export const reportSummary = (reports: Reports): ToolSpec =>
  defineRead({
    name: 'report_summary',
    isSupported: reports.canSummarise,
    scope: 'report:read',
    roles: SUPERVISORS,
    description: {
      does: 'Totals the orders and tickets that were created in a period, by default the last week.',
      useWhen: 'the user asks how many or how much. Never add up pages of a search instead.',
      notWhen: 'they want the orders themselves in a file: use report_export.',
      returns: 'counts by status and type, and what was paid and refunded in each currency.',
    },
    input: SummaryQuery,
    output: Type.Object({
      ...Type.Omit(SummaryData, ['site']).properties,
      sales: Type.Array(Sales, { maxItems: 20 }),
    }),
    async run(call, query) {
      const summary = await reports.summary(call, query)
      const sales = summary.sales.map(
        ({ currency, decimal_places: places, order_count, paid_cents, refunded_cents }) => ({
          order_count,
          paid: { minor: paid_cents, currency, places },
          refunded: { minor: refunded_cents, currency, places },
        }),
      )
      return { ...summary, sales }
    },
  })
