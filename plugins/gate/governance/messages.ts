import { defineMessages } from '../../core/messages/message.js'

export const say = defineMessages('governance', {
  agentToken: { en: 'An MCP token does not open the governance API.', 'zh-CN': 'MCP 令牌不能用于治理 API。' },
  impersonated: {
    en: 'You are signed in as someone else, so you cannot decide or change anything here.',
    'zh-CN': '你正以他人的身份登录，因此不能在这里做出决定或修改。',
  },
  switchedOff: {
    en: 'You are switched off, so you cannot decide or change anything here.',
    'zh-CN': '你已被停用，因此不能在这里做出决定或修改。',
  },
  accountGone: {
    en: 'Your account has been locked or deleted, or no longer belongs to this tenant.',
    'zh-CN': '你的账号已被封禁、删除，或已不再属于此租户。',
  },
  userIdMismatch: {
    en: "The host's login gives you another user id than your token does, so your own requests could not be told from other people's.",
    'zh-CN': '后台登录与令牌给出的用户 ID 不一致，无法区分你和他人的申请。',
  },
  inOtherTenant: {
    en: 'This operation belongs to {tenant}. Switch to it in the admin UI, and try again.',
    'zh-CN': '此操作属于 {tenant}。请先在管理后台切换过去，然后重试。',
  },
  needsRole: { en: 'This needs one of these roles: {roles}.', 'zh-CN': '需要以下角色之一：{roles}。' },
  noRolesNamed: { en: 'the host has named no {rank} roles', 'zh-CN': '宿主应用未指定 {rank} 角色' },
  notRequester: { en: 'Only the person who asked can confirm it.', 'zh-CN': '只有申请人本人才能确认。' },
  cannotConfirm: {
    en: 'You cannot use {tool}, so you cannot confirm it.',
    'zh-CN': '你无权使用“{@tool}”，因此不能确认。',
  },
  emptyNote: { en: '"note" has no visible text.', 'zh-CN': '备注中没有可见的文字。' },
  decided: { en: '{action}: the operation is {status}.', 'zh-CN': '{@action}，操作状态：{@status}。' },
  routedElsewhere: {
    en: 'Until {time}, only {users} can decide this request.',
    'zh-CN': '在 {time} 之前，只有 {users} 能审批此申请。',
  },
  tenantlessRequest: {
    en: 'Someone without a tenant made this request, so your tenant cannot decide it.',
    'zh-CN': '此申请的发起人不属于任何租户，因此你所在的租户不能审批。',
  },
})
