import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox'
import { decodeJwt } from 'jose'
import * as oidc from 'openid-client'
import Type from 'typebox'
import { languageOf } from '../../../../index.js'
import { SCOPES } from '../../../accounts.js'
import { LoginFailed, ProviderUnavailable } from '../../common/errors.js'
import { loginFailedPage } from '../../common/pages.js'

const HOME = '/admin'
// It travels in a cookie, which a browser drops beyond 4 KB.
const MAX_RETURN_LENGTH = 800
const LOGIN_SECONDS = 600

const LoginQuery = Type.Object({ return_to: Type.Optional(Type.String()) })
const CallbackQuery = Type.Object({ state: Type.Optional(Type.String()) })

/** Each login has its own cookie, so that several tabs can sign in at once. */
const cookieOf = (state = ''): string => `ops_login_${state}`

/** Parsed as a browser would, because `//host`, `/\host` and `/.//host` only look local. */
function localPath(returnTo: string, origin: string): string {
  const url = URL.parse(returnTo, origin)
  if (!returnTo.startsWith('/') || url?.origin !== origin) return HOME
  const path = url.pathname + url.search
  return path.startsWith('//') || path.length > MAX_RETURN_LENGTH ? HOME : path
}

function isOutage(error: unknown): boolean {
  if (error instanceof oidc.ClientError) {
    return error.code === 'OAUTH_TIMEOUT' || error.code === 'OAUTH_RESPONSE_IS_NOT_CONFORM'
  }
  return error instanceof TypeError && error.message === 'fetch failed'
}

const loginRoutes: FastifyPluginAsyncTypebox = async (fastify) => {
  const { publicUrl } = fastify.config
  const resource = `${publicUrl}/admin`
  const redirectUri = `${publicUrl}/admin/callback`
  const cookie = {
    path: '/admin/callback',
    httpOnly: true,
    sameSite: 'lax',
    secure: publicUrl.startsWith('https:'),
  } as const

  fastify.setErrorHandler((error, request, reply) => {
    const isForPerson = error instanceof LoginFailed || error instanceof ProviderUnavailable
    if (!isForPerson || !request.headers.accept?.includes('text/html')) throw error
    return reply
      .code(error.statusCode ?? 500)
      .type('text/html; charset=utf-8')
      .send(loginFailedPage(languageOf(request, reply)))
  })

  fastify.get('/login', { schema: { querystring: LoginQuery } }, async (request, reply) => {
    const state = oidc.randomState()
    const codeVerifier = oidc.randomPKCECodeVerifier()
    const authorizationUrl = oidc.buildAuthorizationUrl(await fastify.identityProvider(), {
      redirect_uri: redirectUri,
      resource,
      scope: ['openid', ...SCOPES].join(' '),
      state,
      code_challenge: await oidc.calculatePKCECodeChallenge(codeVerifier),
      code_challenge_method: 'S256',
      // Otherwise the provider's own session would undo signing out.
      prompt: 'login',
    })
    const returnTo = localPath(request.query.return_to ?? HOME, publicUrl)
    const sealed = fastify.encodeSecureSession(
      fastify.createSecureSession({ pendingLogin: { codeVerifier, returnTo } }),
    )
    reply.setCookie(cookieOf(state), sealed, { ...cookie, maxAge: LOGIN_SECONDS })
    return reply.redirect(authorizationUrl.href)
  })

  fastify.get('/callback', { schema: { querystring: CallbackQuery } }, async (request, reply) => {
    const { state } = request.query
    const pending = fastify.decodeSecureSession(request.cookies[cookieOf(state)] ?? '')?.get('pendingLogin')
    if (!pending) throw new LoginFailed(publicUrl + HOME)
    reply.clearCookie(cookieOf(state), cookie)
    const callbackUrl = new URL(redirectUri + new URL(request.url, publicUrl).search)
    const checks = { expectedState: state, pkceCodeVerifier: pending.codeVerifier }
    const tokens = await oidc
      .authorizationCodeGrant(await fastify.identityProvider(), callbackUrl, checks, { resource })
      .catch((cause: unknown) => {
        if (isOutage(cause)) throw new ProviderUnavailable({ cause })
        request.log.warn({ err: cause }, 'sign-in failed')
        throw new LoginFailed(publicUrl + HOME)
      })
    // Another person starts with a new CSRF secret. The same person keeps theirs, for their other tabs.
    const earlier = request.session.get('accessToken')
    if (!earlier || decodeJwt(earlier).sub !== decodeJwt(tokens.access_token).sub)
      request.session.regenerate()
    if (earlier) await fastify.endedSessions.add(earlier)
    request.session.set('accessToken', tokens.access_token)
    // Makes the secret now: pages loading side by side would each make their own, and only one be kept.
    reply.generateCsrf()
    return reply.redirect(pending.returnTo)
  })

  fastify.post('/logout', async (request, reply) => {
    const token = request.session.get('accessToken')
    request.session.delete()
    if (token) await fastify.endedSessions.add(token)
    return reply.code(204).send()
  })
}

export default loginRoutes
