import fastifyPostgres from '@fastify/postgres'
import type { FastifyInstance } from 'fastify'
import fp from 'fastify-plugin'

async function postgres(fastify: FastifyInstance): Promise<void> {
  const { databaseUrl } = fastify.config
  if (!databaseUrl) return
  await fastify.register(fastifyPostgres, { connectionString: databaseUrl, connectionTimeoutMillis: 2000 })
  // Without a listener, the loss of an idle connection would end the process.
  fastify.pg.pool.on('error', ({ message }) => fastify.log.debug(`A PostgreSQL connection broke: ${message}`))
}

export default fp(postgres, { name: 'postgres', fastify: '5.x' })
