// The example's identity provider, with an MCP server that it protects and two of its clients.
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server'
import Fastify from 'fastify'
import { createRemoteJWKSet, jwtVerify } from 'jose'
import * as oidc from 'openid-client'
import tap from 'tap'
import { startIdp } from '../../example/idp/index.js'
import { pickAccount } from '../../example/sign-in.js'
import { freePort } from '../support/ports.js'

export const EXCHANGE = 'urn:ietf:params:oauth:grant-type:token-exchange'
export const CALLBACK = 'http://127.0.0.1:49152/callback'
export const DESK_SCOPES =
  'ticket:read ticket:create ticket:note ticket:assign ticket:reply ticket:compensate ticket:close knowledge:read'
export const clientSecret = 'a secret for tests'

const host = protectedHost()
export const publicUrl = await host.listen({ port: 0, host: '127.0.0.1' })
export const [MCP, ADMIN] = [`${publicUrl}/mcp`, `${publicUrl}/admin`]
export const idp = await startIdp({ port: await freePort(), publicUrl, clientSecret })
const keys = createRemoteJWKSet(new URL(`${idp.url}/jwks`))
tap.teardown(() => Promise.all([host.close(), idp.close()]))

export const bff = await clientOf('ops-bff', clientSecret)
export const desk = await clientOf('ops-desk')

export async function claimsOf(token, audience = MCP) {
  return (await jwtVerify<any>(token, keys, { issuer: idp.url, audience, typ: 'at+jwt' })).payload
}

/** An MCP server whose tools answer with the caller's claims; `refund` needs a scope beyond the first. */
function protectedHost() {
  const app = Fastify({ forceCloseConnections: true })
  const handler = createMcpHandler(({ authInfo }) => {
    const server = new McpServer({ name: 'protected', version: '1.0.0' })
    const answer = () => ({ content: [{ type: 'text' as const, text: JSON.stringify(authInfo.extra) }] })
    server.registerTool('whoami', {}, answer)
    server.registerTool('refund', {}, answer)
    return server
  })
  app.get('/.well-known/oauth-protected-resource/*', (request) => ({
    resource: `${publicUrl}/${request.params['*']}`,
    authorization_servers: [idp.url],
  }))
  app.post<{ Body: any }>('/mcp/:profile?', async (request, reply) => {
    const { url, headers, body } = request
    const metadata = `resource_metadata="${publicUrl}/.well-known/oauth-protected-resource${url}"`
    const challenge = (status, details) =>
      reply.code(status).header('www-authenticate', `Bearer ${details}, ${metadata}`).send()
    const token = headers.authorization?.slice('Bearer '.length)
    const claims = await claimsOf(token).catch(() => undefined)
    if (!claims) return challenge(401, 'scope="order:read"')
    if (body.params?.name === 'refund' && !claims.scope.includes('order:refund')) {
      return challenge(403, 'error="insufficient_scope", scope="order:read order:refund"')
    }
    return handler.fetch(new Request(publicUrl + url, { method: 'POST', headers: headers as any }), {
      parsedBody: body,
      authInfo: { token, clientId: claims.client_id, scopes: [], extra: claims },
    })
  })
  app.get('/mcp', (_request, reply) => reply.code(405).send())
  return app
}

export function clientOf(id, secret?) {
  return oidc.discovery(new URL(idp.url), id, secret, undefined, { execute: [oidc.allowInsecureRequests] })
}

export async function post(path, body, headers = {}) {
  const response = await fetch(idp.url + path, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  })
  return { status: response.status, headers: response.headers, body: await response.json() }
}

export const register = (metadata = {}, headers = {}) =>
  post('/reg', { redirect_uris: [CALLBACK], token_endpoint_auth_method: 'none', ...metadata }, headers)
export const devToken = async (body) => (await post('/dev/token', body)).body.access_token

export async function authorization(client, params = {}) {
  const pkceCodeVerifier = oidc.randomPKCECodeVerifier()
  const url = oidc.buildAuthorizationUrl(client, {
    redirect_uri: client === bff ? `${ADMIN}/callback` : CALLBACK,
    code_challenge: await oidc.calculatePKCECodeChallenge(pkceCodeVerifier),
    code_challenge_method: 'S256',
    ...params,
  })
  return { url, redeem: (callback) => oidc.authorizationCodeGrant(client, callback, { pkceCodeVerifier }) }
}

export async function signIn(client, account, params = {}) {
  const { url, redeem } = await authorization(client, params)
  return redeem(await pickAccount(url, account))
}
