// Which protocol version a message speaks, and whether its headers agree with its body.
import type { IncomingHttpHeaders } from 'node:http'
import {
  classifyInboundRequest,
  SUPPORTED_PROTOCOL_VERSIONS,
  UnsupportedProtocolVersionError,
  type MessageClassification,
} from '@modelcontextprotocol/server'
import { safeText } from '../core/views/free-text.js'
import { SERVER_ERROR } from './http-errors.js'
import type { Message } from './message.js'

export const MODERN_VERSIONS = ['2026-07-28']

export interface ProtocolRejection {
  status: number
  error: { code: number; message: string; data?: unknown }
}

const HEADER_MISMATCH = -32_020

/** The parameter that `Mcp-Name` must repeat. */
const NAMED_BY = new Map([
  ['tools/call', 'name'],
  ['prompts/get', 'name'],
  ['resources/read', 'uri'],
  ...['get', 'update', 'cancel'].map((action): [string, string] => [`tasks/${action}`, 'taskId']),
])

export function classify(
  headers: IncomingHttpHeaders,
  { body, method, params }: Message,
): MessageClassification | ProtocolRejection {
  const [version, mcpMethodHeader, mcpNameHeader] = ['mcp-protocol-version', 'mcp-method', 'mcp-name'].map(
    (name) => headers[name]?.toString(),
  )
  const route = classifyInboundRequest({
    httpMethod: 'POST',
    body,
    protocolVersionHeader: version,
    mcpMethodHeader,
    mcpNameHeader,
  })
  if (route.kind === 'reject')
    return { status: route.httpStatus, error: { code: route.code, message: route.message, data: route.data } }

  // The SDK makes the checks below only in its HTTP handler, which costs more than all the rest of a call.
  if (route.kind === 'legacy') {
    if (
      route.reason === 'initialize' ||
      version === undefined ||
      SUPPORTED_PROTOCOL_VERSIONS.includes(version)
    )
      return { era: 'legacy' }
    const supported = SUPPORTED_PROTOCOL_VERSIONS.join(', ')
    return rejection(
      SERVER_ERROR,
      `Unsupported protocol version: ${safeText(version, 20)} (supported versions: ${supported})`,
    )
  }
  const { revision: requested = 'unknown' } = route.classification
  if (!MODERN_VERSIONS.includes(requested)) {
    const { code, message, data } = new UnsupportedProtocolVersionError({
      supported: MODERN_VERSIONS,
      requested,
    })
    return rejection(code, message, data)
  }
  if (route.messageKind !== 'request') return route.classification
  if (version === undefined || mcpMethodHeader === undefined)
    return rejection(HEADER_MISMATCH, 'The headers MCP-Protocol-Version and Mcp-Method are required.')
  const parameter = NAMED_BY.get(method)
  const name = parameter && params[parameter]
  const isNamed =
    typeof name !== 'string' ||
    mcpNameHeader === name ||
    mcpNameHeader === `=?base64?${Buffer.from(name).toString('base64')}?=`
  return isNamed
    ? route.classification
    : rejection(HEADER_MISMATCH, `The header Mcp-Name must repeat params.${parameter}.`)
}

function rejection(code: number, message: string, data?: unknown): ProtocolRejection {
  return { status: 400, error: { code, message, data } }
}
