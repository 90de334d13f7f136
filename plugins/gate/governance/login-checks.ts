// Checks on the host's login, where a mistake in it would let a request approve itself.
import type { Overrides } from '../../controls/overrides.js'
import type { IncomingHttpHeaders } from 'node:http'
import type { JWTPayload } from 'jose'
import { ownerOf } from '../../core/agents.js'
import type { Principal } from '../../core/call.js'
import type { Config } from '../../core/config/config.js'
import { Refusal } from '../../core/refusal.js'
import { findPerson, type Users } from '../../core/users.js'
import { Unauthenticated } from '../../identity/authenticate.js'
import { actorIn, principalFrom } from '../../identity/claims.js'
import { claimsOf, tokenOf } from '../../identity/tokens.js'
import type { Level } from '../../store/operation-store.js'
import { say } from './messages.js'
import type { Rights } from './rights.js'

const JWT = /(?<![\w-])[\w-]+\.[\w-]+\.[\w-]+/g

/** Of every token that came with the request, however the host's login reads them. */
function claimsSent(headers: IncomingHttpHeaders, principal: Principal): JWTPayload[] {
  const credentials = [tokenOf(principal), headers.authorization, headers.cookie].join(' ')
  return (credentials.match(JWT) ?? []).map((token) => claimsOf(token) ?? {})
}

/** Whatever the host's login lets in, a token that a model holds must never decide anything. */
export function assertNotAgent(
  headers: IncomingHttpHeaders,
  principal: Principal,
  { audience, url, agents }: Config,
): void {
  const audiences = claimsSent(headers, principal).flatMap(({ aud }) => aud ?? [])
  const isForMcp = audiences.some((each) => each === audience || `${each}/`.startsWith(`${url}/`))
  // A tool that uses the host's own routes as its backend has an admin token, but says who it is.
  if (isForMcp || headers['x-client'] === 'ops-mcp' || ownerOf({ agents }, principal.userId))
    throw new Unauthenticated('TOKEN_INVALID', say.agentToken)
}

/** An admin who is signed in as a colleague would pass for a second person. */
export function assertNotImpersonated(headers: IncomingHttpHeaders, principal: Principal): void {
  if (!principal.impersonator && !claimsSent(headers, principal).some((claims) => actorIn(claims))) return
  throw new Refusal('forbidden', 'IMPERSONATED', say.impersonated, 'Sign in with your own account.')
}

/** A person with one id in the UI and another at the endpoint would pass for a second person. */
export function assertSameUserId(principal: Principal, config: Config): void {
  const claims = claimsOf(tokenOf(principal))
  const atEndpoint =
    claims?.iss === config.issuer ? unlessUnreadable(() => principalFrom(claims, config).userId) : undefined
  if (atEndpoint === undefined || atEndpoint === principal.userId) return
  throw new Refusal(
    'forbidden',
    'USER_ID_MISMATCH',
    say.userIdMismatch,
    'The platform team must make authorize and the option claims.user agree.',
  )
}

/** A host's own token may have other claims. */
function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

/** A session of the admin UI can outlast a ban or a demotion. Gives the person with the roles that they still have. */
export async function withPresentRoles(principal: Principal, users: Users | undefined): Promise<Principal> {
  if (!users) return principal
  const person = await findPerson(users, principal.userId, principal.tenant)
  if (!person) throw new Refusal('forbidden', 'NOT_AN_APPROVER', say.accountGone)
  return { ...principal, roles: principal.roles.filter((role) => person.roles.includes(role)) }
}

/**
 * Otherwise a person could switch themselves on again. Nobody is locked out by their own change, nor a platform role
 * by a tenant's, as there may be nobody else to undo it.
 */
export async function assertSwitchedOn(
  overrides: Overrides,
  principal: Principal,
  rights: Rights,
): Promise<void> {
  const levels: Level[] = rights.isAmong('platform') ? ['global'] : ['global', { tenant: principal.tenant }]
  if (await overrides.isSwitchedOffByOthers(principal.userId, levels))
    throw new Refusal('unavailable', 'USER_DISABLED', say.switchedOff)
}
