import assert from 'node:assert/strict'
import { test } from 'node:test'
import { assertSafeWrite, createTestHost } from 'fastify-ops-mcp/testing'
import domain, { policy } from './index.js'
import { MemoryBackend } from './memory-backend.js'

const READ = 'voucher_get'
const WRITE = 'voucher_credit'
const staff = { roles: ['staff'] }
const manager = { userId: 'boss', roles: ['manager'] }
const args = { id: 'V-1001', amount: '10.00', reason: 'Late delivery' }

async function setUp() {
  const backend = new MemoryBackend()
  const host = await createTestHost({
    policy,
    register: (app, authorize) => app.register(domain, { backend, authorize }),
  })
  return { host, backend }
}

await test('a credit passes the standard safety cases', () =>
  assertSafeWrite({
    tool: WRITE,
    as: staff,
    async setUp() {
      const { host, backend } = await setUp()
      return {
        host,
        args,
        otherArgs: { ...args, amount: '11.00' },
        countEffects: () => backend.credits,
        changeSubject: () => (backend.stored.balance_cents -= 100),
      }
    },
  }))

await test('a credit over the limit waits for a manager', async (t) => {
  const { host, backend } = await setUp()
  t.after(() => host.close())

  const { status, operation_id } = await host.as(staff).write(WRITE, { ...args, amount: '50.01' })
  assert.deepEqual([status, backend.credits], ['pending_approval', 0])

  await host.as(manager).decide(operation_id, 'approve')
  assert.equal(backend.stored.balance_cents, 7501)
})

await test('a credit whose reply is lost is not sent again, and a manager resolves it', async (t) => {
  const { host, backend } = await setUp()
  t.after(() => host.close())

  const { confirm, operation_id } = await host.as(staff).preview(WRITE, args)
  host.failNext(WRITE, 'lost-reply')
  await confirm()
  assert.deepEqual([(await confirm()).status, backend.credits], ['unknown', 1])

  const evidence = { outcome: 'done', note: 'The balance has risen' } as const
  assert.equal((await host.as(manager).decide(operation_id, 'resolve', evidence)).status, 'done')
})

await test('the tool masks the holder, and the admin route does not', async (t) => {
  const { host, backend } = await setUp()
  t.after(() => host.close())

  const { holder_email } = await host.as(staff).call(READ, { id: 'v-1001' })
  assert.equal(holder_email, 'a***@example.com')

  const { body } = await host.as(staff).rest('GET', '/vouchers/V-1001')
  assert.deepEqual(body, backend.stored)
})
