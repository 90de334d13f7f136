// The example company, with what the tests of its domains keep asking of it.
import { randomBytes } from 'node:crypto'
import type { Test } from 'tap'
import { NO_LIMITS, openCompany, type CompanyOptions } from '../support/company.js'

export type Example = Awaited<ReturnType<typeof openExample>>

export const NOT_FOUND = { error: { kind: 'forbidden', code: 'NOT_FOUND_OR_FORBIDDEN' } }
export const refused = (code: string) => ({ error: { kind: 'rejected', code } })
export const usd = (amount: string) => ({ amount, currency: 'USD' })
export const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString()
export const pluck = (items: any[], key: string) => items.map((item) => item[key])
export const sorted = (names: string[]) => names.toSorted()

export async function openExample(t: Test, { store, options }: CompanyOptions = {}) {
  const company = await openCompany(t, { store, options: { limits: NO_LIMITS, ...options } })
  return {
    ...company,
    approve: (approver: string, { operation_id }: { operation_id: string }) =>
      company.admin(approver, 'POST', `/mcp/operations/${operation_id}/approve`, {}),
    audit: async (query: string): Promise<any[]> =>
      (await company.admin('admin', 'GET', `/mcp/audit?${query}`)).body.items.reverse(),
    /** What the shop has done to one object. */
    effectsOn: async (subject: string) =>
      (await company.ledger()).filter((entry) => entry.subject === subject),
  }
}

export function newTrace() {
  const id = randomBytes(16).toString('hex')
  return { id, _meta: { traceparent: `00-${id}-${randomBytes(8).toString('hex')}-01` } }
}

/** Stops the time of the whole company, the shop's included, until `t` ends. Gives the way to move it on. */
export function stopClock(t: Test) {
  const realNow = Date.now
  let now = realNow()
  Date.now = () => now
  t.teardown(() => void (Date.now = realNow))
  return (seconds: number) => void (now += seconds * 1000)
}
