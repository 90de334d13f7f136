// Sending the SDK's answer through Fastify's reply, so that the host's headers stay on it.
import { finished } from 'node:stream/promises'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { isRecord } from '../../schemas/shape.js'
import { Refusal } from '../core/refusal.js'
import { jsonOf } from '../core/views/cached-json.js'
import type { Sender } from '../gate/request.js'
import { refusalIn } from './http-errors.js'
import type { Message } from './message.js'
import type { SdkAnswer } from './transport.js'

const EVENT_STREAM = 'text/event-stream'

/** Fastify's own `request.signal` aborts as soon as the body has been read. */
export function abortOnDisconnect({ raw }: FastifyReply): AbortController {
  const controller = new AbortController()
  raw.once('close', () => {
    if (!raw.writableFinished)
      controller.abort(new Refusal('unavailable', 'CLIENT_GONE', 'The client hung up.'))
  })
  return controller
}

export function acceptsEvents({ headers }: FastifyRequest): boolean {
  return headers.accept?.includes(EVENT_STREAM) ?? false
}

/** Sends the SDK's answer, and writes the audit row once its result is known. */
export async function sendAnswer(
  answer: SdkAnswer,
  reply: FastifyReply,
  message: Message,
  { audit, abort }: Sender,
): Promise<FastifyReply> {
  if (answer instanceof Response && answer.headers.get('content-type')?.startsWith(EVENT_STREAM)) {
    void reply.send(answer)
    await finished(reply.raw).catch(() => audit.refuse(abort.signal.reason))
    audit.end()
    return reply
  }

  const body: unknown = answer instanceof Response ? answer.body && (await answer.json()) : answer
  audit.refusal ??= refusalIn(body)
  if (audit.refusal || !message.isUnaudited) audit.end()
  reply.code(answer instanceof Response ? answer.status : 200)
  // As text, so that no serializer of the host's has a say in it.
  return body ? reply.type('application/json').send(serialize(body)) : reply.send()
}

/** A view or a list of tools in the result has been serialised already. */
function serialize(body: unknown): string {
  if (!isRecord(body) || !isRecord(body.result)) return JSON.stringify(body)
  const fields = Object.entries(body.result)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${JSON.stringify(key)}:${jsonOf(value)}`)
  return `{"jsonrpc":"2.0","id":${JSON.stringify(body.id)},"result":{${fields.join(',')}}}`
}
