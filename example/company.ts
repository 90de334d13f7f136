import type { FastifyInstance } from 'fastify'
import type { BffOptions } from './bff/app.js'
import { type CompanyConfig, PORT_OFFSETS } from './config.js'
import { sampleHistory } from './history.js'
import { runBff, runIdp, runShop, startInOrder } from './parts.js'

export interface Company {
  bff: FastifyInstance
  close(this: void): Promise<void>
}

/** Runs all three parts in this process: the BFF on `config.port`, the others on the next two ports. */
export function startCompany(
  config: CompanyConfig,
  { withHistory, ...options }: BffOptions & { withHistory?: boolean } = {},
): Promise<Company> {
  return startInOrder(async (started) => {
    started(await runIdp(config, config.port + PORT_OFFSETS.idp))
    const shop = await runShop(config, config.port + PORT_OFFSETS.shop, options)
    started(shop)
    const history = withHistory ? sampleHistory() : undefined
    const overrides = { ...options.overrides, ...(history && { clock: history.clock }) }
    // Last, so that its /healthz speaks for all three.
    const bff = await runBff(
      config,
      config.port,
      { ...options, overrides },
      history && ((app) => history.add(app, shop)),
    )
    started(bff)
    return { bff }
  })
}
