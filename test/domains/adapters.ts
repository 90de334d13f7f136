// Backends that check nothing and give as little as they may, as a plain SQL table would.
import type { Test } from 'tap'
import knowledge from '../../domains/knowledge/index.js'
import marketing from '../../domains/marketing/index.js'
import member from '../../domains/member/index.js'
import order from '../../domains/order/index.js'
import product from '../../domains/product/index.js'
import report from '../../domains/report/index.js'
import risk from '../../domains/risk/index.js'
import ticket from '../../domains/ticket/index.js'
import warehouse from '../../domains/warehouse/index.js'
import { createTestHost, type TestHostOptions } from '../../testing/index.js'

export const STAFF = { userId: 'sam', tenant: 'us', roles: ['ops_admin'] }
export const APPROVER = { ...STAFF, userId: 'ann' }
export const CUSTOMER = { userId: 'u1', tenant: 'us', roles: ['customer'] }
export const NOT_FOUND = { error: { code: 'NOT_FOUND_OR_FORBIDDEN' } }

export const usd = (amount: string) => ({ amount, currency: 'USD' })

export const anOrder = (fields: object = {}): any => ({
  order_no: 'A1',
  status: 'paid',
  currency: 'USD',
  total_cents: 49_900,
  paid_cents: 49_900,
  refunded_cents: 0,
  ...fields,
})

export const aProduct = (fields: object = {}): any => ({
  product_id: 'A1',
  title: 'Lamp',
  status: 'on_shelf',
  currency: 'USD',
  skus: [{ sku_id: 'A1', title: 'Red', status: 'on_shelf', price_cents: 10_000, cost_cents: 100, stock: 5 }],
  ...fields,
})

export const aTicket = (fields: object = {}): any => ({ ticket_no: 'A1', status: 'open', ...fields })

export const aCampaign = (fields: object = {}): any => ({
  campaign_id: 'A1',
  name: 'Spring',
  status: 'running',
  currency: 'USD',
  rule: { discount_percent: 10, max_discount_cents: 3000, min_items: 1, stacks_with_coupons: false },
  ...fields,
})

export const aGrant = (coupon: object = {}): any => ({
  coupon: { coupon_id: 'A1', name: 'Sorry', value_cents: 500, currency: 'USD', ...coupon },
  recipient_count: 1,
})

export const aPolicy = (fields: object = {}): any => ({
  policy_id: 'a1',
  type: 'refund',
  sensitivity: 'public',
  quotable: true,
  texts: [{ language: 'de', title: 'Rückgabe', sections: ['30 Tage.'] }],
  ...fields,
})

export const anExport = (fields: object = {}): any => ({
  job_id: 'A1',
  state: 'working',
  updated_at: new Date(0),
  ...fields,
})

export const aMember = (fields: object = {}): any => ({ user_id: 'A1', status: 'active', ...fields })

export const aStock = (fields: object = {}): any => ({
  sku_id: 'A1',
  warehouses: [{ warehouse_id: 'W1', on_hand: 5, reserved: 0 }],
  ...fields,
})

export const aCase = (fields: object = {}): any => ({ case_id: 'A1', status: 'open', ...fields })

export const aRule = (threshold = 3): any => ({
  rule_id: 'A1',
  name: 'Many refunds',
  settings: { is_enabled: true, threshold, action: 'review' },
})

export const pageOf = (...items: unknown[]) => ({ items, total: items.length })

const roles = ['ops_admin']
const generous = { rules: ['usd', 'jpy'].map((currency) => ({ roles, currency, per_subject: '5000' })) }
const DOMAINS = {
  order: [
    order,
    {
      order_refund: generous,
      order_cancel: generous,
      order_return: generous,
      order_change_items: generous,
      order_update_address: { rules: [{ roles, per_subject: 1 }] },
    },
  ],
  product: [product, { product_update_price: { rules: [{ roles, max_move_percent: 50 }] } }],
  ticket: [ticket, {}],
  marketing: [marketing, { coupon_grant: generous }],
  report: [report, {}],
  knowledge: [knowledge, {}],
  member: [member, { user_adjust_points: { rules: [{ roles, per_subject: 500 }] } }],
  warehouse: [warehouse, {}],
  risk: [risk, {}],
} as const

/** A host with one domain. Its policy names that domain's tools, whether the backend supports them or not. */
export async function hostWith(
  t: Test,
  name: keyof typeof DOMAINS,
  backend: any,
  options: object = {},
  core: Omit<TestHostOptions, 'register'> = {},
) {
  const [domain, policy]: readonly any[] = DOMAINS[name]
  const host = await createTestHost({
    policy,
    limits: { writes_per_minute: 1000 },
    ...core,
    register: (app, authorize) =>
      app.register(domain, { authorize, backend, baseUrl: 'http://localhost', ...options }),
  })
  t.teardown(() => host.close())
  return { host, staff: host.as(STAFF) as any, customer: host.as(CUSTOMER) as any }
}
