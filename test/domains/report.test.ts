import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks'
import t from 'tap'
import { answerOf } from '../support/agent.js'
import { send } from '../support/company.js'
import { redisSkip } from '../support/redis.js'
import { daysAgo, NOT_FOUND, openExample, pluck, stopClock } from './helpers.js'

const JOB_SECONDS = 2
const FILE_SECONDS = 600

const company = await openExample(t, { store: redisSkip ? 'memory' : 'redis' })
const replica = await company.addReplica()
const supervisor = await company.agent('supervisor')
const passTime = stopClock(t)

const start = async (args: Record<string, unknown>) => (await supervisor.call('report_export', args)).result
const statusOf = ({ job_id }: any) => supervisor.call('report_export_status', { job_id })
const download = async (url: string, user = 'supervisor') =>
  send(url, await company.token(user, { audience: 'admin' }))

async function exported(args: Record<string, unknown>) {
  const job = await start(args)
  passTime(JOB_SECONDS)
  return statusOf(job)
}

async function tasksOf(user: string, url = company.mcpUrl) {
  const tasks = new TasksClientExtension()
  const options = { versionNegotiation: { mode: 'auto' as const }, extensions: [tasks] }
  const client = new Client({ name: 'test', version: '1.0.0' }, options)
  const requestInit = { headers: { authorization: `Bearer ${await company.token(user)}` } }
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }))
  t.teardown(() => client.close())
  return tasks
}

await t.test('reports are for the registered client alone', async (t) => {
  const other = await company.agent('supervisor', { client_id: 'other' })
  const tools = pluck(await other.tools(), 'name')
  t.strictSame([tools.includes('order_get'), tools.filter((name) => name.startsWith('report_'))], [true, []])
  await t.rejects(other.call('report_summary'), /no such tool/)
})

await t.test("a summary agrees with the site's own orders, currency by currency", async (t) => {
  const period = { created_from: daysAgo(3.5), created_to: daysAgo(1.5) }
  const summary = await (await company.agent('supervisor_eu')).call('report_summary', period)
  const query = new URLSearchParams({ ...period, limit: '100' }).toString()
  const { items, total } = (await company.admin('supervisor_eu', 'GET', `/orders?${query}`)).body
  t.equal(items.length, total)
  t.has(summary, { ...period, order_count: total, ticket_count: 0 })
  const paid = items.filter(({ status }: any) => status === 'paid')
  t.has(
    summary.orders_by_status.find(({ name }: any) => name === 'paid'),
    { count: paid.length },
  )
  const yen = pluck(
    items.filter(({ currency }: any) => currency === 'JPY'),
    'paid_cents',
  )
  t.has(summary.sales[1], {
    order_count: yen.length,
    paid: { amount: String(yen.reduce((sum, each) => sum + each)), currency: 'JPY' },
  })
  const backwards = await supervisor.call('report_summary', {
    created_from: daysAgo(1),
    created_to: daysAgo(2),
  })
  t.equal(backwards.error.message, 'The period starts after it ends.')
})

await t.test('an export gives a handle at once, which another replica follows and cancels', async (t) => {
  const elsewhere = await replica.agent('supervisor')
  const [kept, dropped] = [
    await start({ created_from: daysAgo(2) }),
    await start({ created_from: daysAgo(3) }),
  ]
  const follow = ({ job_id }: any) => elsewhere.call('report_export_status', { job_id })
  const cancel = async ({ job_id }: any) => (await elsewhere.call('report_export_cancel', { job_id })).result
  t.strictSame([kept.state, kept.download], ['working', undefined])
  t.strictSame(await follow(kept), kept)
  t.has(await (await company.agent('admin')).call('report_export_cancel', { job_id: kept.job_id }), NOT_FOUND)
  t.has(await cancel(dropped), { state: 'cancelled' })

  passTime(JOB_SECONDS)
  t.has(await follow(kept), { state: 'completed', download: { is_capped: false } })
  t.has(await cancel(kept), { state: 'completed' }, 'too late to cancel')
  t.has(await statusOf(dropped), { state: 'cancelled', download: undefined })
  t.equal(
    (await company.admin('supervisor', 'GET', `/reports/exports/${dropped.job_id}/download`)).status,
    409,
  )
})

await t.test(
  'a client that declares Tasks gets a task, which any replica answers for',
  { skip: redisSkip },
  async (t) => {
    const [here, there] = [await tasksOf('supervisor'), await tasksOf('supervisor', replica.mcpUrl)]
    const begin = async (days: number) => {
      const outcome: any = await here.callTool({
        name: 'report_export',
        arguments: { created_from: daysAgo(days) },
      })
      t.has(outcome, { kind: 'task', task: { status: 'working' } })
      return outcome.task.taskId
    }
    const [kept, dropped] = [await begin(4), await begin(5)]
    t.has(await there.get(kept), { status: 'working' })

    const stranger = await tasksOf('admin')
    await t.rejects(stranger.get(kept), /does not exist, or you have no access/)
    await t.rejects(stranger.cancel(kept), /does not exist, or you have no access/)
    await there.cancel(dropped)

    passTime(JOB_SECONDS)
    t.has(await here.get(dropped), { status: 'cancelled' })
    const done: any = await there.get(kept)
    t.equal(done.status, 'completed')
    t.equal((await download(answerOf(done.result).result.download.url)).status, 200)
  },
)

await t.test('the file is masked, and a formula in it stays text', async (t) => {
  const { download: file } = await exported({ created_from: daysAgo(11) })
  const { text, headers } = await download(file.url)
  t.equal(headers.get('content-type'), 'text/csv; charset=utf-8')
  t.match(headers.get('content-disposition'), /^attachment; filename="orders-EX-\d+\.csv"$/)
  const [, ...lines] = text.trimEnd().split('\n')
  t.equal(lines.length, file.row_count)
  const lineOf = (orderNo: string) => lines.find((line) => line.startsWith(`"${orderNo}"`))
  t.match(
    lineOf('E20260920001'),
    '"U123456","张**","138****1234","a***@example.com","上海市浦东新区***","199.00","USD"',
  )
  t.match(lineOf('E20260920012'), `,"'=HYPERLINK(`)
  t.notMatch(text, /13812341234|13900001111|206-555-0142|alex\.zhang|世纪大道/)
  t.equal(lineOf('E20269999999'), undefined, "nothing of another site's")
})

await t.test('the file is capped, and the job says so', async (t) => {
  const { download: file, status_text } = await exported({ created_from: daysAgo(365), status: 'completed' })
  const { total } = (await company.admin('supervisor', 'GET', '/orders?status=completed')).body
  t.has(file, { row_count: 1000, matched: total, is_capped: true })
  t.match(status_text, `only the newest 1000 of ${total} orders`)
  t.equal((await download(file.url)).text.trimEnd().split('\n').length, 1 + 1000)
})

await t.test('the download opens for its owner alone, and only until it expires', async (t) => {
  const job = await exported({ created_from: daysAgo(6) })
  const { url, expires_at } = job.download
  t.equal(Date.parse(expires_at), Date.now() + FILE_SECONDS * 1000)
  t.equal((await send(url, '')).status, 401)
  t.equal((await send(url, await company.token('supervisor'))).status, 401, 'not with the token of the model')
  for (const [user, status] of Object.entries({ admin: 404, supervisor_eu: 404, senior: 403 }))
    t.equal((await download(url, user)).status, status, user)

  passTime(FILE_SECONDS - 1)
  t.equal((await download(url)).status, 200)
  passTime(1)
  t.has(await download(url), { status: 410, body: { code: 'EXPORT_EXPIRED' } })
  t.has(await statusOf(job), {
    download: undefined,
    status_text: 'The file has expired. Export again for a new one.',
  })
})
