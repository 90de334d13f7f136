import { SUBSCRIPTION_ID_META_KEY } from '@modelcontextprotocol/server'
import { defineMethod } from './method.js'

export const subscriptionMethods = {
  // No list sends change notifications, so a subscription is acknowledged as empty and ends at once.
  'subscriptions/listen': defineMethod({
    find: () => ({ run: () => {} }),
    async answer(_run, _exchange, { mcpReq }) {
      const _meta = { [SUBSCRIPTION_ID_META_KEY]: mcpReq.id }
      const params = { notifications: {}, _meta }
      await mcpReq.notify({ method: 'notifications/subscriptions/acknowledged', params })
      return { _meta }
    },
  }),
}
