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
    group_by: '分组方式',
    product: '商品',
    pending_payment: '待支付',
    paid: '已支付',
    shipped: '已发货',
    refunding: '退款中',

    working: '生成中',
    completed: '已完成',
    cancelled: '已取消',

    'The file is being prepared.': '文件正在生成。',
    'The file has expired. Export again for a new one.': '文件已过期，请重新导出。',
    'The export failed.': '导出失败。',
    'The export was cancelled.': '导出已取消。',
    'The file is ready, for the one who asked, in a browser signed in to the admin UI.':
      '文件已生成，申请人可在已登录管理后台的浏览器中下载。',
    '{ready} It holds only the newest {count} of {total} orders.':
      '{ready}其中只含 {total} 个订单中最新的 {count} 个。',

    // For the catalogue and the consent page.
    'Data team': '数据团队',
    "Totals for the caller's site, and masked exports of its orders":
      '调用者所在站点的汇总数据，以及脱敏后的订单导出',
    'Who exported which period, and through which client': '谁通过哪个客户端导出了哪段时间的数据',
    'Stops one of your own exports at once.': '立即停止你自己的一项导出。',
    'Gives the state of one of your own exports.': '查看你自己的一项导出的状态。',
    "Starts exporting a period's orders to a CSV file, with personal data masked and the rows capped.":
      '将一段时间的订单导出为 CSV 文件，个人信息已脱敏，行数有上限。',
    'Totals the orders, refunds and tickets of a period, by default the last week.':
      '汇总一段时间的订单、退款和工单，默认为最近一周。',
  },
}
