// The 1.x MCP client answers a scope challenge by refreshing its token, which cannot add a scope, and then gives
// up. So the first refresh after a challenge is refused, in a way that makes it ask the person instead.
import type { FastifyInstance, FastifyRequest } from 'fastify'
import { errors } from 'oidc-provider'
import type { RecordStore } from '../store/record-store.js'

const CHALLENGE_MS = 10_000
const keyOf = (connectionId: string): string => `sign-in:challenged:${connectionId}`

export function noteChallenges(
  host: FastifyInstance,
  records: RecordStore,
  connectionIdOf: (request: FastifyRequest) => string | undefined,
): void {
  // Not an async function: the host's own replies must not be delayed by a tick, as its hooks may rely on that.
  host.addHook('onSend', (request, reply, _payload, done) => {
    const isChallenge =
      reply.statusCode === 403 && String(reply.getHeader('www-authenticate')).includes('insufficient_scope')
    const id = isChallenge ? connectionIdOf(request) : undefined
    // The challenge is sent even if it could not be noted.
    return id ? records.put(keyOf(id), true, { ttlMs: CHALLENGE_MS }).catch(() => undefined) : done()
  })
}

export async function assertNotChallenged(records: RecordStore, connectionId: string): Promise<void> {
  if (!(await records.get(keyOf(connectionId)))) return
  await records.remove(keyOf(connectionId))
  // Not invalid_grant: the client would drop its tokens, which still work if the person says no.
  throw new errors.CustomOIDCProviderError('consent_required', 'more scopes need the consent of the person')
}
