// Checks the calls of a signed-in client. Only tools that the server lists as R0 are called.
import {
  Client,
  InsufficientScopeError,
  StreamableHTTPClientTransport,
  type Tool,
} from '@modelcontextprotocol/client'
import type { Shape } from '../../schemas/shape.js'
import { CLIENT_INFO } from '../mcp/connection.js'
import { answerOf, governanceOf, inputOf } from '../mcp/published.js'
import { bearer } from '../shell/address.js'
import { reasonOf } from '../shell/failure.js'
import { counted, oneLine } from '../shell/output.js'
import { asRecord, asText, type Json } from '../shell/words.js'
import { failed, ok, skipped, type CheckResult, warning } from './check-result.js'
import { TIMEOUT_MS } from './probe.js'

export type Era = '2025' | '2026'

/** The fix for each refusal that means the host cannot use a backend. */
const BACKEND_FIXES: Record<string, string> = {
  EXCHANGE_REFUSED: "At the provider, let the host's client exchange MCP tokens for this backend's audience.",
  EXCHANGE_FAILED:
    'Check the issuer, client id and secret of tokenExchange, and that the provider offers the grant.',
  BACKEND_UNAUTHORIZED:
    'Make the "audience" of createBackend the one that the backend expects, from this provider.',
  BACKEND_UNAVAILABLE: 'Check the "url" of createBackend, and that the backend is up.',
}

async function withClient<T>(
  url: URL,
  token: string,
  era: Era,
  work: (client: Client, tools: Tool[]) => Promise<T>,
): Promise<T> {
  const client = new Client(CLIENT_INFO, { versionNegotiation: { mode: era === '2026' ? 'auto' : 'legacy' } })
  try {
    const transport = new StreamableHTTPClientTransport(url, { requestInit: { headers: bearer(token) } })
    await client.connect(transport, { timeout: TIMEOUT_MS })
    return await work(client, (await client.listTools(undefined, { timeout: TIMEOUT_MS })).tools)
  } finally {
    await client.close()
  }
}

export function checkEra(url: URL, token: string, era: Era): Promise<CheckResult> {
  const fix =
    'Make the proxy pass on the body, and the MCP-Protocol-Version, Mcp-Method and Mcp-Name headers.'
  return withClient(url, token, era, async (client, tools) => {
    const version = client.getNegotiatedProtocolVersion()
    if (era === '2026' && client.getProtocolEra() !== 'modern')
      return failed(`The client fell back to ${version}.`, fix)
    if (tools.length > 0) return ok(`Version ${version} lists ${counted(tools.length, 'tool')}.`)
    return warning(`Version ${version} lists no tools.`, 'Check the roles in the token, and "claims.roles".')
  }).catch((error: unknown) => failed(oneLine(reasonOf(error)).slice(0, 300), fix))
}

/** One read in each domain, as each has backends of its own. */
export function checkExchange(url: URL, token: string): Promise<CheckResult[]> {
  return withClient(url, token, '2026', async (client, tools) => {
    const reads = tools.filter((tool) => {
      const { risk, status, domain } = governanceOf(tool)
      return risk === 'R0' && domain !== 'operation' && (status === 'available' || status === 'canary')
    })
    const domains = [...new Set(reads.map((tool) => governanceOf(tool).domain))]
    if (domains.length === 0) return [skipped('This token has no read tool to try.')]
    const readsOf = (domain?: string): Tool[] => reads.filter((tool) => governanceOf(tool).domain === domain)
    return Promise.all(domains.map((domain) => reachBackend(client, readsOf(domain))))
  }).catch(() => [skipped('No client could connect.')])
}

async function reachBackend(client: Client, reads: Tool[]): Promise<CheckResult> {
  for (const tool of reads) {
    for (const args of sampleArguments(inputOf(tool))) {
      const outcome = await tryRead(client, tool.name, args)
      if (outcome) return outcome
    }
  }
  return skipped(
    `Could not call ${reads.map(({ name }) => name).join(' or ')} with this token and made-up arguments.`,
  )
}

/** Undefined if the call was refused before it could reach a backend. */
async function tryRead(client: Client, name: string, args: Json): Promise<CheckResult | undefined> {
  try {
    const result = await client.callTool({ name, arguments: args }, { timeout: TIMEOUT_MS })
    const { kind, code, message, trace_id } = asRecord(answerOf(result).error)
    // Only a backend that accepted the credentials can say that a made-up id is not there.
    if (!result.isError || code === 'NOT_FOUND_OR_FORBIDDEN')
      return ok(`${name} was answered: any backend that it asks takes the credentials.`)
    const fix = BACKEND_FIXES[asText(code)]
    if (!fix && kind !== 'unavailable') return undefined
    return failed(
      `${name}: ${asText(message)}`,
      fix ?? `Look for trace ${asText(trace_id)} in the host's log.`,
    )
  } catch (error) {
    if (error instanceof InsufficientScopeError) return undefined
    return failed(
      `${name}: ${oneLine(reasonOf(error)).slice(0, 300)}`,
      "Look for the call in the host's log.",
    )
  }
}

/** The required arguments, alone and then with a filter, which a search may insist on. */
function sampleArguments({ properties = {}, required = [] }: Shape): Json[] {
  const samples = Object.entries(properties).map(([name, shape]) => [name, sampleOf(shape)] as const)
  const least = Object.fromEntries(
    samples.filter(([name]) => required.includes(name)).map(([name, sample]) => [name, sample ?? 'doctor']),
  )
  const filter = samples.find(([name, sample]) => !required.includes(name) && typeof sample === 'string')
  return filter ? [least, { ...least, [filter[0]]: filter[1] }] : [least]
}

function sampleOf({ enum: values, description = '', format, type, minimum = 1 }: Shape): unknown {
  if (type === 'integer' || type === 'number') return minimum
  if (format === 'date-time') return new Date().toISOString()
  return values?.[0] ?? /Such as (\S+)\.$/.exec(description)?.[1]
}
