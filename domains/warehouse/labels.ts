export const labels = {
  'zh-CN': {
    warehouse: '仓库',
    'Stock by warehouse, and inbound deliveries': '各仓库存与入库单',
    product: '商品',
    stock_get: '查看库存',
    inbound_search: '搜索入库单',
    stock_take: '库存盘点',

    warehouse_id: '仓库编号',
    warehouses: '仓库',
    on_hand_now: '账面数量',
    counted: '实盘数量',
    difference: '差异',
    warning: '警告',
    on_hand: '在库',
    reserved: '已占用',
    backordered: '缺货待发',
  },
}
