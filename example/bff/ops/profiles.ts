import type { OpsMcpOptions } from '../../../index.js'

/** Each is served at /mcp/<name>, beside one for each domain. */
export const PROFILES: OpsMcpOptions['profiles'] = {
  support: {
    domains: ['order', 'ticket', 'knowledge'],
    tools: ['product_get', 'coupon_grant', 'user_search', 'user_get'],
  },
  catalog: { domains: ['product', 'marketing'] },
  fraud: { domains: ['risk', 'member'] },
  readonly: { maxRisk: 'R0' },
}
