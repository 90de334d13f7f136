// Tools, resources and routes reach the backend only through this, which checks the tenant of each policy
// and keeps internal ones from customers.
import {
  isOwnTenant,
  guardRecords,
  hasRole,
  Refusal,
  type Call,
  type DomainOptions,
  type RecordGuard,
} from '../../index.js'
import type { KnowledgeAdapter } from './backend.js'
import { STAFF } from './roles.js'
import type { PassageData, PassageQuery, PolicyData, PolicyRequest } from './schemas.js'

export interface KnowledgeOptions extends Pick<DomainOptions, 'roles'> {
  backend: KnowledgeAdapter
}

export class Policies {
  readonly #backend: Required<KnowledgeAdapter>
  readonly #policies: RecordGuard<PolicyData, PolicyData>
  readonly #passages: RecordGuard<PassageData, PassageData>

  constructor({ backend, roles }: KnowledgeOptions) {
    const isVisible = ({ principal }: Call, policy: PolicyData): boolean => {
      const isCustomer = hasRole(principal, ['customer'], roles) && !hasRole(principal, STAFF, roles)
      return !isCustomer || policy.sensitivity === 'public' || hasRole(principal, policy.roles)
    }
    this.#backend = backend as Required<KnowledgeAdapter>
    this.#policies = guardRecords({ tenantOf: ({ site }) => site, isVisible })
    this.#passages = guardRecords({
      tenantOf: ({ policy }) => policy.site,
      isVisible: (call, { policy }) => isVisible(call, policy),
    })
  }

  has(method: keyof KnowledgeAdapter): boolean {
    return typeof this.#backend[method] === 'function'
  }

  async list(call: Call): Promise<PolicyData[]> {
    const { items } = await this.#backend.list(call)
    return this.#policies.page(call, { items, total: items.length }).items
  }

  async get(call: Call, policyId: string): Promise<PolicyData> {
    return this.#policies.one(call, await this.#backend.get(call, policyId))
  }

  async search(call: Call, query: PassageQuery): Promise<PassageData[]> {
    const { items } = await this.#backend.search(call, query)
    return this.#passages.page(call, { items, total: items.length }).items
  }

  async save(call: Call, policyId: string, request: PolicyRequest): Promise<PolicyData> {
    if (!isOwnTenant(call, request.site))
      throw new Refusal('forbidden', 'FORBIDDEN', 'You cannot save a policy for another site.')
    const replaced = await this.#backend.get(call, policyId).catch((error: unknown) => {
      if (!(error instanceof Refusal) || error.kind !== 'forbidden') throw error
    })
    if (replaced) this.#policies.one(call, replaced)
    return this.#policies.reply(call, await this.#backend.save(call, policyId, request))
  }

  async delete(call: Call, policyId: string): Promise<void> {
    const { policy_id } = await this.get(call, policyId)
    await this.#backend.delete(call, policy_id)
  }
}
