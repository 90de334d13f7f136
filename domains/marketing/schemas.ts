// The marketing service's DTOs, shared by the REST routes and the tools.
import Type, { type Static } from 'typebox'
import { Id, StringEnum, Timestamp, Untrusted, Version } from '../../index.js'

export const CampaignId = Id({ example: 'C-1001' })
export const CouponId = Id({ example: 'CP-1001' })
const UserId = Id({ example: 'U123456', description: 'The customer who gets it.' })
export const Reason = Untrusted(200, { description: 'Why, for the record.' })

export const CampaignStatus = StringEnum(['scheduled', 'running', 'ended'])
export type CampaignStatus = Static<typeof CampaignStatus>

/** Every `*_cents` is in the minor unit of the `currency` beside it, or of its campaign's. */
export const Coupon = Type.Object({
  coupon_id: Type.String(),
  name: Type.String(),
  value_cents: Type.Integer(),
  currency: Type.String(),
  per_user_cap: Type.Integer({ description: 'How many of it one customer can ever get.' }),
})
export type Coupon = Static<typeof Coupon>

export const Rule = Type.Object({
  discount_percent: Type.Integer({ minimum: 0, maximum: 90 }),
  max_discount_cents: Type.Integer({ minimum: 1 }),
  min_items: Type.Integer({
    minimum: 1,
    maximum: 100,
    description: 'The fewest items that earn the discount.',
  }),
  stacks_with_coupons: Type.Boolean(),
})
export type Rule = Static<typeof Rule>

export const Campaign = Type.Object({
  campaign_id: Type.String(),
  site: Type.String(),
  name: Type.String(),
  status: CampaignStatus,
  version: Type.Integer(),
  starts_at: Timestamp(),
  ends_at: Timestamp(),
  product_ids: Type.Array(Type.String(), { maxItems: 20 }),
  currency: Type.String(),
  rule: Rule,
  coupons: Type.Array(Coupon),
})
export type Campaign = Static<typeof Campaign>

const Places = Type.Optional(Type.Integer({ description: 'Of each `*_cents`, if not as in ISO 4217.' }))

export const CouponData = Type.Object({
  ...Coupon.properties,
  site: Type.Optional(Type.String()),
  decimal_places: Places,
  per_user_cap: Type.Optional(Coupon.properties.per_user_cap),
})
export type CouponData = Static<typeof CouponData>

/** The least that the domain needs to know of a campaign. */
export const CampaignData = Type.Object({
  ...Type.Partial(Campaign).properties,
  ...Type.Pick(Campaign, ['campaign_id', 'name', 'currency']).properties,
  status: Type.String(),
  version: Version(),
  decimal_places: Places,
  coupons: Type.Optional(Type.Array(CouponData)),
})
export type CampaignData = Static<typeof CampaignData>

export const CampaignFilter = Type.Object({
  keyword: Type.Optional(
    Untrusted(100, { description: 'Words of a name, or a campaign, coupon or product id.' }),
  ),
  status: Type.Optional(CampaignStatus),
})

export const CampaignQuery = Type.Object({
  ...CampaignFilter.properties,
  cursor: Type.Optional(Type.String()),
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 100 })),
})
export type CampaignQuery = Static<typeof CampaignQuery>

/** A query whose `status` may also be one of the adapter's own. */
export type CampaignSearch = Omit<CampaignQuery, 'status'> & { status?: string }

export const CampaignList = Type.Object({
  items: Type.Array(Campaign),
  total: Type.Integer(),
  next_cursor: Type.Optional(Type.String()),
})
export type CampaignList = Static<typeof CampaignList>

export const CampaignDataList = Type.Object({ ...CampaignList.properties, items: Type.Array(CampaignData) })
export type CampaignDataList = Static<typeof CampaignDataList>

export const RuleRequest = Type.Object({ rule: Rule, reason: Reason })
export type RuleRequest = Static<typeof RuleRequest>

export const RunRequest = Type.Object({ reason: Reason })
export type RunRequest = Static<typeof RunRequest>

export const GrantRequest = Type.Object({
  user_id: UserId,
  order_no: Type.Optional(
    Id({ example: 'E20260920001', description: "The customer's order, if the coupon makes up for one." }),
  ),
  reason: Reason,
})
export type GrantRequest = Static<typeof GrantRequest>

/** Customers, by the paid orders that they placed in a period. */
export const Audience = Type.Object({
  ordered_from: Timestamp({ description: 'Customers with a paid order since then.' }),
  ordered_to: Type.Optional(Timestamp()),
  sku_id: Type.Optional(Id({ example: 'S-1001', description: 'Count only orders of this SKU.' })),
  min_orders: Type.Optional(Type.Integer({ minimum: 1, maximum: 1000, default: 1 })),
})
export type Audience = Static<typeof Audience>

export const BulkGrantRequest = Type.Object({
  filter: Audience,
  max_count: Type.Integer({
    minimum: 1,
    maximum: 10_000,
    description: 'The most customers that may get it. If more qualify, nobody does.',
  }),
  reason: Reason,
})
export type BulkGrantRequest = Static<typeof BulkGrantRequest>

/** What a grant did. In a quote, what it would do. */
export const Grant = Type.Object({
  coupon: Coupon,
  recipient_count: Type.Integer(),
  at_cap_count: Type.Integer({ description: 'Left out, as they have had as many as one customer can.' }),
})
export type Grant = Static<typeof Grant>

export const GrantData = Type.Object({
  ...Grant.properties,
  coupon: CouponData,
  user_id: Type.Optional(Type.String({ description: 'Of the one customer, as the platform spells it.' })),
  order_no: Type.Optional(Type.String({ description: 'Of their order, as the platform spells it.' })),
  is_on_hold: Type.Optional(
    Type.Boolean({ description: 'Whether the one customer, or their order, is on hold.' }),
  ),
  at_cap_count: Type.Optional(Grant.properties.at_cap_count),
})
export type GrantData = Static<typeof GrantData>
