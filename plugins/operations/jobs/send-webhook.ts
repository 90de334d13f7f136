import type { FastifyBaseLogger } from 'fastify'
import type { Config } from '../../core/config/config.js'
import { within } from '../../core/deadline.js'
import { scrubError } from '../../core/views/scrub.js'
import type { Notice, Operation } from '../../store/operation.js'
import { payloadOf, targetOf } from '../webhook-events.js'

const TIMEOUT_MS = 5000
/** A little over a day in all, which outlasts a request's own life. */
const RETRY_AFTER_SECONDS = [2, 10, 60, 300, 1800, 7200, 18_000, 36_000, 36_000]

export const noticeId = ({ id }: Operation, { event, target }: Notice): string =>
  `msg_${id.slice(3)}_${event}_${target}`

/** Sends one notice. Gives it back if it is to be tried again, under the same id. */
export async function sendWebhook(
  operation: Operation,
  notice: Notice,
  { config, log, signal }: { config: Config; log: FastifyBaseLogger; signal: AbortSignal },
): Promise<Notice | undefined> {
  const webhook = config.webhooks.find((each) => targetOf(each) === notice.target)
  if (!webhook) return undefined
  const [{ Webhook }, { request }] = await Promise.all([import('standardwebhooks'), import('undici')])
  const id = noticeId(operation, notice)
  const body = JSON.stringify(payloadOf(operation, notice, config))
  const sentAt = new Date()
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(sentAt.getTime() / 1000)),
    'webhook-signature': new Webhook(webhook.secret).sign(id, sentAt, body),
  }
  try {
    await within(TIMEOUT_MS, signal, async (signal) => {
      const reply = await request(webhook.url, { method: 'POST', headers, body, signal })
      await reply.body.dump()
      if (reply.statusCode >= 300) throw new Error(`The receiver answered HTTP ${reply.statusCode}`)
    })
    return undefined
  } catch (error) {
    if (signal.aborted) return notice
    const wait = RETRY_AFTER_SECONDS[notice.attempts]
    const details = { webhook_id: id, receiver: new URL(webhook.url).origin, error: scrubError(error) }
    if (wait === undefined) {
      log.error(details, 'ops-mcp: a webhook was given up')
      return undefined
    }
    log.warn(details, 'ops-mcp: a webhook failed and will be tried again')
    return { ...notice, attempts: notice.attempts + 1, dueAt: config.clock() + wait * 1000 }
  }
}
