# Each alert has a runbook under its name in docs/monitoring.md, and a test in alerts.test.yml.
groups:
  - name: arbiter
    rules:
      - alert: ArbiterRoleMissing
        expr: >-
          absent(arbiter_role_info{role="game"})
          or absent(arbiter_role_info{role="matchmaker"})
          or absent(arbiter_role_info{role="timekeeper"})
          or absent(arbiter_role_info{role="scorekeeper"})
          or absent(arbiter_role_info{role="computer"})
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "No process runs the {{ $labels.role }} role."
          runbook: docs/monitoring.md#arbiterrolemissing

      - alert: ArbiterRedisDown
        expr: max(arbiter_redis_primaries{state="down"}) > 0
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: Games stand still, because a Redis primary cannot be reached.
          runbook: docs/monitoring.md#arbiterredisdown

      - alert: ArbiterRedisLostData
        expr: max(arbiter_redis_data_lost) > 0
        labels: {severity: critical}
        annotations:
          summary: Redis came back without its players and games.
          runbook: docs/monitoring.md#arbiterredislostdata

      - alert: ArbiterRequestsFailing
        expr: >-
          sum(rate(arbiter_refusals_total{code=~"unavailable|internal_error"}[2m]))
          > 0.01 * (sum(rate(arbiter_moves_total[2m])) + sum(rate(arbiter_http_requests_total{route!~"/healthz|/readyz"}[2m])))
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: Over 1% of what players send fails through no fault of theirs.
          runbook: docs/monitoring.md#arbiterrequestsfailing

      - alert: ArbiterMovesSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(arbiter_move_seconds_bucket[2m]))) > 0.25
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: One move in a hundred takes over 250 ms to store.
          runbook: docs/monitoring.md#arbitermovesslow

      - alert: ArbiterServiceOverloaded
        expr: >-
          histogram_quantile(0.9, sum by (le, instance, worker) (rate(arbiter_event_loop_lag_seconds_bucket[2m]))) > 0.1
        for: 3m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} takes up its work over 100 ms late."
          runbook: docs/monitoring.md#arbiterserviceoverloaded

      - alert: ArbiterFlagsLate
        expr: histogram_quantile(0.9, sum by (le) (rate(arbiter_flag_delay_seconds_bucket[2m]))) > 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: One flag in ten falls over a second late.
          runbook: docs/monitoring.md#arbiterflagslate

      - alert: ArbiterPlayersKeptWaiting
        expr: max by (kind) (arbiter_due_work_age_seconds{kind!~"webhook|erase|review|archive|event|forget|redact|screen_.*"}) > 10
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Players have waited over 10 s for {{ $labels.kind }} work."
          runbook: docs/monitoring.md#arbiterplayerskeptwaiting

      - alert: ArbiterOutagesRecurring
        expr: max(increase(arbiter_outages_total[15m])) > 3
        labels: {severity: warning}
        annotations:
          summary: Play keeps stopping for a few seconds.
          runbook: docs/monitoring.md#arbiteroutagesrecurring

      - alert: ArbiterArchiveBehind
        expr: max(arbiter_due_work_age_seconds{kind="archive"}) > 300
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: Finished games are piling up in Redis.
          runbook: docs/monitoring.md#arbiterarchivebehind

      - alert: ArbiterFeedBehind
        expr: max(arbiter_feed_backlog_age_seconds) > 300
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: Events for your app are piling up in Redis.
          runbook: docs/monitoring.md#arbiterfeedbehind

      - alert: ArbiterDatabaseDown
        expr: min(arbiter_database_up) == 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: Archived games cannot be read.
          runbook: docs/monitoring.md#arbiterdatabasedown

      - alert: ArbiterWebhooksFailing
        expr: >-
          sum(rate(arbiter_webhooks_total{result!="delivered"}[10m]))
          > sum(rate(arbiter_webhooks_total{result="delivered"}[10m]))
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Most webhooks fail, so your app does not hear of games and turns.
          runbook: docs/monitoring.md#arbiterwebhooksfailing
