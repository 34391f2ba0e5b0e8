# promtool test rules deploy/prometheus/alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 30s

tests:
  - name: a role is missed once its last process has gone
    interval: 1m
    input_series:
      - {series: 'arbiter_role_info{role="game", instance="a"}', values: 1x20}
      - {series: 'arbiter_role_info{role="timekeeper", instance="a"}', values: 1x20}
      - {series: 'arbiter_role_info{role="scorekeeper", instance="a"}', values: 1x20}
      - {series: 'arbiter_role_info{role="computer", instance="a"}', values: 1x20}
      - {series: 'arbiter_role_info{role="matchmaker", instance="a"}', values: 1x2 stale}
      - {series: 'arbiter_role_info{role="matchmaker", instance="b"}', values: 1x9 stale}
    alert_rule_test:
      - {alertname: ArbiterRoleMissing, eval_time: 9m, exp_alerts: []}
      - alertname: ArbiterRoleMissing
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical, role: matchmaker}
            exp_annotations:
              summary: No process runs the matchmaker role.
              runbook: docs/monitoring.md#arbiterrolemissing

  - name: a loss of data fires at once, until it is dealt with
    interval: 1m
    input_series:
      - {series: 'arbiter_redis_data_lost{instance="a"}', values: 0 1 1 0}
    alert_rule_test:
      - alertname: ArbiterRedisLostData
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Redis came back without its players and games.
              runbook: docs/monitoring.md#arbiterredislostdata
      - {alertname: ArbiterRedisLostData, eval_time: 3m, exp_alerts: []}

  - name: a failover is quiet, and a lasting loss is not
    interval: 1m
    input_series:
      - {series: 'arbiter_redis_primaries{state="down", instance="a"}', values: 0 1 0 0 1x5}
      - {series: 'arbiter_redis_primaries{state="alone", instance="a"}', values: 1 0 1 1 0x5}
    alert_rule_test:
      - {alertname: ArbiterRedisDown, eval_time: 1m, exp_alerts: []}
      - alertname: ArbiterRedisDown
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Games stand still, because a Redis primary cannot be reached.
              runbook: docs/monitoring.md#arbiterredisdown

  - name: players' own mistakes and a rare failure are quiet
    interval: 1m
    input_series:
      - {series: 'arbiter_moves_total', values: 0+1000x20}
      - {series: 'arbiter_http_requests_total{route="/v1/seek", status="200"}', values: 0+100x20}
      - {series: 'arbiter_refusals_total{code="illegal_move"}', values: 0+500x20}
      - {series: 'arbiter_refusals_total{code="unavailable"}', values: 0+1x9 100+100x10}
    alert_rule_test:
      - {alertname: ArbiterRequestsFailing, eval_time: 9m, exp_alerts: []}
      - alertname: ArbiterRequestsFailing
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Over 1% of what players send fails through no fault of theirs.
              runbook: docs/monitoring.md#arbiterrequestsfailing

  - name: slow moves
    interval: 1m
    input_series:
      - {series: 'arbiter_move_seconds_bucket{le="0.25"}', values: 0+100x9 995+95x10}
      - {series: 'arbiter_move_seconds_bucket{le="0.5"}', values: 0+100x20}
      - {series: 'arbiter_move_seconds_bucket{le="+Inf"}', values: 0+100x20}
    alert_rule_test:
      - {alertname: ArbiterMovesSlow, eval_time: 9m, exp_alerts: []}
      - alertname: ArbiterMovesSlow
        eval_time: 18m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: One move in a hundred takes over 250 ms to store.
              runbook: docs/monitoring.md#arbitermovesslow

  - name: an idle service does not hide an overloaded one
    interval: 1m
    input_series:
      - {series: 'arbiter_event_loop_lag_seconds_bucket{le="0.1", instance="a"}', values: 0+600x9 5900+500x10}
      - {series: 'arbiter_event_loop_lag_seconds_bucket{le="0.25", instance="a"}', values: 0+600x20}
      - {series: 'arbiter_event_loop_lag_seconds_bucket{le="+Inf", instance="a"}', values: 0+600x20}
      - {series: 'arbiter_event_loop_lag_seconds_bucket{le="0.1", instance="b"}', values: 0+600x20}
      - {series: 'arbiter_event_loop_lag_seconds_bucket{le="0.25", instance="b"}', values: 0+600x20}
      - {series: 'arbiter_event_loop_lag_seconds_bucket{le="+Inf", instance="b"}', values: 0+600x20}
    alert_rule_test:
      - {alertname: ArbiterServiceOverloaded, eval_time: 9m, exp_alerts: []}
      - alertname: ArbiterServiceOverloaded
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: a takes up its work over 100 ms late.
              runbook: docs/monitoring.md#arbiterserviceoverloaded

  - name: late flags
    interval: 1m
    input_series:
      - {series: 'arbiter_flag_delay_seconds_bucket{le="1.0"}', values: 0+10x9 95+5x10}
      - {series: 'arbiter_flag_delay_seconds_bucket{le="2.5"}', values: 0+10x20}
      - {series: 'arbiter_flag_delay_seconds_bucket{le="+Inf"}', values: 0+10x20}
    alert_rule_test:
      - {alertname: ArbiterFlagsLate, eval_time: 9m, exp_alerts: []}
      - alertname: ArbiterFlagsLate
        eval_time: 18m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: One flag in ten falls over a second late.
              runbook: docs/monitoring.md#arbiterflagslate

  - name: two timekeepers' reports are not added up, and webhooks keep no player waiting
    interval: 1m
    input_series:
      - {series: 'arbiter_due_work_age_seconds{kind="engine", instance="a"}', values: 8x9 30x10}
      - {series: 'arbiter_due_work_age_seconds{kind="engine", instance="b"}', values: 8x9 30x10}
      - {series: 'arbiter_due_work_age_seconds{kind="webhook", instance="a"}', values: 60x20}
    alert_rule_test:
      - {alertname: ArbiterPlayersKeptWaiting, eval_time: 9m, exp_alerts: []}
      - alertname: ArbiterPlayersKeptWaiting
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical, kind: engine}
            exp_annotations:
              summary: Players have waited over 10 s for engine work.
              runbook: docs/monitoring.md#arbiterplayerskeptwaiting

  - name: one outage is one, however many processes saw it
    interval: 1m
    input_series:
      - {series: 'arbiter_outages_total{instance="a"}', values: 0x4 1x4 2+1x10}
      - {series: 'arbiter_outages_total{instance="b"}', values: 0x4 1x4 2+1x10}
      - {series: 'arbiter_outages_total{instance="c"}', values: 0x4 1x4 2+1x10}
      - {series: 'arbiter_outages_total{instance="d"}', values: 0x4 1x4 2+1x10}
    alert_rule_test:
      - {alertname: ArbiterOutagesRecurring, eval_time: 9m, exp_alerts: []}
      - alertname: ArbiterOutagesRecurring
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Play keeps stopping for a few seconds.
              runbook: docs/monitoring.md#arbiteroutagesrecurring

  - name: a few failed webhooks are quiet
    interval: 1m
    input_series:
      - {series: 'arbiter_webhooks_total{result="delivered"}', values: 0+10x19 190x30}
      - {series: 'arbiter_webhooks_total{result="failed"}', values: 0+1x19 30+10x30}
    alert_rule_test:
      - {alertname: ArbiterWebhooksFailing, eval_time: 19m, exp_alerts: []}
      - alertname: ArbiterWebhooksFailing
        eval_time: 45m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Most webhooks fail, so your app does not hear of games and turns.
              runbook: docs/monitoring.md#arbiterwebhooksfailing

  - name: a restart of the database is quiet, and a lasting loss holds up no player
    interval: 1m
    input_series:
      - {series: 'arbiter_database_up{instance="a"}', values: 1 0 1 1 0x10}
      - {series: 'arbiter_due_work_age_seconds{kind="archive"}', values: 0 40 0 0 30+60x10}
      - {series: arbiter_feed_backlog_age_seconds, values: 0 40 0 0 30+60x10}
    alert_rule_test:
      - {alertname: ArbiterDatabaseDown, eval_time: 1m, exp_alerts: []}
      - {alertname: ArbiterArchiveBehind, eval_time: 7m, exp_alerts: []}
      - {alertname: ArbiterPlayersKeptWaiting, eval_time: 12m, exp_alerts: []}
      - alertname: ArbiterDatabaseDown
        eval_time: 7m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Archived games cannot be read.
              runbook: docs/monitoring.md#arbiterdatabasedown
      - {alertname: ArbiterFeedBehind, eval_time: 7m, exp_alerts: []}
      - alertname: ArbiterFeedBehind
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Events for your app are piling up in Redis.
              runbook: docs/monitoring.md#arbiterfeedbehind
      - alertname: ArbiterArchiveBehind
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Finished games are piling up in Redis.
              runbook: docs/monitoring.md#arbiterarchivebehind
