import type { FastifyInstance } from 'fastify'
import type { BffOptions } from './bff/app.js'
import { type CompanyConfig, PORT_OFFSETS } from './config.js'
import { runBff, runIdp, runShop, startInOrder } from './parts.js'

export interface Company {
  bff: FastifyInstance
  close(this: void): Promise<void>
}

/** Runs all three parts in this process: the BFF on `config.port`, the others on the next two ports. */
export function startCompany(config: CompanyConfig, options: BffOptions = {}): Promise<Company> {
  return startInOrder(async (started) => {
    started(await runIdp(config, config.port + PORT_OFFSETS.idp))
    started(await runShop(config, config.port + PORT_OFFSETS.shop, options))
    // Last, so that its /healthz speaks for all three.
    const bff = await runBff(config, config.port, options)
    started(bff)
    return { bff }
  })
}
