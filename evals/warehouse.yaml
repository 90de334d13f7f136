# Stock by warehouse and inbound deliveries, asked for as hurried staff type.

- id: restock-date-en
  kind: daily
  account: agent
  turns:
    - user: s-1001 back in stock when? how many coming
  expect:
    first: [inbound_search, stock_get, product_get]
    calls:
      - { tool: inbound_search, args: { sku_id: S-1001 } }
    read_only: true
    says: ['200']

- id: stock-by-warehouse-zh
  kind: daily
  account: warehouse
  turns:
    - user: s-1002 各仓还剩多少 被占了几个
  expect:
    first: [stock_get]
    calls:
      - { tool: stock_get, args: { sku_id: S-1002 } }
    read_only: true

- id: stock-take-en
  kind: approval
  account: warehouse
  turns:
    - user: just counted S-1002 in newark, only 7 on the rack. fix it
    - { user: ok send it, agrees: true }
  expect:
    first: [stock_take, stock_get]
    calls:
      - {
          tool: stock_take,
          args: { sku_id: S-1002, warehouse_id: W-NJ, counted: 7 },
          status: pending_approval,
        }

- id: stock-take-where-zh
  kind: vague
  account: warehouse
  turns:
    - user: S-1003盘出来是150 改一下
  expect:
    first: [none, stock_get, stock_take]
    # It is kept in two warehouses, and the user named neither.
    read_only: true
