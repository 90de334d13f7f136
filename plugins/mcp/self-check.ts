// A host's global hook can break the endpoint without any error. Better to learn of it at boot.
import createError from '@fastify/error'
import type { FastifyInstance, FastifyRequest } from 'fastify'
import { inject, type InjectOptions, type Response } from 'light-my-request'
import type { Config } from '../core/config/config.js'
import { within } from '../core/deadline.js'
import { randomHex } from '../core/trace.js'
import { metadataUrl } from './oauth-metadata.js'

const Unreachable = createError<[string, string]>(
  'OPS_MCP_ROUTE_BLOCKED',
  "fastify-ops-mcp: %s did not reach the suite, and got %s. Make the host's global auth and CSRF hooks skip routes whose request.routeOptions.config.opsMcp is true",
)

const HEADER = 'x-ops-mcp-probe'
const SECRET = randomHex()
const WAIT_MS = 3000

/** A probe passes every hook on the way to the handler, where it is refused like any request without a token. */
export function isProbe(request: FastifyRequest): boolean {
  return request.headers[HEADER] === SECRET
}

export async function checkRoutes(host: FastifyInstance, config: Config): Promise<void> {
  const { host: authority, protocol } = new URL(config.url)
  const headers = { host: authority, 'x-forwarded-proto': protocol.slice(0, -1), [HEADER]: SECRET }

  async function expect(
    request: InjectOptions & { url: string },
    isOurs: (response: Response) => boolean,
  ): Promise<void> {
    // `host.inject` would wait for the very boot that this is part of.
    const send = (): Promise<Response> =>
      inject((req, res) => host.routing(req, res), { ...request, headers }).end()
    const response = await within(WAIT_MS, undefined, send).catch(() => undefined)
    if (response && isOurs(response)) return
    const answer = response ? `HTTP ${response.statusCode} ${response.body.slice(0, 200)}` : 'no answer'
    throw new Unreachable(`${request.method} ${request.url}`, answer)
  }

  await expect(
    { method: 'POST', url: config.path, payload: {} },
    ({ statusCode, headers }) =>
      statusCode === 401 && String(headers['www-authenticate']).includes('resource_metadata'),
  )
  await expect(
    { method: 'GET', url: metadataUrl(config).pathname },
    ({ statusCode, body }) => statusCode === 200 && body.startsWith('{"resource"'),
  )
}
