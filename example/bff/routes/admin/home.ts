import type { FastifyInstance } from 'fastify'
import { languageOf } from '../../../../index.js'
import { Unauthorized } from '../../common/errors.js'
import { HOME_SCRIPT, HOME_STYLE, homePage } from '../../common/pages.js'

export default async function homeRoutes(fastify: FastifyInstance): Promise<void> {
  fastify.get('/', (request, reply) => {
    const { staff } = request
    if (!staff) throw new Unauthorized()
    return reply
      .type('text/html; charset=utf-8')
      .send(homePage(languageOf(request, reply), staff.principal, reply.generateCsrf()))
  })
  fastify.get('/home.css', (_request, reply) => reply.type('text/css; charset=utf-8').send(HOME_STYLE))
  fastify.get('/home.js', (_request, reply) => reply.type('text/javascript; charset=utf-8').send(HOME_SCRIPT))
}
