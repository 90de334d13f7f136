// Starts the example with backends that have no `outcome` method, so that its tools declare no guarantee.
import { subscribe } from 'node:diagnostics_channel'
import type { FastifyInstance } from 'fastify'
import type { Recoverable } from '../../index.js'

subscribe('fastify.initialization', (message) => {
  const { fastify } = message as { fastify: FastifyInstance }
  fastify.addHook('onRegister', (_instance, options) => {
    delete (options as { backend?: Recoverable<unknown> }).backend?.outcome
  })
})

await import('../../example/start.js')
