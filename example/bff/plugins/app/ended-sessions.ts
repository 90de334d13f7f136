// The session is a cookie, and a copy of it would still work after sign-out. So the host remembers sign-outs.
import { createHash } from 'node:crypto'
import type { FastifyInstance } from 'fastify'
import fp from 'fastify-plugin'
import { decodeJwt } from 'jose'
import { LRUCache } from 'lru-cache'

declare module 'fastify' {
  interface FastifyInstance {
    /** By the session's access token. Replicas share it through Redis, if there is one. */
    endedSessions: { add(token: string): Promise<void>; has(token: string): Promise<boolean> }
  }
}

const keyOf = (token: string): string => `ended-session:${createHash('sha256').update(token).digest('hex')}`

async function endedSessions(fastify: FastifyInstance): Promise<void> {
  const local = new LRUCache<string, true>({ max: 100_000 })
  const redis = fastify.hasDecorator('redis') ? fastify.redis : undefined

  fastify.decorate('endedSessions', {
    async add(token) {
      local.set(keyOf(token), true)
      await redis
        ?.set(keyOf(token), '', 'EXAT', decodeJwt(token).exp ?? 0)
        .catch((error: unknown) =>
          fastify.log.warn({ err: error }, 'other replicas were not told of a sign-out'),
        )
    },
    // The admin UI must work while Redis is down. Each replica then knows only its own sign-outs.
    has: async (token) => local.has(keyOf(token)) || (await redis?.exists(keyOf(token)).catch(() => 0)) === 1,
  })
}

export default fp(endedSessions, { name: 'ended-sessions', fastify: '5.x', dependencies: ['redis'] })
