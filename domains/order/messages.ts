import { defineMessages } from '../../index.js'

export const say = defineMessages('order', {
  orderOnHold: { en: 'The order is on hold.', 'zh-CN': '订单已挂起。' },
  customerOnHold: { en: 'The customer is on hold.', 'zh-CN': '顾客已冻结。' },
  releaseNeedsApproval: { en: 'Releasing a hold always needs approval.', 'zh-CN': '解除挂起一律需要审批。' },
  amountOrShipping: {
    en: 'Give either "refund_shipping", or "amount" with "currency".',
    'zh-CN': '请给出 "refund_shipping"，或者同时给出 "amount" 和 "currency"。',
  },
  noShippingLeft: { en: 'It has no shipping charge left to refund.', 'zh-CN': '没有可退的运费。' },
  otherCurrency: { en: 'It was paid in {currency}.', 'zh-CN': '该订单以 {currency} 支付。' },
  afterSalesOver: { en: 'The time for after-sales service is over.', 'zh-CN': '已超过售后期限。' },
  refundedAlready: {
    en: 'The buyer has not paid for these items in full, or has been refunded for them.',
    'zh-CN': '买家未付清这些商品的款项，或已获得退款。',
  },
  cannotRemark: {
    en: 'You cannot add a remark to {order_no}, whose status is {status}.',
    'zh-CN': '{order_no} 的状态为“{@status}”，不能添加备注。',
  },
  cannotCancel: {
    en: 'You cannot cancel {order_no}, whose status is {status}.',
    'zh-CN': '{order_no} 的状态为“{@status}”，不能取消。',
  },
  cannotRefund: {
    en: 'You cannot refund {order_no}, whose status is {status}.',
    'zh-CN': '{order_no} 的状态为“{@status}”，不能退款。',
  },
  cannotChangeAddress: {
    en: 'You cannot change the address of {order_no}, whose status is {status}.',
    'zh-CN': '{order_no} 的状态为“{@status}”，不能修改收货信息。',
  },
  cannotChangeItems: {
    en: 'You cannot change the items of {order_no}, whose status is {status}.',
    'zh-CN': '{order_no} 的状态为“{@status}”，不能修改商品。',
  },
  cannotChangePayment: {
    en: 'You cannot change the payment of {order_no}, whose status is {status}.',
    'zh-CN': '{order_no} 的状态为“{@status}”，不能更换支付方式。',
  },
  unknownMethod: {
    en: "That is not one of the buyer's payment methods. They have: {choices}.",
    'zh-CN': '这不是该买家的支付方式。其支付方式有：{choices}。',
  },
  noMethods: { en: 'The buyer has no payment method on file.', 'zh-CN': '该买家没有已保存的支付方式。' },
  balanceTooLow: {
    en: 'The balance of {method} does not cover {amount}. The buyer has: {choices}.',
    'zh-CN': '{method} 的余额不足以支付 {amount}。该买家的支付方式有：{choices}。',
  },
  sameMethod: { en: 'The order is already paid with {method}.', 'zh-CN': '该订单已使用 {method} 支付。' },
  noPaymentToMove: { en: 'The order holds no payment to move.', 'zh-CN': '该订单没有可转移的已付款项。' },
  cannotReturn: {
    en: 'You cannot return items of {order_no}, whose status is {status}.',
    'zh-CN': '{order_no} 的状态为“{@status}”，不能退换货。',
  },
  cannotResend: {
    en: 'You cannot resend items of {order_no}, whose status is {status}.',
    'zh-CN': '{order_no} 的状态为“{@status}”，不能补发。',
  },
  cannotHold: {
    en: 'You cannot hold {order_no}, whose status is {status}.',
    'zh-CN': '{order_no} 的状态为“{@status}”，不能挂起。',
  },
  cannotRelease: {
    en: 'You cannot release {order_no}, whose status is {status}.',
    'zh-CN': '{order_no} 的状态为“{@status}”，不能恢复。',
  },
  moreThanOrdered: {
    en: '{order_no} has {left} of {sku_id} that have not been returned, not {quantity}.',
    'zh-CN': '{order_no} 中尚未退回的 {sku_id} 只有 {left} 件，而不是 {quantity} 件。',
  },
  moreThanOnLine: {
    en: 'Line {line} has {left} of {sku_id} that have not been returned, not {quantity}.',
    'zh-CN': '第 {line} 行中尚未退回的 {sku_id} 只有 {left} 件，而不是 {quantity} 件。',
  },
  whichLine: {
    en: '{sku_id} is on lines that were paid differently: {choices}.',
    'zh-CN': '{sku_id} 分布在实付金额不同的多行中：{choices}。',
  },
  wholeUnitsOnly: { en: '{sku_id} is sold in whole units only.', 'zh-CN': '{sku_id} 只按整件销售。' },
  notOnSale: {
    en: "{sku_id} is not on sale in the order's currency.",
    'zh-CN': '{sku_id} 未以该订单的币种销售。',
  },
  neverAddsItems: {
    en: 'This shop cannot put other items on an order with this tool.',
    'zh-CN': '此商城不能用此工具向订单添加其他商品。',
  },
  noItems: {
    en: 'Give items to "remove", other items to "add", or both.',
    'zh-CN': '请给出要移除或要添加的商品。',
  },
  nothingLeft: { en: 'That would remove every item.', 'zh-CN': '这会移除全部商品。' },
  replacementsOnlyInExchange: {
    en: 'Give "replacements" when "kind" is exchange, and only then.',
    'zh-CN': '换货时须给出换成的商品，其他情况不能给出。',
  },
  notHeld: { en: '{order_no} has no hold of its own.', 'zh-CN': '{order_no} 本身未被挂起。' },
  onlyCustomerHeld: {
    en: '{order_no} has no hold of its own. The hold is on its customer.',
    'zh-CN': '{order_no} 本身未被挂起。被冻结的是其顾客。',
  },
  heldAlready: { en: '{order_no} is on hold already.', 'zh-CN': '{order_no} 已经挂起。' },
  addressMisfits: {
    en: '"address" is not in this shop\'s form. {form}',
    'zh-CN': '地址不符合此商城的格式。{@form}',
  },
  maskedValue: { en: 'A masked value cannot be written back.', 'zh-CN': '脱敏后的值不能写回。' },
  sameAddress: {
    en: 'Give an address, a name or a phone that differs from the present one.',
    'zh-CN': '请给出与当前不同的地址、姓名或电话。',
  },
  periodReversed: { en: 'created_from is after created_to.', 'zh-CN': '开始时间晚于结束时间。' },
})
