// Prometheus metrics, in the registry of the host's fastify-metrics. Every label has a bounded set of values.
import type { FastifyInstance } from 'fastify'
import type { Counter, Gauge, Histogram } from 'prom-client'
import type { Catalog } from '../catalog/catalog.js'
import type { AuditRow } from '../core/audit-row.js'
import type { Store } from '../store/store.js'

type Client = typeof import('prom-client')

const BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10]
const WAITING = ['pending_approval', 'unknown'] as const

interface Sources {
  catalog: Catalog
  auditLog: { observers: ((row: AuditRow) => void)[] }
  store: Store
  health: { isUp: boolean; hasLostData: boolean }
  breakerStates(this: void): { backend: string; channel: string; isOpen: boolean }[]
}

export function publishMetrics(host: FastifyInstance, sources: Sources): void {
  const client = (host as { metrics?: { client?: Client } }).metrics?.client
  if (!client) return
  sources.auditLog.observers.push(countCalls(client, sources.catalog))
  watchState(client, sources)
}

function countCalls(client: Client, catalog: Catalog): (row: AuditRow) => void {
  // The registry belongs to the process, which may hold a second app.
  const counter = (name: string, help: string, labelNames: string[]): Counter =>
    (client.register.getSingleMetric(name) as Counter | undefined) ??
    new client.Counter({ name, help, labelNames })
  const calls = counter('ops_mcp_calls_total', 'Calls and decisions, by result kind.', [
    'tool',
    'phase',
    'result',
  ])
  const limited = counter(
    'ops_mcp_rate_limit_hits_total',
    'Calls refused by a rate limit or a concurrency cap.',
    ['phase'],
  )
  const previews = counter('ops_mcp_previews_total', 'Previews given.', ['tool'])
  const commits = counter('ops_mcp_commits_total', 'Writes sent to a backend, by outcome.', [
    'tool',
    'outcome',
  ])
  const contradictions = counter(
    'ops_mcp_contradictions_total',
    'Writes that succeeded after a person had settled them as failed.',
    ['tool'],
  )
  const name = 'ops_mcp_call_duration_seconds'
  const duration =
    (client.register.getSingleMetric(name) as Histogram | undefined) ??
    new client.Histogram({
      name,
      help: 'Time to answer a call.',
      labelNames: ['tool', 'phase'],
      buckets: BUCKETS,
    })

  // An alert cannot see the first increase of a series that did not exist before it.
  for (const { name: tool, kind } of catalog.tools.values()) {
    if (kind === 'read') continue
    contradictions.inc({ tool }, 0)
    for (const outcome of ['done', 'failed', 'unknown']) commits.inc({ tool, outcome }, 0)
  }

  return ({
    domain,
    tool: named,
    phase,
    result,
    status,
    sent,
    contradicted,
    latency_ms,
    recovered,
    count,
  }) => {
    if (recovered || count) return
    // Only a tool that exists has a domain.
    const tool = domain && named ? named : 'none'
    calls.inc({ tool, phase, result })
    duration.observe({ tool, phase }, latency_ms / 1000)
    if (result === 'rate_limited') limited.inc({ phase })
    if (phase === 'preview' && status === 'preview') previews.inc({ tool })
    if (contradicted) contradictions.inc({ tool })
    if (sent && status) commits.inc({ tool, outcome: status })
  }
}

function watchState(client: Client, { store, health, breakerStates }: Sources): void {
  function gauge(name: string, help: string, labelNames: string[], read: (gauge: Gauge) => unknown): void {
    client.register.removeSingleMetric(name)
    const metric: Gauge = new client.Gauge({
      name,
      help,
      labelNames,
      async collect() {
        metric.reset()
        // A store that is down must not take the host's other metrics with it.
        await Promise.allSettled([read(metric)])
      },
    })
  }

  gauge('ops_mcp_operations_waiting', 'Operations that wait for a person.', ['status'], (metric) =>
    Promise.all(
      WAITING.map(async (status) => metric.set({ status }, (await store.operations.waiting(status)).count)),
    ),
  )
  gauge(
    'ops_mcp_operations_longest_wait_seconds',
    'How long the oldest of them has waited.',
    ['status'],
    (metric) =>
      Promise.all(
        WAITING.map(async (status) =>
          metric.set({ status }, (await store.operations.waiting(status)).longestMs / 1000),
        ),
      ),
  )
  gauge(
    'ops_mcp_breaker_open',
    '1 while a backend gets no requests because it has been failing.',
    ['backend', 'channel'],
    (metric) => {
      const closedFirst = breakerStates().sort((a, b) => Number(a.isOpen) - Number(b.isOpen))
      for (const { isOpen, ...labels } of closedFirst) metric.set(labels, Number(isOpen))
    },
  )
  gauge('ops_mcp_store_up', '0 while the store cannot be read or written.', [], (metric) =>
    metric.set(Number(health.isUp)),
  )
  gauge('ops_mcp_store_lost_data', '1 while writes are off because the store has lost data.', [], (metric) =>
    metric.set(Number(health.hasLostData)),
  )
}
