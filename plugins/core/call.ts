import { say } from './messages/core.js'
import { Refusal } from './refusal.js'

/** Who is calling. All of it comes from a verified token or the host's login, none from arguments. */
export interface Principal {
  readonly userId: string
  /** Whose operations, controls and audit the caller shares. It is `default` for a caller without a tenant. */
  readonly tenant: string
  /** The suite sets it for a caller without a tenant: null, or the option `tenant`. `isOwnTenant` goes by it. */
  readonly actualTenant?: string | null
  readonly roles: readonly string[]
  readonly scopes: readonly string[]
  readonly clientId: string
  /** The user id of someone else who is signed in as this person. Such a caller decides nothing. */
  readonly impersonator?: string
  /** For an unattended agent, the user id of the person who answers for it. The suite sets it from the option `agents`. */
  readonly owner?: string
}

/** What makes a write safe to send: the backend client turns it into headers. */
export interface WriteTerms {
  /** Sent as `Idempotency-Key`. For a tool it is the operation id. */
  readonly key?: string
  /** Sent as `If-Match`. */
  readonly version?: string | number
  /** Sent as `X-On-Behalf-Of` when an approver makes the write that this user asked for. */
  readonly requester?: string
}

/** One tool call or REST request, as handlers and backends see it. It holds no token. */
export interface Call {
  readonly principal: Principal
  readonly channel: 'mcp' | 'rest'
  readonly traceId: string
  /** Aborts when the answer is no longer wanted. */
  readonly signal: AbortSignal
  readonly write?: WriteTerms
}

/** The business object that a call is about. `tenant` defaults to the caller's. */
export interface Subject {
  type: string
  id: string
  tenant?: string
}

/**
 * `shown` is keyed by the secret, so that nobody can find the id by guessing. `stable` is not, so that locks and
 * totals outlast the secret. It must never leave the store, which holds the id itself too.
 */
export type HashedId = [shown: string, stable: string]

/** What a domain's options add to a subject. */
export interface HostSubject extends Subject {
  /** Stands in the key for an id that is personal. */
  hashedId?: HashedId
  /** The same for that id in upper case. */
  hashedUpperCaseId?: HashedId
  /** It names no tenant and is the same object for all, so they share its lock and its budget. */
  isShared?: boolean
}

/** `tenant/type/id`, or for a personal id `tenant/type/shown/stable`. */
export function subjectKey(
  { tenant, type, id, hashedId }: HostSubject,
  caller: Pick<Principal, 'tenant'>,
): string {
  return [nameIn(tenant) ?? caller.tenant, type, ...(hashedId ?? [id])].map(encodeURIComponent).join('/')
}

/** A subject's key as it may leave the store. */
export function shownKey(key: string): string {
  return key.split('/', 3).join('/')
}

/** A subject's key as it is under any secret. */
export function stableKey(key: string): string {
  const [tenant, type, , stable] = key.split('/')
  return stable ? `${tenant}/${type}/${stable}` : key
}

export function isSameSubject(key: string, other: string): boolean {
  return stableKey(key) === stableKey(other)
}

export function parseSubjectKey(key: string): Subject {
  const [tenant, type = '', id = ''] = key.split('/').map(decodeURIComponent)
  return { tenant, type, id }
}

/** The last part of `tenant/type/id`, still URI-encoded. */
export function subjectIdIn(key: string | undefined): string | undefined {
  return key?.split('/')[2]
}

export function userKey({ tenant, userId }: Pick<Principal, 'tenant' | 'userId'>): string {
  return [tenant, userId].map(encodeURIComponent).join('/')
}

/** `standIns` is a domain's `roles` option: the host's names for each role. */
export function hasRole(
  principal: Pick<Principal, 'roles'>,
  roles: readonly string[] = [],
  standIns?: Record<string, readonly string[]>,
): boolean {
  const names = standIns ? roles.flatMap((role) => standIns[role] ?? role) : roles
  return names.some((role) => principal.roles.includes(role))
}

export type Tenancy = Pick<Principal, 'tenant' | 'actualTenant'>

/** Where the store keeps the operations, controls and audit of a host whose callers name no tenant. */
export const DEFAULT_TENANT = 'default'

/** `name` is from a token or the host's login. `onlyTenant` is the option `tenant`. */
export function tenancyOf(name: unknown, onlyTenant?: string): Tenancy {
  const tenant = nameIn(name)
  if (tenant && !onlyTenant) return { tenant }
  if (tenant && tenant !== onlyTenant) {
    throw new Refusal(
      'forbidden',
      'WRONG_TENANT',
      say.otherTenant,
      'Ask an administrator to check the option "tenant".',
    )
  }
  // So a host that names its only tenant keeps what it stored before.
  return { tenant: DEFAULT_TENANT, actualTenant: onlyTenant ?? null }
}

/** The tenant whose records a caller may use, if they have one. */
export function tenantOf({ tenant, actualTenant = tenant }: Tenancy): string | undefined {
  return actualTenant ?? undefined
}

/** True for the caller's own tenant, and for a record that names none. A caller without one has no wildcard. */
export function isOwnTenant({ principal }: { principal: Tenancy }, tenant: string | undefined): boolean {
  const owner = nameIn(tenant)
  return !owner || owner === tenantOf(principal)
}

/** Refuses another tenant's object as not found. */
export function assertOwnTenant(call: Pick<Call, 'principal'>, tenant: string | undefined): void {
  if (!isOwnTenant(call, tenant)) throw Refusal.notFound()
}

/** Whether a domain's list of tenants, if it has one, names the caller's. */
export function isAmongTenants(principal: Tenancy, tenants: readonly string[] | undefined): boolean {
  return tenants?.some((tenant) => tenant === tenantOf(principal)) ?? true
}

/** A database may give a tenant's id as a number. */
function nameIn(value: unknown): string | undefined {
  if (typeof value === 'number' || typeof value === 'bigint') return String(value)
  if (typeof value === 'string') return value.trim() ? value : undefined
  if (value === null || value === undefined) return undefined
  throw new TypeError('A tenant must be a string or a number')
}
