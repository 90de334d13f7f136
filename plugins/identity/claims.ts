import { isRecord } from '../../schemas/shape.js'
import { DEFAULT_TENANT, type Principal } from '../call/call.js'
import type { Config } from '../config/config.js'
import type { Claims } from '../config/options.js'

/** Where providers put each fact, tried in order when the options do not say. */
const USUAL_CLAIMS: Record<keyof Claims, string[]> = {
  user: ['sub'],
  tenant: ['tenant'],
  roles: ['roles'],
  scopes: ['scope', 'scp'],
  client: ['client_id', 'azp', 'cid', 'appid'],
}

/** Reads the claims of a verified token. Throws when one that must be there is not. */
export function principalFrom(
  payload: Record<string, unknown>,
  { claims = {}, impliedScopes = {} }: Pick<Config, 'claims' | 'impliedScopes'>,
): Principal {
  const read = (fact: keyof Claims): unknown => {
    const named = claims[fact]
    if (!named) return USUAL_CLAIMS[fact].map((name) => payload[name]).find((value) => value !== undefined)
    return [named].flat().reduce<unknown>((value, key) => (isRecord(value) ? value[key] : undefined), payload)
  }
  const text = (fact: keyof Claims, fallback?: string): string => {
    const value = read(fact) ?? (claims[fact] ? undefined : fallback)
    if ((typeof value === 'string' && value) || typeof value === 'number') return String(value)
    throw new Error(`The token has no usable ${fact} claim; see the option claims.${fact}`)
  }
  const list = (fact: keyof Claims): string[] =>
    [read(fact)].flat().filter((each) => typeof each === 'string')

  const granted = list('scopes').flatMap((scopes) => scopes.split(' ').filter(Boolean))
  const implied = Object.entries(impliedScopes).flatMap(([wide, narrow]) =>
    granted.includes(wide) ? narrow : [],
  )
  return {
    userId: text('user'),
    tenant: text('tenant', DEFAULT_TENANT),
    roles: list('roles'),
    scopes: [...new Set([...granted, ...implied])],
    clientId: text('client', 'unknown'),
  }
}
