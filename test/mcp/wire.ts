// The endpoint as it looks on the wire, for what an SDK client would not send or would not show.

export const ERAS = ['2026', '2025'] as const
type Era = (typeof ERAS)[number]

const ENVELOPE = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientInfo': { name: 'test', version: '1.0.0' },
  'io.modelcontextprotocol/clientCapabilities': {},
}

export interface Sending {
  token?: string
  era?: Era
  headers?: Record<string, string>
}

export async function post(url: string, body: string, { token, headers }: Sending = {}) {
  const response = await fetch(url, {
    method: 'POST',
    body,
    redirect: 'manual',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...(token && { authorization: `Bearer ${token}` }),
      ...headers,
    },
  })
  const text = await response.text()
  return { status: response.status, headers: response.headers, text, body: text && JSON.parse(text) }
}

export function rpc(url: string, method: string, params: any = {}, { era = '2026', ...how }: Sending = {}) {
  const isModern = era === '2026'
  const own = isModern
    ? {
        'mcp-protocol-version': '2026-07-28',
        'mcp-method': method,
        ...(params.name && { 'mcp-name': params.name }),
      }
    : { 'mcp-protocol-version': '2025-11-25' }
  const sent = isModern ? { ...params, _meta: { ...ENVELOPE, ...params._meta } } : params
  const body = JSON.stringify({ jsonrpc: '2.0', id: 7, method, params: sent })
  return post(url, body, { ...how, headers: { ...own, ...how.headers } })
}

/** The parameters of a `WWW-Authenticate: Bearer` header. */
export function challengeIn(headers: Headers): Record<string, string> {
  const header = headers.get('www-authenticate') ?? ''
  return Object.fromEntries([...header.matchAll(/(\w+)="([^"]*)"/g)].map(([, name, value]) => [name, value]))
}
