// A bare host that embeds the suite through its public API, for tests that need tools or tokens of their own.
import fastifyJwt, { type FastifyJWTOptions } from '@fastify/jwt'
import fastifyRateLimit from '@fastify/rate-limit'
import Fastify, { type FastifyInstance } from 'fastify'
import { SignJWT } from 'jose'
import type { Test } from 'tap'
import Type from 'typebox'
import opsMcp, { defineDomain, defineRead } from '../../index.js'
import type { AuditRow, OpsMcpOptions, ToolSpec } from '../../index.js'
import { Agent, type AgentOptions } from './agent.js'

// Names only: nothing is ever sent to either.
export const PUBLIC_URL = 'https://admin.example.test/mcp'
export const ISSUER = 'https://login.example.test'

export const SIGNING_KEY = 'the key that signs the tokens of a test host'
export const OPTIONS = {
  url: PUBLIC_URL,
  issuer: ISSUER,
  secret: 'the secret of the suite in a test host',
  store: 'memory' as const,
}
export const CARD = { name: 'thing', area: 'Things', owner: 'Tests', version: '1.0.0', data_scope: 'All' }
export const DESCRIPTION = { does: 'Does.', useWhen: 'asked.', notWhen: 'not asked.', returns: 'a thing.' }

/** A read tool that the default token may call. */
export function readTool(spec: Partial<Parameters<typeof defineRead<any, any>>[0]> = {}): ToolSpec {
  return defineRead({
    name: 'thing_get',
    scope: 'thing:read',
    roles: ['staff'],
    description: DESCRIPTION,
    input: Type.Object({}),
    output: Type.Object({}),
    run: () => ({}),
    ...spec,
  })
}

/** A good token, but for the claims given. One that is `undefined` is left out. */
export function tokenWith(claims: Record<string, unknown> = {}, key = SIGNING_KEY): Promise<string> {
  const exp = Math.floor(Date.now() / 1000) + 600
  const usual = { sub: 'ann', tenant: 'us', roles: ['staff'], scope: 'thing:read', client_id: 'desk' }
  return new SignJWT({ iss: ISSUER, aud: PUBLIC_URL, exp, ...usual, ...claims })
    .setProtectedHeader({ alg: 'HS256' })
    .sign(Buffer.from(key))
}

export interface HostOptions {
  options?: Partial<OpsMcpOptions>
  tools?: ToolSpec[]
  jwt?: Partial<FastifyJWTOptions>
  /** Requests a minute that the host allows its own routes. */
  hostLimit?: number
  /** Runs before the core plugin is registered. */
  before?: (app: FastifyInstance) => unknown
  /** Runs after it, and after the domain of `tools`. */
  after?: (app: FastifyInstance) => unknown
}

/** Rejects if the boot fails. Everything is closed when `t` ends. */
export async function openHost(t: Test, how: HostOptions = {}) {
  const { options, tools = [readTool()], jwt, hostLimit, before, after } = how
  const logs: string[] = []
  const rows: AuditRow[] = []
  const agents: Agent[] = []
  const app = Fastify({ logger: { stream: { write: (line) => void logs.push(line) } } })
  t.teardown(async () => {
    await Promise.all(agents.map((agent) => agent.close()))
    await app.close()
  })

  await app.register(fastifyJwt, { secret: SIGNING_KEY, ...jwt })
  await app.register(fastifyRateLimit, { max: hostLimit })
  await before?.(app)
  const hasOwnStore = app.redis ?? options?.postgres ?? options?.mysql ?? options?.sqlite
  await app.register(opsMcp, {
    ...OPTIONS,
    ...(hasOwnStore && { store: undefined }),
    unattendedClients: ['desk'],
    auditSinks: [(row) => rows.push(row)],
    ...options,
  })
  await app.register(defineDomain({ card: CARD, tools: () => tools }))
  await after?.(app)
  const origin = await app.listen({ host: '127.0.0.1', port: 0 })
  const mcpUrl = `${origin}/mcp`

  async function agent(claims?: Record<string, unknown>, agentOptions?: AgentOptions): Promise<Agent> {
    const connected = await Agent.connect(mcpUrl, await tokenWith(claims), agentOptions)
    agents.push(connected)
    return connected
  }
  return { app, origin, mcpUrl, agent, logs, rows }
}
