// The example company's BFF and identity provider, with Vendure in place of its shop.
import type { BffOptions, Platform } from '../bff/app.js'
import { SAMPLE_POLICY } from '../bff/ops/policy.js'
import { PORT_OFFSETS, type CompanyConfig } from '../config.js'
import { runBff, runIdp, startInOrder } from '../parts.js'
import { staffSessions } from './credentials.js'
import { addVendure } from './domains.js'
import { installVendure, runVendure } from './process.js'
import { seed, type Shop } from './seed/index.js'

const TOOLS = [
  'order_refund',
  'order_cancel',
  'order_return',
  'order_change_items',
  'order_update_address',
  'product_update_price',
  'product_adjust_stock',
]

export function vendureOrigin({ port }: CompanyConfig): string {
  return `http://127.0.0.1:${port + PORT_OFFSETS.shop}`
}

/** The BFF reaches Vendure at `config.shopUrl`, which may be a proxy in front of it. */
export async function startVendureCompany(
  config: CompanyConfig,
  options: BffOptions,
): Promise<Shop & { close(this: void): Promise<void> }> {
  const origin = vendureOrigin(config)
  const platform: Platform = {
    policy: Object.fromEntries(Object.entries(SAMPLE_POLICY ?? {}).filter(([tool]) => TOOLS.includes(tool))),
    profiles: { readonly: { maxRisk: 'R0' } },
    domains: (app) =>
      addVendure(app, {
        url: config.shopUrl,
        credentials: staffSessions(origin),
        authorize: ({ staff }) => staff,
      }),
  }

  await installVendure()
  return startInOrder(async (started) => {
    started(await runIdp(config, config.port + PORT_OFFSETS.idp))
    started(await runVendure(config.port + PORT_OFFSETS.shop))
    const shop = await seed(origin)
    started(await runBff(config, config.port, { ...options, platform }))
    return shop
  })
}
