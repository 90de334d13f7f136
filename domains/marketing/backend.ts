import Type from 'typebox'
import { lookUpAt, type Backend, type Call, type Finding, type Loose, type SentWrite } from '../../index.js'
import {
  CampaignData,
  CampaignDataList,
  GrantData,
  type BulkGrantRequest,
  type Campaign,
  type CampaignList,
  type CampaignQuery,
  type CampaignSearch,
  type Grant,
  type GrantRequest,
  type RuleRequest,
  type RunRequest,
} from './schemas.js'

/** Implement what your platform has. Tools and routes without a method are left out. */
export interface MarketingAdapter {
  /** The platform's own statuses beside the usual three, each with the words to show for it. */
  statuses?: Record<string, string>
  /** The backend applies a key at most once for this long. */
  idempotencyKeySeconds?: number
  search?(call: Call, query: CampaignSearch): Promise<Loose<CampaignDataList>>
  get?(call: Call, campaignId: string): Promise<Loose<CampaignData> | undefined>
  /** Needs `get`. */
  setRule?(call: Call, campaignId: string, request: RuleRequest): Promise<Loose<CampaignData>>
  /** Give both or neither. They need `get`. */
  start?(call: Call, campaignId: string, request: RunRequest): Promise<Loose<CampaignData>>
  stop?(call: Call, campaignId: string, request: RunRequest): Promise<Loose<CampaignData>>
  /** Each grant needs its quote, which answers and refuses as the grant would and changes nothing. */
  quote?(call: Call, couponId: string, request: GrantRequest): Promise<Loose<GrantData>>
  grant?(call: Call, couponId: string, request: GrantRequest): Promise<Loose<GrantData>>
  quoteBulk?(call: Call, couponId: string, request: BulkGrantRequest): Promise<Loose<GrantData>>
  grantBulk?(call: Call, couponId: string, request: BulkGrantRequest): Promise<Loose<GrantData>>
  /** What became of the write to a campaign with this key. */
  ruleOutcome?(call: Call, key: string, write: SentWrite): Promise<Finding<Loose<CampaignData>>>
  grantOutcome?(call: Call, key: string, write: SentWrite): Promise<Finding<Loose<GrantData>>>
}

/** An adapter for a service that has each of these methods and gives every field. */
export interface MarketingBackend extends MarketingAdapter {
  search(call: Call, query: CampaignQuery): Promise<CampaignList>
  get(call: Call, campaignId: string): Promise<Campaign>
  setRule(call: Call, campaignId: string, request: RuleRequest): Promise<Campaign>
  /** Refuses a customer who has had as many of the coupon as one can. */
  grant(call: Call, couponId: string, request: GrantRequest): Promise<Grant>
  /** Refuses, granting nothing, if more than `max_count` customers qualify. */
  grantBulk(call: Call, couponId: string, request: BulkGrantRequest): Promise<Grant>
  /** A quote answers and refuses as the grant would, and changes nothing. */
  quote(call: Call, couponId: string, request: GrantRequest): Promise<Grant>
  quoteBulk(call: Call, couponId: string, request: BulkGrantRequest): Promise<Grant>
  /** What became of the write with this idempotency key. */
  ruleOutcome(call: Call, key: string): Promise<Finding<Campaign>>
  grantOutcome(call: Call, key: string): Promise<Finding<Grant>>
}

// Replies are typed as complete, but one that lacks an optional field is accepted.
const CampaignReply = Type.Unsafe<Campaign>(CampaignData)
const ListReply = Type.Unsafe<CampaignList>(CampaignDataList)
const GrantReply = Type.Unsafe<Grant>(GrantData)

/** `extended` says that the service can also start and stop a campaign. */
export function httpMarketing(marketing: Backend, { extended = false } = {}): MarketingBackend {
  const grant = (kind: string) => (call: Call, couponId: string, body: unknown) =>
    marketing.write(call, { method: 'POST', path: ['coupons', couponId, kind], body, reply: GrantReply })
  const quote = (kind: string) => (call: Call, couponId: string, body: unknown) =>
    marketing.read(call, {
      method: 'POST',
      path: ['coupons', couponId, kind, 'quote'],
      body,
      reply: GrantReply,
    })
  const run = (action: string) => (call: Call, campaignId: string, body: unknown) =>
    marketing.write(call, {
      method: 'POST',
      path: ['campaigns', campaignId, action],
      body,
      reply: CampaignReply,
    })
  return {
    ...(extended && {
      statuses: { stopped: 'Stopped before its end' },
      start: run('start'),
      stop: run('stop'),
    }),
    search: (call, query) => marketing.read(call, { path: ['campaigns'], query, reply: ListReply }),
    get: (call, campaignId) =>
      marketing.read(call, { path: ['campaigns', campaignId], reply: CampaignReply }),
    setRule: (call, campaignId, body) =>
      marketing.write(call, {
        method: 'PUT',
        path: ['campaigns', campaignId, 'rule'],
        body,
        reply: CampaignReply,
      }),
    grant: grant('grants'),
    grantBulk: grant('bulk-grants'),
    quote: quote('grants'),
    quoteBulk: quote('bulk-grants'),
    ruleOutcome: lookUpAt(marketing, 'marketing-requests', CampaignReply),
    grantOutcome: lookUpAt(marketing, 'marketing-requests', GrantReply),
  }
}
