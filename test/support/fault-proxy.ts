// A loopback proxy that records requests and breaks them on demand, as a bad network would.
import { once, setMaxListeners } from 'node:events'
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { Pool } from 'undici'

export interface RecordedRequest {
  method: string
  /** With the query string. */
  path: string
  headers: IncomingHttpHeaders
  /** The text as sent; empty when there was none. */
  body: string
}

export type Fault =
  /** The target never hears of the request, and the connection breaks. */
  | 'drop-request'
  /** The target acts on the request, and then the connection breaks. */
  | 'drop-reply'
  /** Answered by the proxy. A string is sent as it is, anything else as JSON. */
  | { status: number; body?: unknown }
  /** Reaches the target late, even if the caller has gone by then. */
  | { delayRequest: number }
  | { delayReply: number }

/** The request is held until this settles. No fault lets it through. */
export type FaultChooser = (request: RecordedRequest) => Fault | void | Promise<Fault | void>

interface FaultRule {
  method?: string
  path?: RegExp
  /** How many matching requests it applies to: 1 by default, `Infinity` for all. */
  times?: number
  fault: Fault | FaultChooser
}

export interface FaultProxy {
  url: string
  /** Every request so far, in order of arrival, whether forwarded or not. */
  requests: RecordedRequest[]
  /** A request takes the oldest rule that matches it and is not used up. */
  inject(rule: FaultRule): void
  /** Forgets the rules and the recorded requests. */
  clear(): void
  /** Breaks open connections and abandons delayed requests. */
  close(): Promise<void>
}

interface Reply {
  status: number
  headers: IncomingHttpHeaders
  body: string | Buffer
}

const HOP_BY_HOP = new Set(['connection', 'keep-alive', 'transfer-encoding', 'upgrade', 'expect', 'host'])

export async function startFaultProxy(targetUrl: string): Promise<FaultProxy> {
  const target = new Pool(new URL(targetUrl).origin)
  const closing = new AbortController()
  setMaxListeners(Infinity, closing.signal)
  const requests: RecordedRequest[] = []
  let rules: (FaultRule & { times: number })[] = []

  const pause = (ms: number) => sleep(ms, undefined, { signal: closing.signal })

  async function faultFor(request: RecordedRequest): Promise<Fault | void> {
    const rule = rules.find((candidate) => candidate.times > 0 && matches(candidate, request))
    if (!rule) return
    rule.times -= 1
    return typeof rule.fault === 'function' ? rule.fault(request) : rule.fault
  }

  async function forward({ method, path, headers, body }: RecordedRequest): Promise<Reply> {
    const reply = await target.request({ method, path, headers: endToEnd(headers), body: body || null })
    const content = Buffer.from(await reply.body.arrayBuffer())
    return { status: reply.statusCode, headers: endToEnd(reply.headers), body: content }
  }

  async function replyTo(request: RecordedRequest): Promise<Reply | 'dropped'> {
    const fault = await faultFor(request)
    if (!fault) return forward(request)
    if (fault === 'drop-request') return 'dropped'
    if (fault === 'drop-reply') return forward(request).then(() => 'dropped')
    if ('status' in fault) return madeUpReply(fault.status, fault.body)
    if ('delayRequest' in fault) return pause(fault.delayRequest).then(() => forward(request))
    const reply = await forward(request)
    await pause(fault.delayReply)
    return reply
  }

  async function relay(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const { method = 'GET', url: path = '/', headers } = incoming
    const request = { method, path, headers, body: await text(incoming) }
    requests.push(request)
    const reply = await replyTo(request)
    if (reply === 'dropped') outgoing.destroy()
    else outgoing.writeHead(reply.status, reply.headers).end(reply.body)
  }

  // A target that is down looks to the caller as it would without the proxy: a broken connection.
  const server = createServer((incoming, outgoing) => {
    relay(incoming, outgoing).catch(() => outgoing.destroy())
  })
  // Closing an idle connection just as the caller reuses it would be a fault that nobody injected.
  server.keepAliveTimeout = 0
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    inject({ times = 1, ...rule }) {
      rules.push({ ...rule, times })
    },
    clear() {
      rules = []
      requests.length = 0
    },
    async close() {
      if (closing.signal.aborted) return
      closing.abort()
      server.close().closeAllConnections()
      await Promise.all([once(server, 'close'), target.destroy()])
    },
  }
}

function matches({ method, path }: FaultRule, request: RecordedRequest): boolean {
  // Unlike `test`, `search` keeps no position between calls when the pattern is global.
  return (!method || method.toUpperCase() === request.method) && (!path || request.path.search(path) >= 0)
}

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.has(name)))
}

function madeUpReply(status: number, body: unknown = ''): Reply {
  return typeof body === 'string'
    ? { status, headers: { 'content-type': 'text/plain' }, body }
    : { status, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }
}
