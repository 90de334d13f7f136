import Type from 'typebox'
import { defineRead, Page, Paging, Refusal, type ToolSpec } from '../../../index.js'
import type { RiskService } from '../risk-service.js'
import { CASE_READERS } from '../roles.js'
import { CaseFilter } from '../schemas.js'
import { CaseSummary, summaryOf } from '../views.js'

export const caseSearch = (risk: RiskService): ToolSpec =>
  defineRead({
    name: 'case_search',
    isSupported: risk.has('searchCases'),
    scope: 'risk:read',
    roles: CASE_READERS,
    description: {
      does: 'Finds fraud cases by status, customer, order, rule or score. Give at least one filter.',
      useWhen: 'the user asks what awaits review, or whether an order or a customer was flagged.',
      notWhen: "you have the case_id (use case_get), or mean a customer's support case (use ticket_search).",
      returns: 'a page of summaries, and the total.',
    },
    input: Type.Object({ ...CaseFilter.properties, ...Paging }),
    output: Page(CaseSummary),
    async run(call, query) {
      if (!(query.status ?? query.user_id ?? query.order_no ?? query.rule_id ?? query.min_score)) {
        throw Refusal.invalidArgument(
          'FILTER_REQUIRED',
          'Give at least one of status, user_id, order_no, rule_id and min_score.',
          'For what awaits review, use the status open.',
        )
      }
      const page = await risk.searchCases(call, query)
      return {
        ...page,
        items: page.items.map(summaryOf),
        hint: page.total === 0 ? 'No case matches.' : undefined,
      }
    },
  })
