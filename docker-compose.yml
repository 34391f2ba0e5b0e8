# docker compose up: play on port 8080, and see the dashboards at http://127.0.0.1:3000.
# Options go in a file named .env beside this one. See docs/deployment.md.
name: arbiter

x-service: &service
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # rotates, which the default does not

x-open-files: &open-files
  nofile: 131072

x-arbiter: &arbiter
  <<: *service
  build: {context: ., dockerfile: deploy/Dockerfile} # which has the health check
  init: true
  env_file:
    - {path: .env, required: false}
  environment:
    ARBITER_REDIS_URL: "" # so that one in .env is not used
    ARBITER_REDIS_URL_FILE: /secrets/redis-url
    ARBITER_DATABASE_URL: ${ARBITER_DATABASE_URL:-postgresql://arbiter@postgres/arbiter}
    PGPASSFILE: /secrets/pgpass
    # Only the proxy is published, and it replaces any X-Forwarded-For that a client sends.
    ARBITER_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  ulimits: *open-files
  volumes: ["secrets:/secrets:ro"]
  networks: [services, storage]
  depends_on: # not on PostgreSQL: play needs none
    redis: {condition: service_healthy}
    password: {condition: service_completed_successfully}

services:
  redis:
    <<: *service
    image: redis:7.2-alpine
    user: redis
    command:
      - redis-server
      - /secrets/redis.conf # This file holds the password. Redis does not start without it.
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --save
      - ""
      - --maxmemory-policy
      - noeviction
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:-} # A change of it also makes Compose restart Redis.
    volumes: ["redis:/data", "secrets:/secrets:ro"]
    networks: [storage]
    depends_on:
      password: {condition: service_completed_successfully}
    healthcheck:
      test: [CMD-SHELL, "REDISCLI_AUTH=$$(cat /secrets/redis-password) redis-cli ping 2>/dev/null | grep -q PONG"]
      interval: 2s
      start_period: 5m # a large file takes a while to load

  # Makes each password that is missing. Only one user may read a file: PostgreSQL's (70), Redis's (999) or Arbiter's.
  password:
    <<: *service
    image: &postgres postgres:17-alpine
    restart: "no"
    cap_add: [CHOWN]
    network_mode: none
    working_dir: /secrets
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
      REDIS_PASSWORD: ${REDIS_PASSWORD:-}
    entrypoint:
      - sh
      - -ec
      - |
        umask 077
        random() { od -An -N24 -tx1 /dev/urandom | tr -d ' \n'; }
        write() { rm -f new; printf '%s\n' "$$3" > new; chown "$$2" new; mv -f new "$$1"; }
        # Arbiter's file comes last, so that a run which was cut short is done again.
        if [ ! -e pgpass ]; then
          password=$${POSTGRES_PASSWORD:-$$(random)}
          write password 70 "$$password"
          write pgpass 10001 "*:*:*:arbiter:$$password"
        fi
        if [ ! -e redis-url ] || [ -n "$$REDIS_PASSWORD" ]; then
          password=$${REDIS_PASSWORD:-$$(random)}
          write redis-password 999 "$$password"
          write redis.conf 999 "requirepass \"$$password\""
          # With the user's name, the URL also opens a Redis that has yet to restart and get its password.
          write redis-url 10001 "redis://default:$$password@redis:6379"
        fi
    volumes: ["secrets:/secrets"]

  postgres:
    <<: *service
    image: *postgres
    user: postgres
    environment:
      POSTGRES_USER: arbiter
      POSTGRES_PASSWORD_FILE: /secrets/password
    shm_size: 256m
    volumes:
      - postgres:/var/lib/postgresql/data
      - postgres-socket:/run/postgresql # Under Podman, only root could write to a tmpfs here.
      - secrets:/secrets:ro
    networks: [storage]
    depends_on:
      password: {condition: service_completed_successfully}
    healthcheck:
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, arbiter]
      interval: 2s
      start_period: 5m

  game-1:
    <<: *arbiter
    command: [serve, --role, game]

  game-2:
    <<: *arbiter
    command: [serve, --role, game]

  matchmaker:
    <<: *arbiter
    command: [serve, --role, matchmaker]

  keepers:
    <<: *arbiter
    command: [serve, --role, timekeeper, --role, scorekeeper]

  computer:
    <<: *arbiter
    command: [serve, --role, computer]

  proxy:
    <<: *service
    image: haproxy:3.0-alpine
    command: [haproxy, -f, /etc/arbiter/haproxy.cfg]
    environment:
      PROXY_TLS_DIR: ${PROXY_TLS_DIR:-}
      PROXY_BEHIND: ${PROXY_BEHIND:-}
    volumes:
      - ./deploy/haproxy:/etc/arbiter:ro
      - ${PROXY_TLS_DIR:-./deploy/haproxy}:/etc/arbiter-tls:ro # not read unless the variable is set
    ports: ["${PROXY_PORT:-8080}:8080"]
    ulimits: *open-files
    networks: [edge, services]
    depends_on:
      game-1: {condition: service_healthy}
      game-2: {condition: service_healthy}
    healthcheck:
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:8081/healthz"]
      interval: 5s

  prometheus:
    <<: *service
    image: prom/prometheus:v3.5.0
    volumes: ["./deploy/prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    networks: [services, monitoring]
    healthcheck:
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:9090/-/ready"]
      interval: 10s
      start_period: 1m

  grafana:
    <<: *service
    image: grafana/grafana:12.1.0
    environment:
      # There is no account, so no password. Whoever is on this host may look, and change nothing.
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/play.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true"
    volumes:
      - ./deploy/grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./deploy/grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./deploy/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    networks: [monitoring]
    depends_on: [prometheus]
    healthcheck:
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:3000/api/health"]
      interval: 10s
      start_period: 1m

networks:
  edge:
    enable_ipv6: true # Without it, Docker relays IPv6 clients, and they all seem to have one address.
  services:
  monitoring:
  storage:
    internal: true

volumes:
  redis:
  postgres:
  postgres-socket:
  secrets:
  prometheus:
  grafana:
