export const labels = {
  'zh-CN': {
    report: '报表',
    'Summaries and exports': '汇总与导出',
    report_summary: '查看汇总',
    report_export: '导出报表',
    report_export_status: '查看导出进度',
    report_export_cancel: '取消导出',

    job_id: '任务编号',
    state: '状态',
    updated_at: '更新时间',
    download: '下载',
    url: '地址',
    row_count: '行数',
    matched: '匹配行数',
    is_capped: '已达行数上限',
    expires_at: '过期时间',

    working: '生成中',
    completed: '已完成',
    cancelled: '已取消',
  },
}
