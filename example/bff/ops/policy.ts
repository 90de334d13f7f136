import type { OpsMcpOptions } from '../../../index.js'

const SENIORS = ['cs_senior', 'supervisor', 'ops_admin']
const MERCHANDISERS = ['merchandiser', 'merch_lead', 'ops_admin']

/** What may run without approval in a rolling 24 hours. Other currencies have no rule, so they always need it. */
export const SAMPLE_POLICY: OpsMcpOptions['policy'] = {
  order_refund: {
    rules: [{ roles: SENIORS, currency: 'USD', per_subject: '100.00', per_user: '300.00' }],
    confirmation: 'elicit_or_token',
    approval_after_rejection: true,
  },
  order_cancel: {
    rules: [{ roles: SENIORS, currency: 'USD', per_subject: '500.00', per_user: '2000.00' }],
    approval_after_rejection: true,
  },
  product_update_price: {
    rules: [{ roles: MERCHANDISERS, currency: 'USD', max_move_percent: 10 }],
    min_margin_percent: 5,
  },
  product_adjust_stock: {
    rules: [{ roles: MERCHANDISERS, per_subject: 500 }],
    refuse_above: 500,
  },
  user_adjust_points: {
    rules: [{ roles: ['cs_agent', ...SENIORS], per_subject: 500, per_user: 2000 }],
    refuse_above: 10_000,
    approval_after_rejection: true,
  },
  coupon_grant: {
    rules: [{ roles: MERCHANDISERS, currency: 'USD', per_subject: '20.00', per_user: '200.00' }],
  },
}
