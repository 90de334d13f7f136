import * as oidc from 'openid-client'

const TIMEOUT_SECONDS = 3

/** Discovers the provider on first use, so that the host boots while it is down. */
export function lazyDiscovery(
  issuer: URL,
  clientId: string,
  clientSecret?: string,
): () => Promise<oidc.Configuration> {
  const execute = issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : []
  let discovered: Promise<oidc.Configuration> | undefined
  return () =>
    (discovered ??= oidc
      .discovery(issuer, clientId, clientSecret, undefined, { execute, timeout: TIMEOUT_SECONDS })
      .catch((error: unknown) => {
        discovered = undefined
        throw error
      }))
}
