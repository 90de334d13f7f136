groups:
  - name: ops-mcp
    rules:
      - alert: OpsMcpWritesFailing
        expr: |
          sum by (tool) (increase(ops_mcp_commits_total{outcome=~"failed|unknown"}[10m])) >= 3
          and
          sum by (tool) (increase(ops_mcp_commits_total{outcome=~"failed|unknown"}[10m]))
            / sum by (tool) (increase(ops_mcp_commits_total[10m])) > 0.1
        labels: { severity: page }
        annotations:
          summary: More than a tenth of the writes by {{ $labels.tool }} failed or ended unknown.

      - alert: OpsMcpRefusalSurge
        expr: |
          sum(rate(ops_mcp_calls_total{result=~"forbidden|rejected|invalid_argument|rate_limited"}[5m])) > 0.5
          and
          sum(rate(ops_mcp_calls_total{result=~"forbidden|rejected|invalid_argument|rate_limited"}[5m]))
            / sum(rate(ops_mcp_calls_total[5m])) > 0.25
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: More than a quarter of all calls are being refused.

      - alert: OpsMcpBreakerOpen
        expr: max by (backend) (max_over_time(ops_mcp_breaker_open[1m])) == 1
        for: 2m
        labels: { severity: page }
        annotations:
          summary: Calls to {{ $labels.backend }} are being refused because it kept failing.

      - alert: OpsMcpUnknownOutcomeAgeing
        expr: max(ops_mcp_operations_longest_wait_seconds{status="unknown"}) > 900
        labels: { severity: page }
        annotations:
          summary: A write has had an unknown outcome for 15 minutes, and its subject is locked.

      - alert: OpsMcpResolutionContradicted
        expr: sum by (tool) (increase(ops_mcp_contradictions_total[1h])) > 0
        labels: { severity: page }
        annotations:
          summary: A write by {{ $labels.tool }} was resolved as failed, but took effect. Check that nobody has repeated it.

      - alert: OpsMcpStoreDown
        expr: min(ops_mcp_store_up) == 0
        for: 1m
        labels: { severity: page }
        annotations:
          summary: The store cannot be read or written, so writes and unmasking are refused.

      - alert: OpsMcpStoreLostData
        expr: max(ops_mcp_store_lost_data) == 1
        labels: { severity: page }
        annotations:
          summary: The store has gone back or been emptied. Writes are off until a platform role enables them.
