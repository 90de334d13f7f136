import type { FastifyRedis } from '@fastify/redis'
import type { FastifyBaseLogger } from 'fastify'
import type { Cluster } from 'ioredis'
import { inTime } from '../../core/deadline.js'

const WAIT_MS = 1000

/** Asks by INFO, as managed services often forbid CONFIG. A server that does not answer holds up no boot. */
export async function warnOfEviction(redis: FastifyRedis, log: FastifyBaseLogger): Promise<void> {
  const servers = redis.isCluster ? (redis as unknown as Cluster).nodes('master') : [redis]
  const reports = await Promise.allSettled(servers.map((server) => inTime(WAIT_MS, server.info('memory'))))
  const policies = reports.map((report) =>
    report.status === 'fulfilled' ? /maxmemory_policy:(\S+)/.exec(report.value)?.[1] : undefined,
  )
  const evicting = policies.find((policy) => policy !== undefined && policy !== 'noeviction')
  if (evicting)
    log.warn(
      `ops-mcp: Redis has maxmemory-policy ${evicting}, which can drop operations, locks and budgets. Set it to noeviction.`,
    )
}
