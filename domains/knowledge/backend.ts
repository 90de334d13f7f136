import Type from 'typebox'
import type { Backend, Call, Loose } from '../../index.js'
import {
  PassageDataList,
  PolicyData,
  PolicyDataList,
  type PassageList,
  type PassageQuery,
  type Policy,
  type PolicyList,
  type PolicyRequest,
} from './schemas.js'

/** Implement what your knowledge base has. It gives each caller only what their role may read. */
export interface KnowledgeAdapter {
  list(call: Call): Promise<Loose<PolicyDataList>>
  get(call: Call, policyId: string): Promise<Loose<PolicyData> | undefined>
  search?(call: Call, query: PassageQuery): Promise<Loose<PassageDataList>>
  save?(call: Call, policyId: string, request: PolicyRequest): Promise<Loose<PolicyData>>
  delete?(call: Call, policyId: string): Promise<unknown>
}

/** An adapter for a service that has each of these methods and gives every field. */
export interface KnowledgeBackend extends KnowledgeAdapter {
  list(call: Call): Promise<PolicyList>
  get(call: Call, policyId: string): Promise<Policy>
  search(call: Call, query: PassageQuery): Promise<PassageList>
  /** Creates the policy, or replaces it with its next version. */
  save(call: Call, policyId: string, request: PolicyRequest): Promise<Policy>
  delete(call: Call, policyId: string): Promise<unknown>
}

// Replies are typed as complete, but one that lacks an optional field is accepted.
const PolicyReply = Type.Unsafe<Policy>(PolicyData)
const ListReply = Type.Unsafe<PolicyList>(PolicyDataList)
const PassagesReply = Type.Unsafe<PassageList>(PassageDataList)
const Nothing = Type.Unknown()

export function httpKnowledge(knowledge: Backend): KnowledgeBackend {
  return {
    list: (call) => knowledge.read(call, { path: ['policies'], reply: ListReply }),
    get: (call, policyId) => knowledge.read(call, { path: ['policies', policyId], reply: PolicyReply }),
    search: (call, body) =>
      knowledge.read(call, { method: 'POST', path: ['policy-search'], body, reply: PassagesReply }),
    save: (call, policyId, body) =>
      knowledge.write(call, { method: 'PUT', path: ['policies', policyId], body, reply: PolicyReply }),
    delete: (call, policyId) =>
      knowledge.write(call, { method: 'DELETE', path: ['policies', policyId], reply: Nothing }),
  }
}
