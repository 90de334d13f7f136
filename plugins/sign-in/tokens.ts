import { createLocalJWKSet, jwtVerify } from 'jose'
import { Unauthenticated } from '../identity/authenticate.js'
import type { Connection } from './connections.js'
import type { SignIn } from './context.js'
import { ALGORITHM } from './keys.js'

export const CONNECTION_CLAIM = 'connection'

export type VerifyToken = (token: string, audiences: string[]) => Promise<Connection>

/** Checks an access token in process. The store is asked each time, so that a revocation holds at once. */
export function tokenVerifier({ keys, suite, connections }: SignIn): VerifyToken {
  const keySet = createLocalJWKSet({ keys: keys.signing.map(({ d: _, ...publicKey }) => publicKey) })
  const expected = { issuer: suite.config.issuer, algorithms: [ALGORITHM], typ: 'at+jwt' }
  return async (token, audience) => {
    const { payload } = await jwtVerify(token, keySet, { ...expected, audience, requiredClaims: ['exp'] })
    const connection = await connections.find(String(payload[CONNECTION_CLAIM]))
    if (!connection) throw new Unauthenticated('TOKEN_INVALID', 'This connection was revoked or has ended.')
    return connection
  }
}
