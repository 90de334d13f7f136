// OpenTelemetry spans. They cost next to nothing until the host registers a tracer provider.
import {
  context,
  isSpanContextValid,
  propagation,
  SpanKind,
  trace,
  type Attributes,
  type Span,
} from '@opentelemetry/api'
import type { AuditNotes } from '../core/audit-row.js'
import type { Refusal } from '../core/refusal.js'
import { failSpan, tracer } from '../core/trace.js'

export interface Traced {
  method: string
  /** Holds `traceparent` and `tracestate`, if the client sent them. */
  carrier: object
  attributes: Attributes
}

interface TracedCall {
  traceId: string
  notes: AuditNotes
  refusal?: Refusal
  refuse(error: unknown): Refusal
}

/** One MCP request, by the semantic conventions for MCP. The audit row takes the span's trace id. */
export function inServerSpan<T>(
  audit: TracedCall,
  { method, carrier, attributes }: Traced,
  work: () => Promise<T>,
): Promise<T> {
  const ambient = trace.getSpanContext(context.active())
  const extracted = propagation.extract(context.active(), carrier)
  const isSameTrace = trace.getSpanContext(extracted)?.traceId === ambient?.traceId
  // The host's HTTP span is the nearer parent, unless the message belongs to another trace.
  const parent = isSameTrace && ambient ? context.active() : extracted
  const links = ambient && !isSameTrace ? [{ context: ambient }] : []
  return tracer.startActiveSpan(
    method,
    { kind: SpanKind.SERVER, attributes, links },
    parent,
    async (span) => {
      if (isSpanContextValid(span.spanContext())) audit.traceId = span.spanContext().traceId
      try {
        return await work()
      } catch (error) {
        throw audit.refuse(error)
      } finally {
        if (span.isRecording()) describe(span, method, audit)
        span.end()
      }
    },
  )
}

function describe(span: Span, method: string, { notes, refusal }: TracedCall): void {
  const { domain, tool, resource, operation_id, phase } = notes
  const prompt = resource?.startsWith('prompt:') ? resource.slice('prompt:'.length) : undefined
  // Only what exists has a domain, so a made-up name makes no new span name.
  const target = domain && (method === 'tools/call' ? tool : prompt)
  if (target) span.updateName(`${method} ${target}`)
  span.setAttributes({
    'mcp.method.name': method,
    'network.transport': 'tcp',
    'network.protocol.name': 'http',
    ...(method === 'tools/call' && { 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': tool }),
    ...(prompt ? { 'gen_ai.prompt.name': prompt } : { 'mcp.resource.uri': resource }),
    'ops_mcp.phase': phase,
    'ops_mcp.operation.id': operation_id,
    'ops_mcp.error.code': refusal?.code,
  })
  if (refusal) failSpan(span, target && method === 'tools/call' ? 'tool_error' : refusal.kind)
}
