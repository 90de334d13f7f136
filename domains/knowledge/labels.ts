export const labels = {
  'zh-CN': {
    knowledge: '知识库',
    'Company policies': '公司政策',
    policy_search: '搜索政策',
  },
}
