// Checks what a client reads before it has a token: the challenge, the metadata and the provider.
import { buildDiscoveryUrls, extractWWWAuthenticateParams } from '@modelcontextprotocol/client'
import { asList, asText, type Json } from '../shell/words.js'
import { failed, ok, skipped, type CheckResult, warning } from './check-result.js'
import { isRedirect, isSuccess, probe, type Reply } from './probe.js'

const WELL_KNOWN = '/.well-known/oauth-protected-resource'
const ALLOW_THE_ROUTE =
  "Make the proxy pass it on unchanged, and the host's auth and CSRF hooks skip routes whose config has opsMcp."
const SET_THE_URL = 'Set the core plugin\'s "url" to exactly the address that clients use.'

export function metadataUrlOf(url: URL): URL {
  return new URL(WELL_KNOWN + url.pathname, url)
}

export function checkChallenge(url: URL, reply: Reply): CheckResult {
  const summary = `A request without a token ${reply.summary}.`
  if (isSuccess(reply))
    return failed(summary, 'Something serves this URL without a sign-in. Route it to the core plugin.')
  if (reply.status === 404) return failed(summary, `Check the path. ${SET_THE_URL}`)
  if (isRedirect(reply))
    return failed(summary, `Clients follow no redirect. Use the final URL. ${ALLOW_THE_ROUTE}`)
  if (reply.status !== 401) return failed(summary, ALLOW_THE_ROUTE)

  const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(
    new Response(null, { headers: reply.headers }),
  )
  if (!resourceMetadataUrl)
    return failed('The 401 has no WWW-Authenticate header with resource_metadata.', ALLOW_THE_ROUTE)
  if (resourceMetadataUrl.href !== metadataUrlOf(url).href) {
    return failed(
      `The challenge points to ${resourceMetadataUrl.href}, not ${metadataUrlOf(url).href}.`,
      SET_THE_URL,
    )
  }
  if (!scope)
    return warning(
      'The challenge names no scope to ask for.',
      'Register a read tool, or set "startingScopes".',
    )
  return ok('A request without a token gets a 401 that names the metadata and the scopes.')
}

export function issuerIn({ body }: Reply): string {
  return asText(asList(body.authorization_servers)[0])
}

export async function checkMetadata(url: URL, reply: Reply): Promise<CheckResult> {
  const routeIt = `Route ${WELL_KNOWN} and all below it to the host, without a login.`
  if (reply.status !== 200) return failed(`${metadataUrlOf(url).href} ${reply.summary}.`, routeIt)
  if (!reply.body.resource) return failed(`${metadataUrlOf(url).href} is not resource metadata.`, routeIt)
  if (reply.body.resource !== url.href) {
    return failed(`The resource is ${asText(reply.body.resource)}, not ${url.href}.`, SET_THE_URL)
  }
  if (!/^https?:$/.test(URL.parse(issuerIn(reply))?.protocol ?? '')) {
    return failed('It names no identity provider.', 'Set the core plugin\'s "issuer" to the provider\'s URL.')
  }
  if (!reply.headers.has('access-control-allow-origin')) {
    return warning('Clients in a browser cannot read it.', 'Make the proxy keep Access-Control-Allow-Origin.')
  }
  const root = await probe(new URL(WELL_KNOWN, url))
  if (!root.body.resource) return warning(`${WELL_KNOWN}, where some clients look, ${root.summary}.`, routeIt)
  return ok(`It names this resource, and the provider ${issuerIn(reply)}.`)
}

export async function checkProvider(issuer: string): Promise<CheckResult> {
  if (!/^https?:$/.test(URL.parse(issuer)?.protocol ?? '')) return skipped('The metadata names none.')
  const replies = await Promise.all(buildDiscoveryUrls(issuer).map(({ url }) => probe(url)))
  const provider = replies.find(({ status, body }) => status === 200 && body.issuer)?.body
  if (provider) return checkProviderMetadata(issuer, provider)
  return failed(
    `Discovery at ${issuer} ${replies.at(-1)?.summary}.`,
    'Check "issuer", and that the provider is up and can be reached from where clients run.',
  )
}

async function checkProviderMetadata(issuer: string, provider: Json): Promise<CheckResult> {
  if (provider.issuer !== issuer) {
    return failed(
      `It calls itself ${asText(provider.issuer)}, not ${issuer}.`,
      'Set "issuer" to exactly what the provider says, with or without the last slash.',
    )
  }
  if (!provider.authorization_endpoint || !provider.token_endpoint) {
    return failed('It lacks an authorization or a token endpoint.', 'Enable the authorization code flow.')
  }
  if (!asList(provider.code_challenge_methods_supported).includes('S256')) {
    return failed(
      'It does not advertise PKCE, so clients refuse it.',
      'Enable PKCE with S256 at the provider.',
    )
  }
  const keys = provider.jwks_uri ? await probe(asText(provider.jwks_uri)) : undefined
  if (keys && asList(keys.body.keys).length === 0) {
    return warning(`Its key set ${keys.summary}, with no key.`, 'Make sure that the host can fetch jwks_uri.')
  }
  if (!provider.registration_endpoint && !provider.client_id_metadata_document_supported) {
    return warning(
      'Clients cannot register themselves.',
      'Register each client at the provider, and give it its id.',
    )
  }
  return ok('It is discovered, with PKCE and a way for clients to register.')
}
