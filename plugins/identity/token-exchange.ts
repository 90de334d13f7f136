import { decodeJwt } from 'jose'
import { LRUCache } from 'lru-cache'
import * as oidc from 'openid-client'
import Type, { type Static } from 'typebox'
import { StringEnum } from '../../schemas/vocabulary.js'
import { perPerson, type Credentials } from '../core/credentials.js'
import { NotSent, Refusal } from '../core/refusal.js'
import { digest } from '../core/signer.js'
import { assertOptions, secureUrl } from '../core/validate.js'
import { lazyDiscovery } from './provider-discovery.js'
import { tokenOf } from './tokens.js'

const Options = Type.Object(
  {
    issuer: Type.String(),
    clientId: Type.String({ minLength: 1 }),
    clientSecret: Type.String({ minLength: 1 }),
    /** Entra ID has `on-behalf-of` in place of RFC 8693. */
    grant: Type.Optional(StringEnum(['token-exchange', 'on-behalf-of'])),
    /** What to ask for in a backend's token, with spaces between. Okta needs it. */
    scope: Type.Optional(Type.String({ minLength: 1 })),
    dangerouslyAllowPlainHttp: Type.Optional(Type.Boolean()),
  },
  { additionalProperties: false },
)
export type TokenExchangeOptions = Static<typeof Options>

const TOKEN_EXCHANGE = 'urn:ietf:params:oauth:grant-type:token-exchange'
const JWT_BEARER = 'urn:ietf:params:oauth:grant-type:jwt-bearer'
const ACCESS_TOKEN = 'urn:ietf:params:oauth:token-type:access_token'
// Longer than a backend request can take, so that a token never expires on its way.
const EXPIRY_MARGIN_MS = 15_000
const DENIALS = [
  'invalid_grant',
  'invalid_request',
  'invalid_target',
  'invalid_scope',
  'access_denied',
  'interaction_required',
  'consent_required',
]

/** Trades the caller's token for a short-lived one for each backend's own audience. */
export function tokenExchange(options: TokenExchangeOptions): Credentials {
  assertOptions('tokenExchange', Options, options)
  const issuer = secureUrl('issuer', options.issuer, options.dangerouslyAllowPlainHttp)
  const provider = lazyDiscovery(issuer, options.clientId, options.clientSecret)

  // `fetch` keeps one exchange in flight for each key, and caches no failure.
  const cache = new LRUCache<string, string, { token: string; audience: string }>({
    max: 10_000,
    ttl: 1,
    ignoreFetchAbort: true,
    async fetchMethod(_key, _stale, { context: { token, audience }, options: entry }) {
      const granted = await oidc.genericGrantRequest(await provider(), ...grantFor(token, audience, options))
      if (granted.access_token === token) throw new Error('The provider handed back the same token')
      const lifetime = Math.min((granted.expires_in ?? 60) * 1000, lifetimeOf(token))
      entry.ttl = Math.max(1, Math.floor(lifetime - EXPIRY_MARGIN_MS))
      return granted.access_token
    },
  })

  return perPerson({
    async authorize(principal, audience) {
      const token = tokenOf(principal)
      if (!token) throw new NotSent('NO_TOKEN_TO_EXCHANGE', "The host's authorize gave no token to exchange.")
      const key = `${digest(token)} ${audience}`
      const exchanged = await cache.forceFetch(key, { context: { token, audience } }).catch(translate)
      return { headers: { authorization: `Bearer ${exchanged}` }, discard: () => void cache.delete(key) }
    },
  })
}

function grantFor(
  token: string,
  audience: string,
  { grant, scope }: TokenExchangeOptions,
): [type: string, parameters: Record<string, string>] {
  if (grant === 'on-behalf-of') {
    // Only the scope tells Entra ID whom the token is for.
    const scopes = (scope ?? '.default').split(' ').map((name) => `${audience}/${name}`)
    return [JWT_BEARER, { assertion: token, requested_token_use: 'on_behalf_of', scope: scopes.join(' ') }]
  }
  const types = { subject_token_type: ACCESS_TOKEN, requested_token_type: ACCESS_TOKEN }
  return [TOKEN_EXCHANGE, { subject_token: token, ...types, audience, ...(scope && { scope }) }]
}

function lifetimeOf(token: string): number {
  try {
    return (decodeJwt(token).exp ?? Infinity) * 1000 - Date.now()
  } catch {
    return Infinity // A host's own token may be opaque.
  }
}

function translate(error: unknown): never {
  if (error instanceof oidc.ResponseBodyError && DENIALS.includes(error.error)) {
    const message = `The identity provider refused access to the backend (${error.error}).`
    throw new Refusal('forbidden', 'EXCHANGE_REFUSED', message, 'Sign in again.')
  }
  throw new NotSent('EXCHANGE_FAILED', 'The identity provider gave no token for the backend.', error)
}
