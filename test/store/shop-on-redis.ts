// The plain shop on a Redis of its own, through a client with the default options that a host would have.
import fastifyRedis from '@fastify/redis'
import { Redis, type RedisOptions } from 'ioredis'
import type { Test } from 'tap'
import type { TestHostOptions } from '../../testing/index.js'
import { openPlainShop } from '../operations/plain-shop.js'
import { startRedis } from '../support/redis.js'

export async function openRedis(t: Test, args?: string[]) {
  const server = await startRedis({ args })
  const clients: Redis[] = []
  function connect(options: RedisOptions = {}) {
    const client = new Redis({ port: server.port, retryStrategy: () => 20, ...options }).on('error', () => {})
    clients.push(client)
    return client
  }
  // Registered first, so that it runs after the replicas have closed.
  t.teardown(() => {
    for (const client of clients) client.disconnect()
    return server.stop()
  })

  function replica(options: Partial<TestHostOptions> = {}, client = connect()) {
    return openPlainShop(
      t,
      {},
      {
        store: 'redis',
        secret: 'the same secret on each of the replicas',
        register: (app) =>
          client.status === 'ready'
            ? app.register(fastifyRedis, { client })
            : app.decorate('redis', client as any),
        ...options,
      },
    )
  }
  async function ready(options?: RedisOptions) {
    const client = connect(options)
    await client.ping()
    return client
  }
  return {
    server,
    redis: await ready(),
    connect,
    ready,
    replica: async (options?: Partial<TestHostOptions>, client?: Redis) =>
      replica(options, client ?? (await ready())),
  }
}

export const codeOf = (answer: any): string => answer.error?.code ?? answer.status ?? 'ok'
