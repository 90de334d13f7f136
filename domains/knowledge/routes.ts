import Type from 'typebox'
import type { DomainRoutes } from '../../index.js'
import { Policies, type KnowledgeOptions } from './policies.js'
import { PolicyData, PolicyDataList, PolicyId, PolicyRequest } from './schemas.js'

const tags = ['policies']
const params = Type.Object({ id: PolicyId })
const onePolicy = { tags, params, response: { 200: PolicyData } }

export const knowledgeRoutes: DomainRoutes<KnowledgeOptions> = async (fastify, options) => {
  const { callOf } = options
  const policies = new Policies(options)

  fastify.get('/policies', { schema: { tags, response: { 200: PolicyDataList } } }, async (request) => ({
    items: await policies.list(await callOf(request)),
  }))

  fastify.get('/policies/:id', { schema: onePolicy }, async (request) =>
    policies.get(await callOf(request), request.params.id),
  )

  if (policies.has('save')) {
    fastify.put('/policies/:id', { schema: { ...onePolicy, body: PolicyRequest } }, async (request) =>
      policies.save(await callOf(request), request.params.id, request.body),
    )
  }

  if (policies.has('delete')) {
    fastify.delete('/policies/:id', { schema: { tags, params } }, async (request, reply) => {
      await policies.delete(await callOf(request), request.params.id)
      return reply.code(204).send()
    })
  }
}
