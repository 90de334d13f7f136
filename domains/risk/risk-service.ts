// Tools and routes reach the backend only through this, which checks the tenant of each case and rule.
import { guardRecords, type Call, type RecordPage } from '../../index.js'
import type { RiskAdapter } from './backend.js'
import type { CaseQuery, PageQuery, RiskCase, RiskRule } from './schemas.js'

export interface RiskOptions {
  backend: RiskAdapter
}

export class RiskService {
  /** Call a method only if `has` says that it is there, and only for a record that was loaded. */
  readonly backend: Required<RiskAdapter>
  readonly cases = guardRecords<RiskCase>({ tenantOf: ({ site }) => site })
  readonly rules = guardRecords<RiskRule>({ tenantOf: ({ site }) => site })

  constructor({ backend }: RiskOptions) {
    this.backend = backend as Required<RiskAdapter>
  }

  has(...methods: (keyof RiskAdapter)[]): boolean {
    return methods.every((method) => typeof this.backend[method] === 'function')
  }

  async getCase(call: Call, caseId: string): Promise<RiskCase> {
    return this.cases.one(call, await this.backend.getCase(call, caseId))
  }

  async searchCases(call: Call, query: CaseQuery): Promise<RecordPage<RiskCase>> {
    return this.cases.page(call, await this.backend.searchCases(call, query))
  }

  async getRule(call: Call, ruleId: string): Promise<RiskRule> {
    return this.rules.one(call, await this.backend.getRule(call, ruleId))
  }

  async listRules(call: Call, query: PageQuery): Promise<RecordPage<RiskRule>> {
    return this.rules.page(call, await this.backend.listRules(call, query))
  }
}
