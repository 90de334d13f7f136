// Each part is imported only when it is started, so that one running alone does not load the others.
import type { FastifyInstance } from 'fastify'
import type { BffOptions } from './bff/app.js'
import type { CompanyConfig } from './config.js'

export interface Running {
  close(): Promise<unknown>
}

/** Closes the parts in reverse order, so that the BFF can finish its writes; also if one fails to start. */
export async function startInOrder<Result extends object>(
  start: (started: (part: Running) => void) => Promise<Result>,
): Promise<Result & { close(this: void): Promise<void> }> {
  const parts: Running[] = []
  async function close(): Promise<void> {
    for (const part of parts.splice(0).reverse()) await part.close()
  }

  try {
    return { ...(await start((part) => parts.push(part))), close }
  } catch (error) {
    await close()
    throw error
  }
}

export async function runIdp(config: CompanyConfig, port: number): Promise<Running> {
  const { startIdp } = await import('./idp/index.js')
  const { host, publicUrl, idpUrl, oidcClientSecret } = config
  return startIdp({ host, port, publicUrl, url: idpUrl, clientSecret: oidcClientSecret })
}

export async function runShop(
  config: CompanyConfig,
  port: number,
  { logger }: BffOptions,
): Promise<FastifyInstance> {
  const { buildShop } = await import('./shop/app.js')
  return listen(buildShop({ idpUrl: config.idpUrl, logger }), config.host, port)
}

export async function runBff(
  config: CompanyConfig,
  port: number,
  options: BffOptions,
  prepare?: (bff: FastifyInstance) => Promise<void>,
): Promise<FastifyInstance> {
  const { buildBff } = await import('./bff/app.js')
  return listen(buildBff(config, options), config.host, port, prepare)
}

async function listen(
  app: FastifyInstance,
  host: string,
  port: number,
  prepare?: (app: FastifyInstance) => Promise<void>,
): Promise<FastifyInstance> {
  try {
    await prepare?.(app)
    await app.listen({ host, port })
    return app
  } catch (error) {
    await app.close()
    throw error
  }
}
