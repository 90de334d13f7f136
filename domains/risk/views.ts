// What several tools show of a case.
import Type, { type Static } from 'typebox'
import { Money, type Subject } from '../../index.js'
import { RiskCase, type CaseStatus } from './schemas.js'

const STATUS_TEXT: Record<string, string> = {
  open: 'Awaiting review',
  escalated: 'Awaiting a lead',
  fraud: 'Judged to be fraud',
  legitimate: 'Judged to be legitimate',
} satisfies Record<CaseStatus, string>

export const CaseSummary = Type.Object({
  case_id: Type.String(),
  status: Type.String(),
  status_text: Type.String(),
  ...Type.Pick(RiskCase, ['created_at', 'score', 'user_id', 'order_no']).properties,
  amount: Type.Optional(Money()),
})

export function summaryOf(riskCase: RiskCase): Static<typeof CaseSummary> {
  const { status, amount_cents: minor, currency, decimal_places: places } = riskCase
  const amount = minor !== undefined && currency ? { minor, currency, places } : undefined
  return { ...riskCase, status_text: STATUS_TEXT[status] ?? status, amount }
}

export function subjectOf({ case_id, site }: { case_id: string; site?: string }): Subject {
  return { tenant: site, type: 'risk_case', id: case_id }
}
