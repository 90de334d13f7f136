// A day's work that leaves every kind of record and index in a store.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import type { Test } from 'tap'
import { suiteOf } from '../../plugins/mcp/decorator.js'
import type { RetentionClass } from '../../plugins/core/audit-row.js'
import { DAY, eventually, openScene, refund, REFUNDS, type Scene } from '../operations/scene.js'
import type { Agent } from '../support/agent.js'
import type { StoreKind } from '../support/company.js'

export interface Fixture {
  /** The suite's clock when the dump was made. */
  at: number
  webhookUrl: string
  /** The calls that made the operations, by what became of them. */
  calls: Record<string, { id: string; user: string; tool: string; args: any; result?: unknown }>
}

const SECRET = 'signs the audit rows of the stored-format fixtures'
const WEBHOOK_SECRET = `whsec_${Buffer.from('a secret for the tests, 32 bytes').toString('base64')}`

/** A company whose clock stands still until it is moved, with a receiver for its webhooks. */
export async function openStage(
  t: Test,
  now: number,
  options = {},
  store: StoreKind = 'redis',
  prepare?: (databaseUrl: string, webhookUrl: string) => Promise<unknown>,
) {
  const receiver = { status: 204, payloads: [] as any[] }
  const server = createServer((request, response) => {
    void json(request).then((payload) => {
      receiver.payloads.push(payload)
      response.writeHead(receiver.status).end()
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.teardown(() => server.close().closeAllConnections())

  const clock = { now }
  const webhookUrl = `http://127.0.0.1:${(server.address() as any).port}/`
  const webhooks = [{ url: webhookUrl, secret: WEBHOOK_SECRET }]
  const scene = await openScene(t, {
    store,
    prepare: (url) => Promise.resolve(prepare?.(url, webhookUrl)),
    options: { secret: SECRET, webhooks, clock: () => clock.now, ...options },
  })
  return { ...scene, clock, receiver, webhookUrl }
}

export type Stage = Awaited<ReturnType<typeof openStage>>

/** `dump` runs while the last write is on its way. */
export async function playDay<Dump>(
  t: Test,
  store: StoreKind,
  dump: (stage: Stage) => Promise<Dump>,
): Promise<{ fixture: Fixture; stored: Dump }> {
  const auditRetention = { reads: { rows: 2 }, unmasked: { rows: 1 }, writes: { rows: 6 } }
  const stage = await openStage(t, Date.now() - DAY * 1000, { auditRetention }, store)
  const { clock, decide, proxy, receiver } = stage
  const agents = new Map<string, Agent>()
  const calls: Fixture['calls'] = {}

  async function begin(name: string, user: string, tool: string, args: Record<string, unknown>) {
    const agent = agents.get(user) ?? (await stage.agent(user))
    agents.set(user, agent)
    const { operation_id: id, confirm_token, result, error } = await agent.call(tool, args)
    if (error) throw new Error(`${name}: ${error.message}`)
    calls[name] = { id, user, tool, args: { ...args, confirm_token }, result }
    return { id, agent, confirm: () => agent.call(tool, { ...args, confirm_token }) }
  }
  const preview = (name: string, order: number, amount: string) =>
    begin(name, 'senior', 'order_refund', refund(`E${20_260_920_000 + order}`, amount))
  async function write(name: string, order: number, amount: string) {
    const begun = await preview(name, order, amount)
    calls[name].result = (await begun.confirm()).result
    return begun
  }

  await write('expired', 3, '120.00')
  clock.now += (DAY + 60) * 1000
  await decide('supervisor', 'reject', (await write('rejected', 3, '130.00')).id, { note: 'Not damaged' })
  const withdrawn = await write('withdrawn', 3, '140.00')
  await withdrawn.agent.call('operation_withdraw', { operation_id: withdrawn.id })
  await decide('supervisor', 'approve', (await write('approved', 3, '150.00')).id)
  await write('done', 4, '80.00')
  proxy.inject({ ...REFUNDS, fault: { status: 422, body: { code: 'REFUSED', message: 'No.' } } })
  await write('failed', 5, '10.00')
  proxy.inject({ ...REFUNDS, fault: 'drop-request' })
  await write('unknown', 6, '90.00')
  const stale = await preview('stale', 7, '10.00')
  await begin('remark', 'senior', 'order_add_remark', { order_no: 'E20260920007', remark: 'Rang the buyer' })
  await stale.confirm()
  await preview('preview', 8, '5.00')
  const price = { sku_id: 'S-1002', new_price: '108.00', reason: 'Dearer parts' }
  await (await begin('price', 'merchandiser', 'product_update_price', price)).confirm()
  await begin('job', 'supervisor', 'report_export', {
    created_from: new Date(clock.now - DAY * 1000).toISOString(),
  })
  for (const unmask_reason of ['To ring the buyer', 'To ring again'])
    await agents.get('supervisor')?.call('order_get', { order_no: 'E20260920001', unmask_reason })
  await changeControls(stage)

  const batch = {
    filter: { user_id: 'U200011' },
    amount: '1.00',
    currency: 'USD',
    reason: 'Late',
    max_count: 5,
  }
  await (await begin('batch', 'senior3', 'order_refund_batch', batch)).confirm()

  const { operations, audit } = (suiteOf(stage.bff) ?? assert.fail()).store
  async function settled(notices: number) {
    const { items } = await operations.list({ tenant: 'us' }, { limit: 100 })
    const waiting = items.flatMap((each) => each.notices)
    return waiting.length === notices && waiting.every(({ attempts }) => attempts > 0)
  }
  await eventually('all webhooks are delivered', () => settled(0))
  receiver.status = 503
  await write('pending_approval', 9, '120.00')
  await eventually('a webhook waits', () => settled(1))
  for (const [name, { rows }] of Object.entries(auditRetention)) {
    const kept = () => audit.scan(name as RetentionClass, '', 100)
    await eventually('old audit rows are gone', async () => (await kept()).length === rows)
  }

  const [running, held] = [await preview('running', 10, '90.00'), stage.holdRefund()]
  const confirming = running.confirm()
  await held.arrived
  const stored = await dump(stage)
  held.release()
  await confirming
  return { fixture: { at: clock.now, webhookUrl: stage.webhookUrl, calls }, stored }
}

async function changeControls({ governance }: Scene) {
  await governance('admin', 'PATCH', '/controls', { writes_enabled: true, note: 'Going live' })
  await governance('admin', 'PATCH', '/controls', { disabled_tools: ['order_cancel'], note: 'It times out' })
  await governance('supervisor', 'PATCH', '/controls', { disabled_users: ['senior9'], note: 'On leave' })
}
