import t from 'tap'
import { formatAmount } from '../../schemas/money.js'
import { Api } from '../chaos/api.js'
import { withCluster, type Cluster } from '../chaos/cluster.js'
import { eventually, refund, REFUNDS, times, verdict } from '../operations/scene.js'
import { Agent } from '../support/agent.js'
import { NO_LIMITS } from '../support/company.js'
import { redisSkip as skip } from '../support/redis.js'
import { startRoundRobin } from './round-robin.js'

const CLIENTS = 6
/** Six processes are started, which takes minutes on a busy machine. */
const TIMEOUT_MS = 800_000
const settings = {
  limits: NO_LIMITS,
  policy: { order_refund: { rules: [{ roles: ['cs_senior'], currency: 'USD', per_call: '100.00' }] } },
}

t.setTimeout(TIMEOUT_MS)
// On a time-out tap ends the process with this signal, which would skip the exit hooks that kill the replicas.
process.on('SIGALRM', () => process.exit(1))

/** Each client reads and refunds an order of its own, a cent more each time, and retries nothing. */
function startLoad({ publicUrl, token }: Cluster) {
  const [confirmed, failures] = [[] as string[], [] as string[]]
  let isOver = false

  async function readAndRefund(agent: Agent, order_no: string, minor: number) {
    const order = await agent.call('order_get', { order_no })
    if (order.error) throw new Error(`A read gave ${verdict(order)}`)
    const answer = await agent.write(
      'order_refund',
      refund(order_no, formatAmount({ minor, currency: 'USD' })),
    )
    if (verdict(answer) !== 'done') throw new Error(`A confirm gave ${verdict(answer)}`)
    confirmed.push(answer.operation_id)
  }

  const clients = times(CLIENTS, async (client) => {
    const era = client % 2 ? '2025' : '2026'
    const agent = await Agent.connect(`${publicUrl}/mcp`, await token(`senior${client + 1}`, 'mcp'), { era })
    for (let minor = 1; !isOver; minor++) {
      await readAndRefund(agent, `E${20_260_920_003 + client}`, minor).catch(({ message }) =>
        failures.push(message),
      )
    }
    await agent.close()
  })
  return { confirmed, failures, end: () => ((isOver = true), clients) }
}

t.test('a rolling restart under load fails no call and loses no write', { skip, timeout: TIMEOUT_MS }, (t) =>
  withCluster({ settings, without: ['replica-wait'], env: { DRAIN_SECONDS: '2' } }, async (cluster) => {
    const { publicUrl, replicas } = cluster
    const proxy = await startRoundRobin(
      publicUrl,
      replicas.map(({ url }) => url),
    )
    t.teardown(() => proxy.close())
    // A slow shop, so that writes are under way whenever a replica is told to stop.
    for (const replica of replicas)
      replica.proxy.inject({ ...REFUNDS, times: Infinity, fault: { delayReply: 400 } })

    const load = startLoad(cluster)
    try {
      await eventually('the load is on', () => load.confirmed.length + load.failures.length >= CLIENTS)
      for (const replica of replicas) {
        t.equal(await replica.stop(), 0, 'a replica ends by itself')
        const before = proxy.served(replica.url)
        await replica.start()
        await eventually('it serves again', () => proxy.served(replica.url) >= before + CLIENTS)
      }
    } finally {
      await load.end()
    }

    t.comment(`${load.confirmed.length} refunds were confirmed`)
    t.strictSame(load.failures, [], 'no call failed')
    const api = new Api(cluster)
    const idsOf = (items: any[]): string[] =>
      items.map((item): string => item.operation_id ?? item.key).sort()
    const confirmed = load.confirmed.toSorted()
    t.strictSame(idsOf(await api.fromShop('/ledger')), confirmed, 'the shop paid each refund once')
    t.strictSame(
      idsOf(await api.governed(replicas[0], '/operations', { status: 'done' })),
      confirmed,
      'each is stored as done',
    )
    const sendings = await eventually('the last audit rows are stored', async () => {
      const rows = (await api.governed<any>(replicas[0], '/audit')).filter(({ sent }) => sent)
      return rows.length >= confirmed.length && rows
    })
    t.strictSame(idsOf(sendings as any[]), confirmed, 'each has the audit row of its own call')
  }),
)
