# For `promtool test rules`: each alert stays quiet in ordinary times, and fires in bad ones.
rule_files: [../../monitoring/alerts.yml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - { series: 'ops_mcp_commits_total{tool="order_refund",outcome="done"}', values: 0+5x60 }
      - { series: 'ops_mcp_commits_total{tool="order_refund",outcome="unknown"}', values: 0+0x20 2+2x39 }
      - { series: 'ops_mcp_calls_total{result="ok"}', values: 0+300x60 }
      - { series: 'ops_mcp_calls_total{result="forbidden"}', values: 0+40x20 1100+300x39 }
      - { series: 'ops_mcp_breaker_open{backend="order-svc",channel="mcp"}', values: 0+0x20 1+0x39 }
      - { series: 'ops_mcp_operations_longest_wait_seconds{status="unknown"}', values: 0+0x20 60+60x39 }
      - { series: 'ops_mcp_operations_longest_wait_seconds{status="pending_approval"}', values: 7200+60x60 }
      - { series: 'ops_mcp_contradictions_total{tool="order_refund"}', values: 0+0x20 1+0x39 }
      - { series: ops_mcp_store_up, values: 1+0x20 0+0x39 }
      - { series: ops_mcp_store_lost_data, values: 0+0x20 1+0x39 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 20m, exp_samples: [] }
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 45m
        exp_samples:
          - { labels: '{alertname="OpsMcpWritesFailing"}', value: 1 }
          - { labels: '{alertname="OpsMcpRefusalSurge"}', value: 1 }
          - { labels: '{alertname="OpsMcpBreakerOpen"}', value: 1 }
          - { labels: '{alertname="OpsMcpUnknownOutcomeAgeing"}', value: 1 }
          - { labels: '{alertname="OpsMcpResolutionContradicted"}', value: 1 }
          - { labels: '{alertname="OpsMcpStoreDown"}', value: 1 }
          - { labels: '{alertname="OpsMcpStoreLostData"}', value: 1 }
