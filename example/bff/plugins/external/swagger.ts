import fastifySwagger from '@fastify/swagger'
import swaggerUi from '@fastify/swagger-ui'
import type { FastifyInstance } from 'fastify'
import fp from 'fastify-plugin'

/** Sent to the browser as source text, so that "Try it out" can write. It can use nothing around it. */
async function addCsrfToken<Request extends { headers?: object }>(request: Request): Promise<Request> {
  const { token } = (await (await fetch('/admin/api/csrf')).json()) as { token: string }
  return { ...request, headers: { ...request.headers, 'x-csrf-token': token } }
}

async function swagger(fastify: FastifyInstance): Promise<void> {
  await fastify.register(fastifySwagger, {
    openapi: {
      info: { title: 'Shop admin API', version: '1.0.0' },
      components: {
        securitySchemes: { adminToken: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' } },
      },
      security: [{ adminToken: [] }],
    },
    transform({ schema, url }) {
      if (schema?.tags?.includes('mcp governance')) return { url, schema: { ...schema, hide: false } }
      return { url, schema: url.startsWith('/admin/api/') ? schema : { hide: true } }
    },
  })
  await fastify.register(swaggerUi, {
    routePrefix: '/admin/docs',
    theme: { title: 'Shop admin API' },
    uiConfig: { layout: 'BaseLayout', requestInterceptor: addCsrfToken },
  })
}

export default fp(swagger, { name: 'swagger', fastify: '5.x', dependencies: ['rate-limit'] })
