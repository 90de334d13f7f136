export const labels = {
  'zh-CN': {
    risk: '风控',
    'Fraud cases and risk rules': '欺诈案件与风控规则',
    risk_case: '风控案件',
    risk_rule: '风控规则',
    case_search: '搜索案件',
    case_get: '查看案件',
    case_mark: '判定案件',
    risk_rule_list: '查看风控规则',
    risk_rule_update: '修改风控规则',

    case_id: '案件编号',
    created_at: '创建时间',
    score: '风险分',
    new_status: '新状态',
    rule_id: '规则编号',
    unit: '单位',

    open: '待审核',
    escalated: '已上报',
    fraud: '欺诈',
    legitimate: '正常',
    'Awaiting review': '待审核',
    'Awaiting a lead': '等待主管处理',
    'Judged to be fraud': '判定为欺诈',
    'Judged to be legitimate': '判定为正常',
  },
}
