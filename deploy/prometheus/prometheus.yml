global:
  scrape_interval: 10s
  evaluation_interval: 10s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: arbiter # the alerts and dashboards select by this name
    static_configs:
      - targets: ["game-1:8081", "game-2:8081", "matchmaker:8081", "keepers:8081", "computer:8081"]
