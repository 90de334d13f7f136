import { defineMessages } from './message.js'

export const say = defineMessages('core', {
  unknownAddress: {
    en: "That is not one of the customer's addresses. They have: {choices}.",
    'zh-CN': '这不是该顾客的地址。其地址有：{choices}。',
  },
  addressOrId: { en: 'Give "address" or "address_id", not both.', 'zh-CN': '地址和地址编号只能给出一个。' },
  noAddresses: { en: 'The customer has no address on file.', 'zh-CN': '该顾客没有已保存的地址。' },
  notFound: { en: 'It does not exist, or you have no access to it.', 'zh-CN': '不存在，或你无权访问。' },
  callFailed: { en: 'The call failed.', 'zh-CN': '调用失败。' },
  timedOut: { en: 'No answer came in time.', 'zh-CN': '未能及时得到响应。' },
  rateLimited: {
    en: 'The limit of {limit} {what} a minute is reached.',
    'zh-CN': '已达到每分钟 {limit} 次{@what}的上限。',
  },
  tooDeep: {
    en: 'The body is nested more than {levels} levels deep.',
    'zh-CN': '请求体的嵌套超过 {levels} 层。',
  },
  tooManyDecimals: {
    en: 'The amount has too many decimals: {currency} has {places}.',
    'zh-CN': '金额的小数位过多：{currency} 只有 {places} 位。',
  },
  zeroAmount: { en: 'The amount must be more than zero.', 'zh-CN': '金额须大于零。' },
  backendRefused: { en: '{backend} refused the request.', 'zh-CN': '{@backend} 拒绝了请求。' },
  noAccount: { en: 'You have no account in {audience}.', 'zh-CN': '你在 {audience} 中没有账号。' },
  noCredentials: {
    en: 'The host could not get your credentials for {audience}.',
    'zh-CN': '宿主应用无法取得你在 {audience} 的凭据。',
  },
  storeUnreachable: {
    en: 'The store that keeps writes safe cannot be reached.',
    'zh-CN': '无法连接保障写操作安全的存储。',
  },
  storeUnconfirmed: {
    en: 'The store did not confirm the change in time, so it may or may not have been saved.',
    'zh-CN': '存储未及时确认，无法确定更改是否已保存。',
  },
  noTenant: { en: 'Your account has no tenant.', 'zh-CN': '你的账号不属于任何租户。' },
  noFilter: { en: 'Give at least one of {names}.', 'zh-CN': '请至少给出以下一项：{names}。' },
  otherTenant: {
    en: 'Your account is in a tenant that this server does not serve.',
    'zh-CN': '你的账号属于本服务不支持的租户。',
  },
  storeBusy: { en: 'Too many calls are changing the same records.', 'zh-CN': '同时修改相同记录的调用过多。' },
  storeTooSlow: { en: 'The store took too long.', 'zh-CN': '存储响应超时。' },
  storeRefused: { en: 'The store refused a statement.', 'zh-CN': '存储拒绝了一条语句。' },
})
