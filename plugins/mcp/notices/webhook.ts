import type { Json } from '../../../schemas/shape.js'
import { shownKey } from '../../core/call.js'
import type { Config } from '../../core/config/config.js'
import type { Webhook } from '../../core/config/options.js'
import { within } from '../../core/deadline.js'
import { amountOf } from '../../gate/governance/spend.js'
import { approvalUrl } from '../../operations/approval-url.js'
import type { Target } from '../../operations/jobs/deliver.js'
import type { Operation } from '../../store/operation.js'
import type { OutboxEntry } from '../../store/outbox-entry.js'
import { isMoneyCharge } from '../../store/payment.js'
import { post } from './http.js'

const TIMEOUT_MS = 5000

/** It reports each event as it was, signed, and under the same id at each try. */
export function webhookTarget({ url, secret }: Webhook, config: Config): Target<Operation> {
  return {
    kind: 'webhook',
    receiver: new URL(url).origin,
    async deliver(operation, entry, shutdown) {
      const { Webhook } = await import('standardwebhooks')
      const id = `msg_${operation.id.slice(3)}_${entry.event}_${entry.target}`
      const body = JSON.stringify(payloadOf(operation, entry, config))
      const sentAt = new Date()
      const headers = {
        'content-type': 'application/json',
        'webhook-id': id,
        'webhook-timestamp': String(Math.floor(sentAt.getTime() / 1000)),
        'webhook-signature': new Webhook(secret).sign(id, sentAt, body),
      }
      const reply = await within(TIMEOUT_MS, shutdown, (signal) => post(url, body, { headers, signal }))
      if (reply.status >= 300) throw reply.failure(`The receiver answered HTTP ${reply.status}`)
    },
  }
}

/** It holds no free text, as the receiver may pass it on to a chat room. */
function payloadOf(operation: Operation, { type, event }: OutboxEntry, config: Config): Json {
  const { id, tenant, tool, risk, subject, userId, charge, events } = operation
  const { status, at = 0 } = events[event] ?? {}
  const decision = type === 'approval.decided' ? (status === 'running' ? 'approved' : status) : undefined
  return {
    type,
    timestamp: new Date(at).toISOString(),
    data: {
      operation_id: id,
      tenant,
      tool,
      risk,
      subject: shownKey(subject),
      user_id: userId,
      amount: isMoneyCharge(charge) ? amountOf(operation, charge.amount) : undefined,
      status,
      decision,
      url: approvalUrl(id, config),
    },
  }
}
