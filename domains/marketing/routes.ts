import Type from 'typebox'
import type { DomainRoutes } from '../../index.js'
import { Marketing, type MarketingOptions } from './marketing.js'
import {
  BulkGrantRequest,
  CampaignData,
  CampaignDataList,
  CampaignId,
  CampaignQuery,
  CouponId,
  GrantData,
  GrantRequest,
  RuleRequest,
  RunRequest,
} from './schemas.js'

const tags = ['marketing']
const oneCampaign = { tags, params: Type.Object({ id: CampaignId }), response: { 200: CampaignData } }
const oneCoupon = { tags, params: Type.Object({ id: CouponId }), response: { 200: GrantData } }

export const marketingRoutes: DomainRoutes<MarketingOptions> = async (fastify, options) => {
  const { callOf } = options
  const marketing = new Marketing(options)
  const { backend } = marketing

  if (marketing.has('search')) {
    const querystring = Type.Object({
      ...CampaignQuery.properties,
      status: Type.Optional(marketing.statusSchema()),
    })
    fastify.get(
      '/campaigns',
      { schema: { tags, querystring, response: { 200: CampaignDataList } } },
      async (request) => marketing.search(await callOf(request), request.query),
    )
  }

  if (marketing.has('get')) {
    fastify.get('/campaigns/:id', { schema: oneCampaign }, async (request) =>
      marketing.get(await callOf(request), request.params.id),
    )
  }

  if (marketing.has('get', 'setRule')) {
    fastify.put('/campaigns/:id/rule', { schema: { ...oneCampaign, body: RuleRequest } }, async (request) => {
      const [call, { id }] = [await callOf(request), request.params]
      return marketing.write(call, id, () => backend.setRule(call, id, request.body))
    })
  }

  if (marketing.has('get', 'start', 'stop')) {
    for (const action of ['start', 'stop'] as const) {
      fastify.post(
        `/campaigns/:id/${action}`,
        { schema: { ...oneCampaign, body: RunRequest } },
        async (request) => {
          const [call, { id }] = [await callOf(request), request.params]
          return marketing.write(call, id, () => backend[action](call, id, request.body))
        },
      )
    }
  }

  if (marketing.has('quote', 'grant')) {
    fastify.post('/coupons/:id/grants', { schema: { ...oneCoupon, body: GrantRequest } }, async (request) => {
      const [call, { id }, body] = [await callOf(request), request.params, request.body]
      return marketing.grant(call, backend.quote(call, id, body), () => backend.grant(call, id, body))
    })
  }

  if (marketing.has('quoteBulk', 'grantBulk')) {
    fastify.post(
      '/coupons/:id/bulk-grants',
      { schema: { ...oneCoupon, body: BulkGrantRequest } },
      async (request) => {
        const [call, { id }, body] = [await callOf(request), request.params, request.body]
        return marketing.grant(call, backend.quoteBulk(call, id, body), () =>
          backend.grantBulk(call, id, body),
        )
      },
    )
  }
}
