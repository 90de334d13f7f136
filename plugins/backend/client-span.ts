import { context, createContextKey, SpanKind, trace } from '@opentelemetry/api'
import { asRefusal } from '../core/refusal.js'
import { failSpan, traceparentFor, tracer } from '../core/trace.js'

/** The key by which OpenTelemetry's own packages tell instrumentations to stand back. */
const SUPPRESS_TRACING = createContextKey('OpenTelemetry SDK Context Key SUPPRESS_TRACING')

/** One request to a backend. `send` gets the `traceparent` to send. */
export async function inClientSpan<Reply extends { status: number }>(
  { method, backend, traceId }: { method: string; backend: string; traceId: string },
  send: (traceparent: string) => Promise<Reply>,
): Promise<Reply> {
  if (trace.getActiveSpan()?.spanContext().traceId !== traceId) return send(traceparentFor(traceId))
  const span = tracer.startSpan(method, {
    kind: SpanKind.CLIENT,
    attributes: { 'http.request.method': method, 'service.peer.name': backend },
  })
  const { spanId, traceFlags } = span.spanContext()
  try {
    // An instrumented HTTP client would add a second span, and a second header.
    const quiet = context.active().setValue(SUPPRESS_TRACING, true)
    const reply = await context.with(quiet, send, undefined, `00-${traceId}-${spanId}-0${traceFlags & 1}`)
    span.setAttribute('http.response.status_code', reply.status)
    if (reply.status >= 400) failSpan(span, String(reply.status))
    return reply
  } catch (error) {
    failSpan(span, asRefusal(error).code)
    throw error
  } finally {
    span.end()
  }
}
