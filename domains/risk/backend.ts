import { lookUpAt, type Backend, type Call, type Loose, type Recoverable } from '../../index.js'
import {
  CaseList,
  RiskCase,
  RiskRule,
  RuleList,
  type CaseQuery,
  type MarkRequest,
  type PageQuery,
  type RuleRequest,
} from './schemas.js'

/** Implement what your platform has. Tools and routes without a method are left out. */
export interface RiskAdapter extends Recoverable<Loose<RiskCase>> {
  getCase(call: Call, caseId: string): Promise<Loose<RiskCase> | undefined>
  searchCases?(call: Call, query: CaseQuery): Promise<Loose<CaseList>>
  markCase?(call: Call, caseId: string, request: MarkRequest): Promise<Loose<RiskCase>>
  listRules?(call: Call, query: PageQuery): Promise<Loose<RuleList>>
  getRule?(call: Call, ruleId: string): Promise<Loose<RiskRule> | undefined>
  /** It needs `getRule`. */
  setRule?(call: Call, ruleId: string, request: RuleRequest): Promise<Loose<RiskRule>>
  /** Like `outcome`, for `setRule`. */
  ruleOutcome?: Recoverable<Loose<RiskRule>>['outcome']
}

export function httpRisk(risk: Backend): RiskAdapter {
  return {
    getCase: (call, caseId) => risk.read(call, { path: ['risk-cases', caseId], reply: RiskCase }),
    searchCases: (call, query) => risk.read(call, { path: ['risk-cases'], query, reply: CaseList }),
    markCase: (call, caseId, body) =>
      risk.write(call, { method: 'POST', path: ['risk-cases', caseId, 'mark'], body, reply: RiskCase }),
    listRules: (call, query) => risk.read(call, { path: ['risk-rules'], query, reply: RuleList }),
    getRule: (call, ruleId) => risk.read(call, { path: ['risk-rules', ruleId], reply: RiskRule }),
    setRule: (call, ruleId, body) =>
      risk.write(call, { method: 'PUT', path: ['risk-rules', ruleId], body, reply: RiskRule }),
    outcome: lookUpAt(risk, 'risk-requests', RiskCase),
    ruleOutcome: lookUpAt(risk, 'risk-requests', RiskRule),
  }
}
