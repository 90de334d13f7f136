import { randomUUID } from 'node:crypto'
import { SpanStatusCode, trace, type Span } from '@opentelemetry/api'

const TRACEPARENT = /^[\da-f]{2}-(?!0{32})([\da-f]{32})-[\da-f]{16}-[\da-f]{2}/

/** `randomUUID` draws on a cached pool, which makes it several times cheaper than `randomBytes`. */
export function randomHex(): string {
  return randomUUID().replaceAll('-', '')
}

export function traceIdIn(traceparent: unknown): string | undefined {
  return typeof traceparent === 'string' ? TRACEPARENT.exec(traceparent)?.[1] : undefined
}

export function traceparentFor(traceId: string): string {
  return `00-${traceId}-${randomHex().slice(16)}-01`
}

export const tracer = trace.getTracer('fastify-ops-mcp')

export function failSpan(span: Span, type: string): void {
  span.setAttribute('error.type', type).setStatus({ code: SpanStatusCode.ERROR })
}
