// The one way into the SDK. It avoids web Requests and Responses, which cost more than all the rest of a call.
import {
  PerRequestHTTPServerTransport,
  SUPPORTED_PROTOCOL_VERSIONS,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type MessageClassification,
  type Server,
  type TransportSendOptions,
} from '@modelcontextprotocol/server'
import type { Message } from './message.js'
import { MODERN_VERSIONS } from './protocol-version.js'
import { createServer, type LocalTime } from './server.js'

/** A bare message has status 200. A `Response` is an event stream, or an error with a status of its own. */
export type SdkAnswer = JSONRPCMessage | Response

export async function askSdk(
  { body, method }: Message,
  classification: MessageClassification,
  localTime: LocalTime,
  setHandler: (server: Server) => void,
): Promise<SdkAnswer> {
  const isLegacy = classification.era === 'legacy'
  const server = createServer(method, isLegacy ? SUPPORTED_PROTOCOL_VERSIONS : MODERN_VERSIONS, localTime)
  setHandler(server)
  const transport = new RequestTransport({ classification })
  await server.connect(transport)
  return transport.ask(body as JSONRPCRequest, isLegacy)
}

class RequestTransport extends PerRequestHTTPServerTransport {
  #answer?: (message: JSONRPCMessage) => void
  #isLegacy = false
  #isStreaming = false

  ask(request: JSONRPCRequest, isLegacy: boolean): Promise<SdkAnswer> {
    this.#isLegacy = isLegacy
    return new Promise((resolve, reject) => {
      this.#answer = resolve
      this.handleMessage(request).then(resolve, reject)
    })
  }

  override async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    // A notification before the result starts a stream. In the 2025 versions an error has status 200 too.
    this.#isStreaming ||= 'method' in message
    const isBare = !this.#isStreaming && ('result' in message || this.#isLegacy)
    return isBare ? this.#answer?.(message) : super.send(message, options)
  }
}
