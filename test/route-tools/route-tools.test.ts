import cookie from '@fastify/cookie'
import session from '@fastify/session'
import type { FastifyInstance } from 'fastify'
import t, { type Test } from 'tap'
import Type from 'typebox'
import { defineDomain, defineRouteTool, Pii, toolCallOf, type ToolSpec } from '../../index.js'
import { createTestHost } from '../../testing/index.js'

const card = { name: 'task', area: 'Tasks', owner: 'Tests', version: '1', data_scope: 'All' }
const description = { does: 'Does.', useWhen: 'Asked.', notWhen: 'Not asked.', returns: 'It.' }
const read = { risk: 'R0', scope: 'task:read', roles: ['staff'], description } as const
const Task = Type.Object({ id: Type.String(), owner: Type.Optional(Pii('email')) })
const write = {
  risk: 'R2',
  scope: 'task:write',
  roles: ['staff'],
  description,
  preview: Type.Object({ id: Type.String() }),
  plan: (_task: unknown, { id }: any) => ({ subject: { type: 'task', id }, preview: { id } }),
  result: Type.Object({ by: Type.Optional(Type.String()) }),
  undo: { how: 'Again.' },
} as const

const taskGet = defineRouteTool({ ...read, name: 'task_get', route: 'GET /api/tasks/:id', output: Task })
const assign = {
  ...write,
  name: 'task_assign',
  route: 'POST /api/tasks/:id/assign',
  load: 'GET /api/tasks/:id',
}

/** A session, a hook that wants a login, and routes that check roles, as an ordinary host has them. */
async function openHost(t: Test, tools: ToolSpec[], { signsIn = true } = {}) {
  const stored: string[] = []
  const requests: any[] = []
  const store = {
    set: (id: string, _session: unknown, done: () => void) => (stored.push(id), done()),
    get: (_id: string, done: (error: null) => void) => done(null),
    destroy: (_id: string, done: () => void) => done(),
  }

  async function routes(app: FastifyInstance) {
    app.addHook('onRequest', async (request: any, reply) => {
      if (!request.session.user) return reply.code(401).send()
      requests.push(request)
    })
    const moderators = async (request: any, reply: any) =>
      request.session.user.roles.includes('moderator') ? undefined : reply.code(403).send('No.')
    app.addSchema({ $id: 'ids', definitions: { user: { type: 'integer', minimum: 1 } } })
    app.addSchema({
      $id: 'assignment',
      type: 'object',
      properties: { userId: { $ref: 'ids#/definitions/user' }, urgent: { type: 'boolean' } },
      required: ['userId'],
    })
    const querystring = Type.Object({
      page: Type.Integer({ default: 1 }),
      tags: Type.Optional(Type.Array(Type.String())),
    })

    app.get('/', { schema: { querystring } }, ({ query }) => [{ id: JSON.stringify(query) }])
    app.get('/export', () => ({ id: 'everything' }))
    app.get('/:id', ({ params }: any) => ({ id: params.id, owner: 'ann@example.com', password: 'secret' }))
    app.get('/files/*', () => ({}))
    app.post('/:id/notes', (request: any) => ({ by: request.body.text }))
    app.post('/:id/purgeAll', () => ({}))
    app.put('/:id', () => ({}))
    app.delete('/:id', (_request, reply) => reply.code(204).send())
    app.post(
      '/:id/assign',
      { schema: { body: { $ref: 'assignment#' } }, preHandler: moderators },
      (request: any, reply) => {
        const { userId } = request.body
        if (userId === 302) return reply.redirect('/elsewhere')
        if (userId === 200) return reply.type('text/html').send('<form>')
        if (userId > 200) return reply.code(userId).send({ message: 'The task is closed.' })
        return { by: request.session.user.id }
      },
    )
  }

  const host = await createTestHost({
    limits: { writes_per_minute: 100 },
    async register(app) {
      await app.register(defineDomain({ card, tools: () => tools }))
      await app.register(async (admin) => {
        await admin
          .register(cookie)
          .register(session, { secret: 's'.repeat(32), cookie: { secure: false }, store })
        admin.addHook('onRequest', async (request: any) => {
          const { userId: id, roles } = toolCallOf(request)?.principal ?? {}
          if (id && signsIn) request.session = { user: { id, roles } }
        })
        await admin.register(routes, { prefix: '/api/tasks' })
      })
    },
  })
  t.teardown(() => host.close())
  const moderator = host.as({ userId: 'mod', roles: ['staff', 'moderator', 'lead'] })
  return { host, stored, requests, moderator, staff: host.as({ userId: 'ann', roles: ['staff'] }) }
}

t.test('a read runs as the person, and shows only the fields that the tool names', async (t) => {
  const output = Type.Object({ items: Type.Array(Task) })
  const list = defineRouteTool({ ...read, name: 'task_list', route: 'get /api/tasks/', output })
  const { staff, moderator, requests, stored } = await openHost(t, [taskGet, list])
  t.strictSame(await staff.call('task_get', { id: 'a b?' }), { id: 'a b?', owner: 'a***@example.com' })
  t.same(await moderator.call('task_list', { tags: ['x', 'y'] }), {
    items: [{ id: '{"page":1,"tags":["x","y"]}' }],
  })

  t.same(
    requests.map(({ session }) => session.user.id),
    ['ann', 'mod'],
  )
  t.same(stored, [], 'no session is stored')
  t.not(requests[0].ip, requests[1].ip, "the host's limiter counts each person apart")
  t.notMatch(requests[0].ip, /^127\.|^::1$/)
})

t.test('no request from outside passes for a tool call', async (t) => {
  const { host, staff, requests } = await openHost(t, [taskGet])
  await staff.call('task_get', { id: '1' })
  const [{ url, headers, ip }] = requests
  t.equal((await host.app.inject({ url, headers, remoteAddress: ip })).statusCode, 401)
})

t.test('an id cannot lead to another route', async (t) => {
  const { staff, requests } = await openHost(t, [taskGet])
  for (const id of ['export', '..', 'files/x', 'x'.repeat(200)])
    t.ok((await staff.call('task_get', { id })).error, id)
  t.same(requests, [])
})

t.test("the route's schemas give the arguments, and its own checks have the last word", async (t) => {
  const { staff, moderator, requests } = await openHost(t, [defineRouteTool(assign)])
  t.match(await moderator.call('task_assign', { id: '1', userId: 0 }), { error: { message: /userId/ } })
  t.match(await moderator.call('task_assign', { id: '1' }), { error: { message: /"userId" is missing/ } })

  const { confirm, operation_id } = await moderator.preview('task_assign', { id: '1', userId: '7' })
  t.same(
    requests.map(({ method }) => method),
    ['GET'],
    'a preview only loads',
  )
  t.hasStrict(await confirm(), { status: 'done', result: { by: 'mod' } })
  await confirm()
  const posts = requests.filter(({ method }) => method === 'POST')
  t.same(
    posts.map(({ body, headers }) => [body, headers['idempotency-key']]),
    [[{ userId: 7 }, operation_id]],
  )
  t.hasStrict(await staff.write('task_assign', { id: '2', userId: 7 }), { error: { kind: 'forbidden' } })
})

t.test('an approved write runs as the approver', async (t) => {
  const { staff, moderator, requests } = await openHost(t, [
    defineRouteTool({ ...assign, risk: 'R3', approvers: ['lead'] }),
  ])
  const { operation_id } = await staff.write('task_assign', { id: '1', userId: 7 })
  t.hasStrict(await moderator.decide(operation_id, 'approve'), { status: 'done', result: { by: 'mod' } })
  t.equal(toolCallOf(requests.at(-1))?.write?.requester, 'ann')
})

t.test('only a refusal is failed, and only JSON is done', async (t) => {
  const { moderator } = await openHost(t, [defineRouteTool(assign)])
  const answered = (userId: number) => moderator.write('task_assign', { id: String(userId), userId })
  t.hasStrict(await answered(409), { error: { kind: 'rejected', message: 'The task is closed.' } })
  t.hasStrict(await answered(202), { status: 'accepted' })
  for (const status of [500, 302, 200])
    t.hasStrict(await answered(status), { status: 'unknown' }, String(status))
})

t.test('`input` replaces the arguments, also for a route without schemas', async (t) => {
  const { preview: _, plan: __, undo: ___, ...instant } = write
  const note = defineRouteTool({
    ...instant,
    name: 'task_note',
    route: 'POST /api/tasks/{id}/notes',
    risk: 'R1',
    input: Type.Object({ id: Type.String(), text: Type.String() }),
    subject: ({ id }) => ({ type: 'task', id }),
  })
  const narrow = defineRouteTool({
    ...assign,
    input: Type.Object({ id: Type.String(), userId: Type.Integer() }),
  })
  const misspelt = defineRouteTool({
    ...assign,
    name: 'task_misspelt',
    plan: (task, args) => ({ ...write.plan(task, args), intent: { ...args, urgnet: true } }),
  })
  const { moderator } = await openHost(t, [note, narrow, misspelt])
  t.hasStrict(await moderator.call('task_note', { id: '1', text: 'Hi' }), {
    status: 'done',
    result: { by: 'Hi' },
  })
  t.match(await moderator.call('task_assign', { id: '1', userId: 1, urgent: true }), {
    error: { message: /no argument "urgent"/ },
  })
  t.hasStrict(await moderator.call('task_misspelt', { id: '1', userId: 1 }), {
    error: { code: 'INTERNAL_ERROR' },
  })
})

t.test('a host that does not sign the call in is named as the cause', async (t) => {
  const { staff } = await openHost(t, [taskGet], { signsIn: false })
  t.hasStrict(await staff.call('task_get', { id: '1' }), { error: { code: 'BACKEND_UNAUTHORIZED' } })
})

t.test('deleting needs the opt-in, and a preview', async (t) => {
  const deleting = { ...write, name: 'task_drop', route: 'DELETE /api/tasks/:id' }
  for (const spec of [
    deleting,
    { ...deleting, route: 'POST /api/tasks/:id/purgeAll' },
    { ...deleting, route: 'PUT /api/tasks/:id', name: 'task_delete' },
    { ...deleting, risk: 'R1', dangerouslyAllowDelete: true },
  ])
    await t.rejects(openHost(t, [defineRouteTool(spec as any)]), /dangerouslyAllowDelete/)
  const { staff } = await openHost(t, [defineRouteTool({ ...deleting, dangerouslyAllowDelete: true })])
  t.hasStrict(await staff.write('task_drop', { id: '1' }), { status: 'done' })
})

t.test('a mistake stops the boot, and names the tool and the fix', async (t) => {
  const get = { ...read, name: 'task_get', output: Task }
  const mistakes: [object, RegExp][] = [
    [{ ...get, route: 'GET /tasks/:taskId' }, /task_get.*no route.*It has GET \/api\/tasks\/:id/],
    [{ ...get, route: 'GET /nothing' }, /register the core plugin before that route/],
    [{ ...get, route: 'POST /mcp' }, /no route/],
    [{ ...get, route: 'PUT /api/tasks/:id' }, /is a write/],
    [{ ...get, route: 'GET /api/tasks/files/*' }, /not one plain parameter/],
    [{ ...get, route: 'GET /api/tasks/:id', input: Type.Object({}) }, /needs "id"/],
    [{ ...get, route: 'GET /api/tasks', input: Type.Object({ pgae: Type.Integer() }) }, /takes no "pgae"/],
    [{ ...assign, load: 'PUT /api/tasks/:id' }, /a GET route in "load"/],
    [{ ...assign, input: Type.Object({ task: Type.String() }) }, /"load" needs "id"/],
    [{ ...assign, plan: undefined }, /"plan" function/],
    [{ ...assign, risk: 'X' }, /set "risk"/],
  ]
  for (const [spec, message] of mistakes)
    await t.rejects(openHost(t, [defineRouteTool(spec as any)]), message)
})
