import type { Credentials } from 'fastify-ops-mcp'
import { LRUCache } from 'lru-cache'
import { VendureSession } from './api.js'
import { STAFF } from './seed/staff.js'

/** Each person's own Vendure session. A real host keeps the one from their sign-in, or reads their API key. */
export function staffSessions(origin: string): Credentials {
  const sessions = new LRUCache<string, VendureSession>({
    max: 1000,
    ttl: 60 * 60 * 1000,
    fetchMethod: (userId) => VendureSession.signIn(origin, userId),
  })
  return {
    async authorize({ userId }) {
      if (!STAFF.some((person) => person.userId === userId)) return undefined
      const { token } = await sessions.forceFetch(userId)
      return { headers: { authorization: `Bearer ${token}` } }
    },
  }
}
