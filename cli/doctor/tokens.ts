// Checks that the MCP token works only at the MCP endpoint, and the admin token only at the admin API.
import { decodeJwt, type JWTPayload } from 'jose'
import { bearer } from '../shell/address.js'
import { asRecord } from '../shell/words.js'
import { failed, ok, type CheckResult, warning } from './check-result.js'
import { isRedirect, isSuccess, listTools, probe } from './probe.js'

const OWN_AUDIENCE =
  "Give MCP and the admin API an audience each, and set allowedAud in the host's @fastify/jwt."

export async function checkAudience(url: URL, token: string, issuer: string): Promise<CheckResult> {
  const reply = await listTools(url, bearer(token))
  const claims = claimsOf(token)
  const audiences = [claims?.aud ?? []].flat()
  const summary = `With the token, the endpoint ${reply.summary}.`
  if (reply.status === 401) return failed(summary, fixForRefusal(claims, url, issuer))
  if (reply.status === 503) return failed(summary, "Make sure that the host can fetch the provider's keys.")
  if (!isSuccess(reply)) return failed(summary, "Look for this request in the proxy's log and the host's.")
  if (audiences.length === 0) {
    return failed(
      'A token without an audience is accepted.',
      'Make sure that the core plugin serves this URL.',
    )
  }
  if (audiences.length > 1) {
    return warning(
      `The token is for several audiences: ${audiences.join(', ')}.`,
      'Issue MCP tokens for the endpoint alone.',
    )
  }
  return ok(`The token is accepted, with the audience ${audiences.join()}.`)
}

function claimsOf(token: string): JWTPayload | undefined {
  try {
    return decodeJwt(bearer(token).authorization.slice('Bearer '.length))
  } catch {
    return undefined
  }
}

function fixForRefusal(claims: JWTPayload | undefined, url: URL, issuer: string): string {
  if (!claims) return `It is not a JWT. Ask the provider for one with the resource ${url.href}.`
  if (claims.exp && claims.exp * 1000 <= Date.now()) return 'It has expired. Get a new one.'
  if (issuer && claims.iss !== issuer)
    return `Its issuer is ${claims.iss}. Get one from ${issuer}, or fix "issuer".`
  const audiences = [claims.aud ?? 'missing'].flat()
  if (!audiences.includes(url.href)) {
    return `Its audience is ${audiences.join(', ')}. Ask for the resource ${url.href}, add an audience mapper at the provider, or set "audience".`
  }
  return 'Check that the proxy passes the Authorization header on, that the host has the provider\'s keys, and "claims".'
}

export async function checkAdminToken(url: URL, adminToken: string): Promise<CheckResult> {
  const reply = await listTools(url, bearer(adminToken))
  const summary = `With the admin token, the endpoint ${reply.summary}.`
  if (reply.status === 401) return ok('The endpoint refuses the admin token.')
  return isSuccess(reply)
    ? failed(summary, OWN_AUDIENCE)
    : warning(summary, 'It should be a 401. Look at what answered.')
}

export async function checkAdminRoute(route: URL, token: string): Promise<CheckResult> {
  const reply = await probe(route, { headers: bearer(token) })
  const { kind, code } = asRecord(reply.body.error)
  const summary = `With the MCP token, GET ${route.pathname} ${reply.summary}.`
  if (isSuccess(reply)) return failed(summary, OWN_AUDIENCE)
  // The governance API guards itself, but is asked only after the host's login has let the token in.
  if (kind === 'forbidden' && code === 'TOKEN_INVALID') {
    return failed(
      "The host's login accepts the MCP token; only the governance API's own guard refused it.",
      OWN_AUDIENCE,
    )
  }
  if (reply.status === 401 || isRedirect(reply)) return ok(`GET ${route.pathname} refuses the MCP token.`)
  if (reply.status === 403) {
    return warning(
      summary,
      'A 403 may refuse the person and not the token. Try a route that this person may use.',
    )
  }
  return warning(summary, 'That proves nothing. Name a GET route of the admin API with --admin-route.')
}
