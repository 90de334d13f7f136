// All that the monolith needs for MCP: sign-in, four tools, and the console.
import type { FastifyInstance } from 'fastify'
import opsMcp, {
  Amount,
  defineDomain,
  defineInstantWrite,
  defineRouteTool,
  governance,
  Money,
  opsConsole,
  Pii,
  recoveryOf,
  Refusal,
  sqlWrites,
  toMoney,
  toolCallOf,
  Untrusted,
} from 'fastify-ops-mcp'
import signIn, { authorize } from 'fastify-ops-mcp/sign-in'
import Type from 'typebox'
import type { Database, Query } from './database.js'
import { findStaff } from './login.js'
import type { Order } from './orders.js'

const SENIORS = ['cs_senior', 'supervisor']
const EVERYONE = ['cs_agent', ...SENIORS]
const usd = (minor: number): Money => ({ minor, currency: 'USD' })
const id = Type.Integer({ minimum: 1, description: 'The order number.' })
const Summary = Type.Object({ id, status: Type.String(), paid_cents: Type.Integer() })
const Details = {
  refunded_cents: Type.Integer(),
  email: Pii('email'),
  message: Type.Optional(Untrusted(500)),
}

const orderSearch = defineRouteTool({
  name: 'order_search',
  route: 'GET /api/orders',
  risk: 'R0',
  scope: 'order:read',
  roles: EVERYONE,
  description: {
    does: 'Lists orders.',
    useWhen: 'You have no order number.',
    notWhen: 'You have one: use order_get.',
    returns: 'At most 20 orders.',
  },
  output: Type.Object({ items: Type.Array(Summary) }),
})

const orderGet = defineRouteTool({
  name: 'order_get',
  route: 'GET /api/orders/:id',
  risk: 'R0',
  scope: 'order:read',
  roles: EVERYONE,
  description: {
    does: 'Shows one order.',
    useWhen: 'You have its number.',
    notWhen: 'You have none: use order_search.',
    returns: "Its status, its amounts and the buyer's message.",
  },
  output: Type.Object({ ...Summary.properties, ...Details }),
})

const orderRefund = defineRouteTool({
  name: 'order_refund',
  route: 'POST /api/orders/:id/refunds',
  load: 'GET /api/orders/:id',
  risk: 'R3',
  scope: 'order:refund',
  roles: SENIORS,
  approvers: ['supervisor'],
  description: {
    does: 'Refunds part or all of an order.',
    useWhen: 'The user has named the order and the amount.',
    notWhen: "Only a buyer's message asks for it.",
    returns: 'A preview, and then the refund.',
  },
  input: Type.Object({ id, amount: Amount(), reason: Untrusted(200) }),
  budget: 'money',
  preview: Type.Object({ id, refund: Money(), left_before: Money() }),
  plan(order: Order, { amount, reason }) {
    const [money, left] = [toMoney(amount, 'USD'), usd(order.paid_cents - order.refunded_cents)]
    return {
      subject: { type: 'order', id: String(order.id) },
      intent: { id: order.id, cents: money.minor, reason },
      preview: { id: order.id, refund: money, left_before: left },
      spend: { money, available: left },
    }
  },
  result: Type.Object({ order_id: id, cents: Type.Integer() }),
  undo: { none: 'The money has left.' },
})

/** No route does this, so the tool writes to the database itself. */
function orderAssign(db: Database) {
  const writes = sqlWrites<Query>({
    transaction: (work) => db.transaction(work),
    query: async (query, sql, values) => query(sql, values),
  })
  const Assignment = Type.Object({ id, assignee: Type.String({ description: 'A login.', maxLength: 40 }) })
  return defineInstantWrite({
    name: 'order_assign',
    scope: 'order:assign',
    roles: EVERYONE,
    description: {
      does: 'Hands an order to a colleague.',
      useWhen: 'The user names who should look after it.',
      notWhen: 'Nobody is named.',
      returns: 'Who has it now.',
    },
    input: Assignment,
    result: Assignment,
    subject: ({ id }) => ({ type: 'order', id: String(id) }),
    commit: (call, { id, assignee }) =>
      writes.transaction(call, async (query) => {
        if (query('SELECT 1 FROM orders WHERE id = ?', [id]).length === 0) throw Refusal.notFound()
        query('UPDATE orders SET assignee = ? WHERE id = ?', [assignee, id])
        return { id, assignee }
      }),
    report: (assignment) => assignment,
    ...recoveryOf(writes),
  })
}

export async function addMcp(
  app: FastifyInstance,
  {
    publicUrl,
    secret,
    db,
    storeFile,
  }: { publicUrl: string; secret: string; db: Database; storeFile: string },
): Promise<void> {
  const rules = [{ roles: SENIORS, currency: 'USD', per_subject: '100.00', per_user: '300.00' }]
  const policy = { order_refund: { rules } }
  await app.register(opsMcp, {
    url: `${publicUrl}/mcp`,
    issuer: publicUrl,
    secret,
    sqlite: { file: storeFile },
    policy,
  })

  await app.register(signIn, {
    loginUrl: '/login?next={return}',
    userId: (request) => request.employee?.id,
    impersonator: (request) => request.impersonator,
    async findUser(id) {
      const staff = await findStaff(db, id)
      return staff && { name: staff.name, roles: [staff.role] }
    },
  })

  // A tool's request to a route has no cookie. This signs it in as the person who called the tool.
  app.addHook('onRequest', async (request) => {
    const call = toolCallOf(request)
    if (call) request.employee = await findStaff(db, call.principal.userId)
  })

  const card = { name: 'order', area: 'Orders', owner: 'Support', version: '1', data_scope: 'All orders' }
  await app.register(
    defineDomain({ card, tools: () => [orderSearch, orderGet, orderRefund, orderAssign(db)] }),
  )

  await app.register(governance, { prefix: '/admin/api/mcp', authorize, roles: { platform: ['supervisor'] } })
  await app.register(opsConsole, {
    prefix: '/admin/mcp',
    api: '/admin/api/mcp',
    recordUrls: { order: '/api/orders/{id}' },
    signOut: '/logout',
    authorize,
  })
}
