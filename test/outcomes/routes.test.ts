// The same claims, made by real routes: the host's own, and a service's over HTTP.
import Fastify, { type FastifyInstance } from 'fastify'
import t, { type Test } from 'tap'
import Type from 'typebox'
import {
  Amount,
  createBackend,
  defineDomain,
  defineRouteTool,
  defineWrite,
  Money,
  Refusal,
  toMoney,
} from '../../index.js'
import { createTestHost } from '../../testing/index.js'
import { CARD, DESCRIPTION } from '../support/host.js'

const WAYS = ['in process', 'over HTTP'] as const
const Anything = Type.Any()
const params = Type.Object({ id: Type.String() })
const body = Type.Object({ amount: Type.String({ maxLength: 5 }) })

type Handler = (pay: () => object) => unknown

/** A preview cannot foresee what a hook does to the request. */
async function preValidation({ params, body }: any) {
  if (params.id === 'spoilt') body.amount = 'far too long'
}

async function openRoutes(
  t: Test,
  way: string,
  handler: Handler,
  { spec = {}, isRefusal = undefined as any } = {},
) {
  const paid: string[] = []
  const addRoutes = (app: FastifyInstance) =>
    app
      .get('/orders/:id', { schema: { params } }, async () => ({ refunds: paid }))
      .post('/orders/:id/refund', { schema: { params, body }, preValidation }, async (request: any) =>
        handler(() => (paid.push(request.body.amount), { refund_no: paid.length })),
      )
  const common: any = {
    name: 'pay_back',
    risk: 'R3',
    scope: 'thing:refund',
    roles: ['staff'],
    approvers: ['boss'],
    budget: 'money',
    description: DESCRIPTION,
    input: Type.Object({ id: Type.String(), amount: Amount() }),
    preview: Type.Object({ amount: Money() }),
    result: Type.Object({ refund_no: Type.Optional(Type.Integer()) }),
    undo: { none: 'The money has left.' },
    plan(_order: unknown, { id, amount }: any) {
      const money = toMoney(amount, 'USD')
      return { subject: { type: 'order', id }, spend: { money }, preview: { amount: money } }
    },
    ...spec,
  }

  async function overHttp() {
    const service = addRoutes(Fastify())
    const backend = createBackend({
      url: await service.listen({ host: '127.0.0.1', port: 0 }),
      audience: 'shop',
      credentials: { authorize: ({ userId }) => ({ headers: { 'x-user': userId } }) },
      ...(isRefusal && { isRefusal }),
    })
    t.teardown(() => backend.close().then(() => service.close()))
    return defineWrite({
      report: (reply: unknown) => reply,
      ...common,
      load: (call, { id }: any) => backend.read(call, { path: ['orders', id], reply: Anything }),
      commit: (call, { id, ...body }: any) =>
        backend.write(call, { method: 'POST', path: ['orders', id, 'refund'], body, reply: Anything }),
    })
  }

  const tool =
    way === 'over HTTP'
      ? await overHttp()
      : defineRouteTool({ ...common, route: 'POST /orders/:id/refund', load: 'GET /orders/:id' })
  const host = await createTestHost({
    policy: { pay_back: { rules: [{ roles: ['staff'], currency: 'USD', per_user: '100.00' }] } },
    ...(isRefusal && { isRefusal }),
    register: (app) => addRoutes(app).register(defineDomain({ card: CARD, tools: () => [tool] })),
  })
  t.teardown(() => host.close())
  const staff: any = host.as({ roles: ['staff'] })
  return { paid, staff, refund: (id = 'A1', amount = '40.00') => staff.write('pay_back', { id, amount }) }
}

/** A write that was refused and has paid takes a second of real time to be read back. */
const allAtOnce = <Case>(cases: readonly Case[], run: (each: Case) => Promise<void>) =>
  Promise.all(cases.map(run))

for (const way of WAYS) {
  t.test(`an error that escapes after the commit is not believed, ${way}`, async (t) => {
    await allAtOnce([400, 401, 404, 429], async (statusCode) => {
      const { paid, refund } = await openRoutes(t, way, (pay) => {
        pay()
        throw Object.assign(new Error('The mail was not sent'), { statusCode })
      })
      const answers = []
      for (const id of ['A1', 'A2', 'A3', 'A4', 'A5']) answers.push(await refund(id))
      t.strictSame(
        answers.map(({ status }) => status),
        ['unknown', 'unknown', 'pending_approval', 'pending_approval', 'pending_approval'],
      )
      t.notMatch(JSON.stringify(answers), 'Nothing was changed')
      t.strictSame(paid, ['40.00', '40.00'], String(statusCode))
    })
  })

  t.test(`a refusal inside a 200 is one, ${way}`, async (t) => {
    const report = () => {
      throw Refusal.rejected('NO', 'Too late')
    }
    const cases = [
      [{ success: false, message: 'Too late' }, {}],
      [{ ok: false, error: 'Too late' }, {}],
      [{ code: 7, msg: 'Too late' }, { isRefusal: ({ code }: any) => code !== undefined && code !== 0 }],
      [{ outcome: 'declined' }, { spec: { report } }],
    ] as const
    await allAtOnce(cases, async ([reply, options]) => {
      const { error } = await (await openRoutes(t, way, () => reply, options)).refund()
      t.strictSame([error.kind, error.message], ['rejected', 'Too late'])
      t.match(error.next_step, 'The backend refused it, and shows no change.')
      const { status } = await (await openRoutes(t, way, (pay) => (pay(), reply), options)).refund()
      t.equal(status, 'unknown', 'but not if it has paid')
    })
  })
}

t.test("the route's own validation proves that nothing ran", async (t) => {
  const { refund, staff } = await openRoutes(t, 'in process', (pay) => pay())
  t.match((await refund('spoilt', '90.00')).error.next_step, 'Nothing was changed.')
  t.has(await staff.call('pay_back', { id: 'spoilt', amount: '90.00' }), { needs_approval: false })
})

t.test(
  'a reason in other words is still a repeat, though the route does not mark it as free text',
  async (t) => {
    const input = Type.Object({ id: Type.String(), amount: Amount(), reason: Type.String() })
    const { staff } = await openRoutes(t, 'over HTTP', (pay) => pay(), { spec: { input } })
    const refund = async (reason: string) =>
      (await staff.write('pay_back', { id: 'A1', amount: '9', reason })).status
    t.strictSame([await refund('broken'), await refund('Broken.')], ['done', 'pending_approval'])
  },
)

t.test('a route tool with payouts reads its subject after the write', async (t) => {
  const payouts = ({ refunds }: any) => refunds.map((amount: string) => ({ money: toMoney(amount, 'USD') }))
  const honest = await openRoutes(t, 'in process', (pay) => pay(), { spec: { payouts } })
  t.equal((await honest.refund()).status, 'done')
  const idle = await openRoutes(t, 'in process', () => ({ ok: true }), { spec: { payouts } })
  t.equal((await idle.refund()).status, 'accepted')
})
