import type { Configuration } from 'openid-client'

const TIMEOUT_SECONDS = 3

/** Discovers the provider on first use, so that the host boots while it is down. */
export function lazyDiscovery(
  issuer: URL,
  clientId: string,
  clientSecret?: string,
): () => Promise<Configuration> {
  async function discover(): Promise<Configuration> {
    // Loaded here, as a host with its own sign-in never needs it.
    const { allowInsecureRequests, discovery } = await import('openid-client')
    const execute = issuer.protocol === 'http:' ? [allowInsecureRequests] : []
    return discovery(issuer, clientId, clientSecret, undefined, { execute, timeout: TIMEOUT_SECONDS })
  }
  let discovered: Promise<Configuration> | undefined
  return () =>
    (discovered ??= discover().catch((error: unknown) => {
      discovered = undefined
      throw error
    }))
}
