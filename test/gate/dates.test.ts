import t from 'tap'
import Type from 'typebox'
import { defineDomain, defineRead, Id, Timestamp } from '../../index.js'
import { createTestHost } from '../../testing/index.js'
import { CARD, DESCRIPTION } from '../support/host.js'

const Period = Type.Partial(
  Type.Object({ created_from: Timestamp(), created_to: Timestamp(), user_id: Id({ example: 'U1' }) }),
)
const echo = defineRead({
  name: 'echo',
  scope: 'thing:read',
  roles: ['staff'],
  description: DESCRIPTION,
  input: Period,
  output: Period,
  run: (_call, args) => args,
})
const register = (app: any) => app.register(defineDomain({ card: CARD, tools: () => [echo] }))
const tenants = { '*': { timeZone: 'Asia/Shanghai' }, us: { timeZone: 'America/New_York' } }
const host = await createTestHost({ tenants, register })
t.teardown(() => host.close())
const [china, us] = ['cn', 'us'].map((tenant) => host.as({ tenant, roles: ['staff'] }))
const day = (date: string) => ({ created_from: date, created_to: date })

t.test("a bare date is that whole day in the tenant's time zone, however it is spelt", async (t) => {
  for (const date of ['2026-09-20', '2026/9/20', '2026年9月20日']) {
    t.strictSame(await china.call('echo', day(date)), {
      created_from: '2026-09-19T16:00:00.000Z',
      created_to: '2026-09-20T15:59:59.999Z',
    })
  }
  t.strictSame(
    await us.call('echo', day('2026-11-01')),
    { created_from: '2026-11-01T04:00:00.000Z', created_to: '2026-11-02T04:59:59.999Z' },
    'a day on which the clocks go back has 25 hours',
  )
  t.strictSame(
    await china.call('echo', { created_from: '2026-09-20 9:30', created_to: '2026-09-20T09:30:00Z' }),
    {
      created_from: '2026-09-20T01:30:00.000Z',
      created_to: '2026-09-20T09:30:00.000Z',
    },
  )
  for (const date of ['2026-02-30', '09/10/2026', 'last week'])
    t.has(await china.call('echo', day(date)), { error: { code: 'INVALID_ARGUMENTS' } }, date)
})

t.test('"today" is the date in the shop', async (t) => {
  const today = new Date().toLocaleDateString('sv', { timeZone: 'Asia/Shanghai' })
  t.strictSame(await china.call('echo', day('Today')), await china.call('echo', day(today)))
  t.strictSame(await china.call('echo', day('今天')), await china.call('echo', day(today)))
})

t.test('an unknown time zone stops the boot', async (t) => {
  await t.rejects(
    createTestHost({ tenants: { us: { timeZone: 'Pacific' } }, register }),
    /tenants.us.timeZone/,
  )
})

t.test('the word "null" in an optional argument means no value', async (t) => {
  for (const word of ['null', 'undefined', 'None'])
    t.strictSame(await china.call('echo', { user_id: word, created_to: word }), {})
})
