// A batch runs on after its approval, so its people can be banned half-way.
import t from 'tap'
import { anOrder, hostWith, STAFF } from '../domains/adapters.js'
import { eventually } from '../operations/scene.js'

for (const [banned, reason] of [
  ['boss', 'The approver boss has since been locked'],
  ['ann', 'The requester'],
]) {
  t.test(`a batch pauses once the host has banned ${banned}`, async (t) => {
    const paid: string[] = []
    const get = async (_call: unknown, order_no: string) =>
      anOrder({ order_no, refunded_cents: paid.includes(order_no) ? 500 : 0 })
    const backend = {
      get,
      search: async () => ({ items: await Promise.all(['A1', 'A2'].map((each) => get({}, each))) }),
      refund: (call: unknown, order_no: string) => (paid.push(order_no), get(call, order_no)),
    }
    const roles = [...STAFF.roles, 'supervisor']
    const findUser = (id: string) =>
      id === banned && paid.length > 0 ? undefined : { roles, tenant: 'test' }
    const { host } = await hostWith(t, 'order', backend, {}, { findUser })
    const [ann, boss, reader] = ['ann', 'boss', 'reader'].map((userId): any => host.as({ userId, roles }))
    const { operation_id } = await ann.write('order_refund_batch', {
      filter: { status: 'paid' },
      amount: '5.00',
      currency: 'USD',
      reason: 'Late',
      max_count: 2,
    })
    await boss.decide(operation_id, 'approve')
    const { message } = await eventually('the batch stops', async () => {
      const { body } = await reader.rest('GET', `/ops-mcp-governance/operations/${operation_id}`)
      return body.status !== 'running' && body
    })
    t.match(message, `The batch was paused. ${reason}`)
    t.strictSame(paid, ['A1'])
  })
}
