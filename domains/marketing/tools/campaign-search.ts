import Type from 'typebox'
import { defineRead, Page, Paging, Refusal, type ToolSpec } from '../../../index.js'
import type { Marketing } from '../marketing.js'
import { MERCHANDISERS } from '../roles.js'
import { CouponView, ruleOf, RuleView, StatusView, viewOf } from '../views.js'
import { Campaign, CampaignData, CampaignFilter } from '../schemas.js'

const CampaignView = Type.Object({
  ...StatusView.properties,
  ...Type.Pick(CampaignData, ['starts_at', 'ends_at']).properties,
  product_ids: Campaign.properties.product_ids,
  rule: Type.Optional(RuleView),
  coupons: Type.Array(CouponView, { maxItems: 10 }),
})

export const campaignSearch = (marketing: Marketing): ToolSpec =>
  defineRead({
    name: 'campaign_search',
    isSupported: marketing.has('search'),
    scope: 'marketing:read',
    roles: MERCHANDISERS,
    description: {
      does: 'Finds campaigns and their coupons by keyword or status. Give at least one of them.',
      useWhen: "you need a campaign_id or a coupon_id, or a campaign's rule.",
      notWhen: 'you want a price or stock: use product_get.',
      returns: 'a page of campaigns, each with its rule and coupons.',
    },
    input: Type.Object({
      ...CampaignFilter.properties,
      status: Type.Optional(marketing.statusSchema()),
      ...Paging,
    }),
    output: Page(CampaignView),
    async run(call, query) {
      if (!query.keyword && !query.status) {
        throw Refusal.invalidArgument(
          'FILTER_REQUIRED',
          'Give a keyword or a status.',
          'For the coupons that can be granted now, use the status running.',
        )
      }
      const page = await marketing.search(call, query)
      const items = page.items.map((campaign) => ({
        ...campaign,
        rule: ruleOf(campaign),
        coupons: campaign.coupons.map(viewOf),
      }))
      return {
        ...page,
        items,
        hint: page.total === 0 ? 'No campaign matches. Try fewer or other words.' : undefined,
      }
    },
  })
