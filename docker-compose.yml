# The example company as it would be deployed; see docs/deployment.md.
#   docker compose up --build       everything, at http://127.0.0.1:3000
#   docker compose up -d postgres   only PostgreSQL, for DATABASE_URL=postgres://ops@127.0.0.1:5432/ops npm start
#   docker compose up -d redis      only Redis, for REDIS_URL=redis://127.0.0.1:6379 npm start
# Nothing here asks for a password, so every port is published on loopback only.
name: ops-mcp

x-on-shared-loopback: &on-shared-loopback
  network_mode: service:loopback
  restart: unless-stopped

x-part: &part
  <<: *on-shared-loopback
  build: .
  healthcheck:
    test:
      - CMD
      - node
      - -e
      - "fetch('http://127.0.0.1:' + process.env.PORT + '/healthz').then(({ ok }) => process.exit(Number(!ok)))"
    interval: 5s
    start_period: 60s

x-addresses: &addresses
  PUBLIC_URL: http://127.0.0.1:3000
  IDP_URL: http://127.0.0.1:3001
  SHOP_URL: http://127.0.0.1:3002

x-replica: &replica
  <<: *part
  command: [bff]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  # Time to drain, and then to finish the writes that are under way.
  stop_grace_period: 30s

x-replica-settings: &replica-settings
  <<: *addresses
  DATABASE_URL: postgres://ops@postgres:5432/ops
  # Beside PostgreSQL, Redis only lets the replicas share their rate limits.
  REDIS_URL: redis://redis:6379
  # Longer than the proxy takes to notice.
  DRAIN_SECONDS: 3

services:
  # Holds the network that all but PostgreSQL and Redis share. So plain HTTP stays on loopback,
  # and the provider has the same URL for a browser as for the replicas.
  loopback:
    image: busybox:1.37
    command: [sleep, infinity]
    init: true
    ports:
      - '127.0.0.1:3000:3000'
      - '127.0.0.1:3001:3001'
      - '127.0.0.1:9090:9090'
    restart: unless-stopped

  proxy:
    <<: *on-shared-loopback
    image: haproxy:3.0-alpine
    volumes:
      - ./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro

  bff-1:
    <<: *replica
    environment: { <<: *replica-settings, PORT: 3011 }

  bff-2:
    <<: *replica
    environment: { <<: *replica-settings, PORT: 3012 }

  idp:
    <<: *part
    command: [idp]
    # A published port arrives on the container's outer interface.
    environment: { <<: *addresses, PORT: 3001, HOST: 0.0.0.0 }

  shop:
    <<: *part
    command: [shop]
    environment: { <<: *addresses, PORT: 3002 }

  prometheus:
    <<: *on-shared-loopback
    image: prom/prometheus:v3.5.0
    command: [--config.file=/etc/ops-mcp/deploy/prometheus.yml, --storage.tsdb.path=/prometheus]
    volumes:
      - ./deploy:/etc/ops-mcp/deploy:ro
      - ./monitoring:/etc/ops-mcp/monitoring:ro

  postgres:
    image: postgres:17-alpine
    environment: { POSTGRES_USER: ops, POSTGRES_HOST_AUTH_METHOD: trust }
    ports:
      - '127.0.0.1:5432:5432'
    volumes:
      - postgres-data:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, as the server that runs during the first set-up listens only on its socket.
      test: ['CMD', 'pg_isready', '--host', '127.0.0.1', '--username', 'ops']
      interval: 2s
      start_period: 30s
    restart: unless-stopped

  redis:
    image: redis:7.4-alpine
    # Where Redis is the store, nothing acknowledged may be lost or evicted.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    ports:
      - '127.0.0.1:6379:6379'
    volumes:
      - redis-data:/data
    healthcheck:
      test: ['CMD', 'redis-cli', 'ping']
      interval: 2s
    restart: unless-stopped

volumes:
  postgres-data:
  redis-data:
