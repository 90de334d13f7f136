// What every method's handler is given, and what they all need.
import {
  INTERNAL_ERROR,
  INVALID_PARAMS,
  ProtocolError,
  type CallToolResult,
  type ContentBlock,
  type Server,
} from '@modelcontextprotocol/server'
import type { Json } from '../../../schemas/shape.js'
import type { RequestAudit } from '../../audit/request-audit.js'
import type { Awaitable, Content } from '../../catalog/content.js'
import { errorBody, type Refusal } from '../../core/refusal.js'
import { textOf } from '../../core/views/view.js'
import type { Registry } from '../../gate/registry.js'
import type { Caller, Run, Target } from '../../gate/request.js'

export interface Exchange {
  registry: Registry
  audit: RequestAudit
  /** The client has asked for progress, and accepts an event stream. */
  takesProgress: boolean
}

/** How one MCP method passes the gate, and how its result is sent. */
export interface Method<Result = unknown> {
  /** Finds what the request names. The SDK has not checked `params` yet. */
  find(registry: Registry, caller: Caller, params: Json): Awaitable<Target<Result>>
  /** Sets the SDK's handler. If the gate has refused the request, `run` throws that refusal. */
  handle(server: Server, run: Run<Result>, exchange: Exchange): void
}

export function defineMethod<Result>(method: Method<Result>): Method {
  return method
}

export const asText = (value: unknown): string => (typeof value === 'string' ? value : '')

/** The SDK would send thrown text to the client, so every error must pass through this. */
export function protocolError(audit: RequestAudit): (error: unknown) => never {
  return (error) => {
    const refusal = audit.refuse(error)
    const code =
      refusal.kind === 'unavailable' || refusal.kind === 'rate_limited' ? INTERNAL_ERROR : INVALID_PARAMS
    throw new ProtocolError(code, refusal.message, errorBody(refusal, audit.traceId).error)
  }
}

/** Some clients show the model only the text, and others only the structure. */
export function success(view: Json, attachments: Content[] = []): CallToolResult {
  return {
    content: [{ type: 'text', text: textOf(view) }, ...attachments.map(blockOf)],
    structuredContent: view,
  }
}

export function failure(refusal: Refusal, traceId: string): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(errorBody(refusal, traceId)) }], isError: true }
}

export function blockOf(content: Content): ContentBlock {
  const { uri } = content
  if (uri) return { type: 'resource', resource: contentsOf({ ...content, uri }) }
  if ('text' in content) return { type: 'text', text: content.text }
  const { mimeType, bytes } = content
  return { type: mimeType.startsWith('audio/') ? 'audio' : 'image', mimeType, data: base64(bytes) }
}

export function contentsOf(
  content: Content & { uri: string },
): { uri: string; mimeType?: string } & ({ text: string } | { blob: string }) {
  const { uri, mimeType } = content
  return 'text' in content
    ? { uri, mimeType, text: content.text }
    : { uri, mimeType, blob: base64(content.bytes) }
}

const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64')

/** Whatever is served depends on who asks. */
export function cachedFor(seconds: number): { cacheScope: 'private'; ttlMs: number } {
  return { cacheScope: 'private', ttlMs: Math.round(seconds * 1000) }
}

export const LIST_CACHE = cachedFor(10)
