// Scopes as a client must ask the provider for them.
import type { Principal } from '../core/call.js'
import type { Config } from '../core/config/config.js'
import { presetOf } from '../core/config/providers.js'

const OPENID_SCOPES = ['openid', 'profile', 'email', 'offline_access']

export function asRequested(scopes: string[], resourceUrl: string, config: Config): string[] {
  if (!presetOf(config).qualifiesScopes) return scopes
  return scopes.map((scope) =>
    OPENID_SCOPES.includes(scope) || scope.includes('://') ? scope : `${resourceUrl}/${scope}`,
  )
}

/** Without those that a wide scope implies, which the provider may never have heard of. */
export function grantedScopes({ scopes }: Principal, { impliedScopes = {} }: Config): string[] {
  const implied = Object.entries(impliedScopes).flatMap(([wide, narrow]) =>
    scopes.includes(wide) ? narrow.filter((scope) => scope !== wide) : [],
  )
  return scopes.filter((scope) => !implied.includes(scope))
}
