import { defineMessages } from '../core/messages/message.js'

export const say = defineMessages('operation', {
  // Confirming.
  tokenLost: {
    en: 'There is no record of this token. The store has lost data, so it is not known whether it was used.',
    'zh-CN': '没有此令牌的记录。存储丢失过数据，无法得知它是否已被使用。',
  },
  invalidToken: {
    en: 'This is not a confirm_token that this tool gave to you in this client.',
    'zh-CN': '这不是此工具在此客户端发给你的确认令牌。',
  },
  argumentsChanged: {
    en: 'The arguments are not those of the preview: {names} changed.',
    'zh-CN': '参数与预览时不同：{names} 已改变。',
  },
  tooLongToPreview: {
    en: 'The text cannot be shown in full, so it cannot be sent.',
    'zh-CN': '文本无法完整显示，因此不能发送。',
  },
  requesterGone: {
    en: 'The requester has since been locked or deleted, or has left this tenant.',
    'zh-CN': '申请人此后已被封禁、删除，或已离开此租户。',
  },
  requesterLostRole: {
    en: 'The requester no longer has a role that may use this tool.',
    'zh-CN': '申请人已不再拥有可使用此工具的角色。',
  },
  noLongerApprover: {
    en: 'The approver {user} has since been locked or deleted, or no longer has a role that may approve this.',
    'zh-CN': '审批人 {user} 此后已被封禁、删除，或已不再拥有可审批此申请的角色。',
  },
  ownerGone: {
    en: 'The owner of the agent that asked has since been locked or deleted, or has left this tenant.',
    'zh-CN': '发起申请的智能体的负责人此后已被封禁、删除，或已离开此租户。',
  },
  keepsChanging: {
    en: 'Other writes keep changing {type} {id}.',
    'zh-CN': '其他写操作在不断修改{@type} {id}。',
  },
  declined: { en: 'The person declined when asked.', 'zh-CN': '用户在被询问时拒绝了。' },
  notConfirmed: {
    en: 'The person did not confirm it. Nothing was changed.',
    'zh-CN': '用户未确认。未做任何更改。',
  },
  changedAfterPreview: {
    en: 'The {type} {id} changed after the preview.',
    'zh-CN': '预览之后，{@type} {id} 发生了变化。',
  },
  previewStale: {
    en: 'The {type} {id} has changed since the preview. Nothing was changed.',
    'zh-CN': '预览之后，{@type} {id} 发生了变化。未做任何更改。',
  },
  previewExpired: {
    en: 'The preview has expired. Nothing was changed.',
    'zh-CN': '预览已过期。未做任何更改。',
  },
  previewWithdrawn: {
    en: 'The preview was withdrawn. Nothing was changed.',
    'zh-CN': '预览已撤回。未做任何更改。',
  },
  tooManyPending: {
    en: 'You have {limit} requests waiting for approval, which is the limit. Nothing was changed.',
    'zh-CN': '你已有 {limit} 个申请待审批，达到上限。未做任何更改。',
  },

  // Deciding.
  takesNoApprovals: { en: '{tool} takes no approvals.', 'zh-CN': '“{@tool}”不接受审批。' },
  hasNoPreview: { en: '{tool} has no preview.', 'zh-CN': '“{@tool}”没有预览。' },
  notPending: {
    en: 'It is not awaiting approval: it is {status}.',
    'zh-CN': '它不在待审批状态，当前状态：{@status}。',
  },
  needsApprover: { en: 'This request needs an approver.', 'zh-CN': '此申请需要审批人处理。' },
  approvedOnce: { en: 'Approved. It waits for a second approver.', 'zh-CN': '已批准，等待第二位审批人。' },
  notFirstApproval: {
    en: 'Your approval would no longer be the first of two: it would run the request. Nothing was sent, and the request is still pending.',
    'zh-CN': '你的批准已不再是两人中的第一个，而会直接执行此申请。未发送，申请仍待审批。',
  },
  intentChanged: { en: 'It would no longer do what was asked for.', 'zh-CN': '其效果已与申请内容不同。' },
  figuresChanged: {
    en: 'The figures have changed since they were shown. Nothing was sent, and the request is still pending.',
    'zh-CN': '数据在显示之后发生了变化。未发送，申请仍待审批。',
  },
  outOfDate: { en: 'The request is out of date and was closed.', 'zh-CN': '申请已失效并被关闭。' },
  notWithdrawable: {
    en: 'Only a preview or a pending request can be withdrawn, and this one is {status}.',
    'zh-CN': '只能撤回预览或待审批的申请，当前状态：{@status}。',
  },
  notReviewable: {
    en: 'Only a previewed write that was done without approval can be reviewed.',
    'zh-CN': '只能复核经过预览、未经审批即完成的写操作。',
  },
  notConfirmedInTime: { en: 'It was not confirmed in time.', 'zh-CN': '未在有效期内确认。' },
  notDecidedInTime: { en: 'Nobody decided in time.', 'zh-CN': '未在有效期内审批。' },
  voided: {
    en: 'The store lost data while it was open, so it is not known whether it was carried out.',
    'zh-CN': '它未结束时存储丢失了数据，无法得知它是否已执行。',
  },
  checkTheBackend: {
    en: 'It can no longer be confirmed or approved. Check the record in the backend before asking for it again.',
    'zh-CN': '它不能再被确认或批准。再次申请前，请先在后端核对记录。',
  },

  // Sending.
  sending: {
    en: 'Sending {tool} on {subject}, with the key {key}.',
    'zh-CN': '正在对 {subject} 发送 {@tool}，幂等键为 {key}。',
  },
  sendingAtVersion: {
    en: 'Sending {tool} on {subject} at version {version}, with the key {key}.',
    'zh-CN': '正在对 {subject}（版本 {version}）发送 {@tool}，幂等键为 {key}。',
  },
  resending: {
    en: 'Resending {tool} on {subject}, with the key {key}.',
    'zh-CN': '正在对 {subject} 重发“{@tool}”，幂等键为 {key}。',
  },
  resendingAtVersion: {
    en: 'Resending {tool} on {subject} at version {version}, with the key {key}.',
    'zh-CN': '正在对 {subject}（版本 {version}）重发“{@tool}”，幂等键为 {key}。',
  },
  needsApprovalNow: { en: 'It would need approval now.', 'zh-CN': '现在执行需要审批。' },
  notSent: { en: 'Nothing was sent: {reason}', 'zh-CN': '未发送：{@reason}' },
  claimUnconfirmed: {
    en: 'Nothing was sent, because the store did not confirm the claim in time.',
    'zh-CN': '存储未及时确认，因此未发送。',
  },
  leaseRanOut: { en: 'The lease ran out with no outcome stored.', 'zh-CN': '执行超时，未记录到结果。' },
  answeredLate: { en: 'The backend answered after the deadline.', 'zh-CN': '后端在超时之后才响应。' },

  // What became of a write.
  accepted: { en: 'The backend has accepted it and not finished it.', 'zh-CN': '后端已受理，尚未完成。' },
  acceptedNotListed: {
    en: 'The backend has accepted it, and lists no payment yet that is known to be from it.',
    'zh-CN': '后端已受理，尚未列出能确定来自它的付款。',
  },
  paymentFailed: { en: 'The backend lists the payment as failed.', 'zh-CN': '后端显示这笔付款失败。' },
  paymentsChanged: {
    en: 'The payments that the backend lists have changed.',
    'zh-CN': '后端列出的付款有变化。',
  },
  foundDone: { en: 'The backend has it as done.', 'zh-CN': '后端记录为已完成。' },
  foundRefused: { en: 'The backend has it as refused: {reason}', 'zh-CN': '后端记录为已拒绝：{@reason}' },
  unusableReply: {
    en: 'The reply could not be turned into a result.',
    'zh-CN': '无法从后端的响应得出结果。',
  },
  doneDespiteRefusal: {
    en: 'Despite that answer, the backend has it as done.',
    'zh-CN': '尽管如此答复，后端记录显示已完成。',
  },
  acceptedDespiteRefusal: {
    en: 'Despite that answer, the backend has accepted it.',
    'zh-CN': '尽管如此答复，后端已受理。',
  },
  changedDespiteRefusal: {
    en: 'But the record has changed since, or cannot be read.',
    'zh-CN': '但记录此后已变化，或无法读取。',
  },
  contradicted: {
    en: 'The backend reported success after this had been settled as failed.',
    'zh-CN': '在判定为失败之后，后端报告了成功。',
  },
  settledByHand: { en: 'Settled by hand.', 'zh-CN': '已人工判定。' },
  correctedByHand: { en: 'Corrected by hand.', 'zh-CN': '已人工更正。' },
  notResolvable: {
    en: 'Only a write that has ended can be resolved, and this one is {status}.',
    'zh-CN': '只有已结束的写操作才能人工判定，当前状态：{@status}。',
  },
  takesNoAmount: {
    en: 'This write moves no money, so it takes no amount.',
    'zh-CN': '此写操作不涉及资金，不能填写金额。',
  },

  // Its status, for the model and the card.
  isDone: { en: 'It is done.', 'zh-CN': '已完成。' },
  isDoneAfterAll: {
    en: 'It was settled as failed, but the backend then reported success. It took effect: do not repeat it.',
    'zh-CN': '它曾被判定为失败，但后端随后报告了成功。它已生效，请勿重复操作。',
  },
  isDoneDespiteRefusal: {
    en: 'It is done: the backend answered with a refusal, but its records show that it took effect. Do not repeat it.',
    'zh-CN': '已完成：后端答复为拒绝，但其记录显示已生效。请勿重复操作。',
  },
  isResolved: {
    en: '{user} checked it and settled it as {status}.',
    'zh-CN': '{user} 已核对，判定为“{@status}”。',
  },
  differs: {
    en: 'It differs from the preview: {field} is {actual}, not {previewed}.',
    'zh-CN': '与预览不同：{@field}为 {actual}，而非 {previewed}。',
  },
  tellTheUser: { en: 'Tell the user so.', 'zh-CN': '请告知用户。' },
  paidSince: {
    en: 'The result shows the payment as it was promised. By now the backend has paid {amount}.',
    'zh-CN': '结果显示的是承诺付款时的情况。后端目前已支付 {amount}。',
  },
  mayStillPay: {
    en: 'The backend may still pay it, so check before paying in another way.',
    'zh-CN': '后端仍可能付款，改用其他方式付款前请先核对。',
  },
  wasNeverRun: { en: 'It failed. Nothing was changed.', 'zh-CN': '执行失败。未做任何更改。' },
  wasRefused: { en: 'The backend refused it.', 'zh-CN': '后端拒绝了该操作。' },
  wasRefusedUnchanged: {
    en: 'The backend refused it, and shows no change.',
    'zh-CN': '后端拒绝了该操作，且未显示任何变更。',
  },
  hasPaid: { en: '{amount} has been paid for it.', 'zh-CN': '已为它支付 {amount}。' },
  isGuess: {
    en: "The backend does not show that all new payments are from it. They may include someone else's: {amounts}.",
    'zh-CN': '后端没有标明新增的付款都来自该操作，其中可能有他人发起的：{amounts}。',
  },
  hasLookAlikes: {
    en: 'The backend lists new payments that may be from it: {amounts}.',
    'zh-CN': '后端列出了可能来自它的新付款：{amounts}。',
  },
  wasRejected: {
    en: 'An approver rejected it. Nothing was changed.',
    'zh-CN': '审批人已驳回。未做任何更改。',
  },
  wasWithdrawn: { en: 'It was withdrawn. Nothing was changed.', 'zh-CN': '已撤回。未做任何更改。' },
  hasExpired: { en: 'It expired. Nothing was changed.', 'zh-CN': '已过期。未做任何更改。' },
  isStale: {
    en: 'It was closed because the order, product or other record had changed. Nothing was changed.',
    'zh-CN': '订单、商品或其他记录已变更，操作已关闭。未做任何更改。',
  },
  isDuplicate: {
    en: 'The same request has been made already, so no new one was.',
    'zh-CN': '相同的申请已存在，未重复创建。',
  },
  askedFirst: { en: '{user} asked for it first.', 'zh-CN': '{user} 已先提出申请。' },
})
