import type { FastifyRequest } from 'fastify'
import { Forbidden } from './errors.js'

export type Role =
  | 'cs_agent'
  | 'cs_senior'
  | 'supervisor'
  | 'merchandiser'
  | 'merch_lead'
  | 'ops_admin'
  | 'knowledge_admin'
  | 'warehouse_clerk'
  | 'warehouse_lead'
  | 'risk_analyst'
  | 'risk_lead'
  | 'customer'

export interface Caller {
  id: string
  site: string
  roles: readonly string[]
}

export type Guard = (request: FastifyRequest) => Promise<void>

export const ADMINS: readonly Role[] = ['ops_admin']
export const SUPERVISORS: readonly Role[] = ['supervisor', ...ADMINS]
export const SENIOR_SUPPORT: readonly Role[] = ['cs_senior', ...SUPERVISORS]
export const SUPPORT: readonly Role[] = ['cs_agent', ...SENIOR_SUPPORT]
export const MERCHANDISERS: readonly Role[] = ['merchandiser', 'merch_lead', ...ADMINS]
export const LIBRARIANS: readonly Role[] = ['knowledge_admin', ...ADMINS]
export const WAREHOUSE_LEADS: readonly Role[] = ['warehouse_lead', ...ADMINS]
export const RISK_LEADS: readonly Role[] = ['risk_lead', ...ADMINS]
export const RISK_STAFF: readonly Role[] = ['risk_analyst', ...RISK_LEADS]
export const ORDER_READERS: readonly Role[] = [...SUPPORT, 'customer']
export const PRODUCT_READERS: readonly Role[] = [...SUPPORT, ...MERCHANDISERS]

export function hasRole(caller: Caller, roles: readonly Role[]): boolean {
  return roles.some((role) => caller.roles.includes(role))
}

/** An `onRequest` hook, so that it runs before the body is read and before any replay. */
export function allow(roles: readonly Role[]): Guard {
  return async ({ caller }) => {
    if (!hasRole(caller, roles)) throw new Forbidden()
  }
}
