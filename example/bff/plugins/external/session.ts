import { hkdfSync } from 'node:crypto'
import secureSession from '@fastify/secure-session'
import type { FastifyInstance } from 'fastify'
import fp from 'fastify-plugin'

declare module '@fastify/secure-session' {
  interface SessionData {
    /** The session lasts as long as this token does. */
    accessToken: string
    /** Only in the cookie of a login that is under way. */
    pendingLogin: { codeVerifier: string; returnTo: string }
  }
}

async function session(fastify: FastifyInstance): Promise<void> {
  const { sessionSecret, publicUrl } = fastify.config
  await fastify.register(secureSession, {
    // Given `secret`, the plugin would stretch it like a password, blocking every start for a second.
    key: Buffer.from(hkdfSync('sha256', sessionSecret, '', 'session cookie', 32)),
    cookieName: 'ops_session',
    // Strict would withhold the cookie when the provider sends the browser back.
    cookie: { path: '/admin', httpOnly: true, sameSite: 'lax', secure: publicUrl.startsWith('https:') },
  })
}

export default fp(session, { name: 'session', fastify: '5.x' })
