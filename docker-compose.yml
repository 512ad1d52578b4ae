# The larger set-up. docs/deploying.md says how to start it.

x-haazir: &haazir
  build: { context: ., dockerfile: deploy/Dockerfile, target: haazir }
  restart: unless-stopped
  init: true
  read_only: true

x-frontend: &frontend
  <<: *haazir
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:4000/healthz').then((r) => process.exit(+!r.ok))"]
    interval: 10s

x-gateway: &gateway
  <<: *haazir
  environment:
    DATABASE_URL: postgres://haazir:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/haazir
    PUBLIC_URL: ${PUBLIC_URL:?Set PUBLIC_URL in .env}
    COLLEGE_FOUNDING: closed
    TRUSTED_PROXIES: uniquelocal
    SMTP_URL: ${SMTP_URL:-}
    MAIL_FROM: ${MAIL_FROM:-}
    METRICS_HOST: 0.0.0.0
    METRICS_PORT: '9464'
  depends_on:
    postgres: { condition: service_healthy }
  stop_grace_period: 25s
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:4000/readyz').then((r) => process.exit(+!r.ok))"]
    interval: 10s
    start_period: 60s

services:
  postgres:
    image: postgres:17
    user: postgres
    restart: unless-stopped
    environment:
      POSTGRES_USER: haazir
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, haazir]
      interval: 5s

  gateway-1: *gateway
  gateway-2: *gateway

  shell:
    <<: *frontend
    command: [haazir, frontend, shell]
    environment:
      PUBLIC_URL: ${PUBLIC_URL:?Set PUBLIC_URL in .env}
      FRONTENDS_FILE: /etc/haazir/frontends.json
      CONTACT_EMAIL: ${CONTACT_EMAIL:-}
      CONTACT_PHONE: ${CONTACT_PHONE:-}
      CONTACT_ADDRESS: ${CONTACT_ADDRESS:-}
    volumes: ['./deploy/frontends:/etc/haazir:ro']
  mf-professor:
    <<: *frontend
    command: [haazir, frontend, mf-professor]
  mf-student:
    <<: *frontend
    command: [haazir, frontend, mf-student]
  mf-admin:
    <<: *frontend
    command: [haazir, frontend, mf-admin]

  proxy:
    build: { context: ., dockerfile: deploy/Dockerfile, target: proxy }
    restart: unless-stopped
    environment:
      PUBLIC_URL: ${PUBLIC_URL:?Set PUBLIC_URL in .env}
    ports: ['80:80', '443:443']
    volumes: [certificates:/data]
    depends_on: [gateway-1, gateway-2, shell, mf-professor, mf-student, mf-admin]
    healthcheck:
      test: [CMD, wget, -q, --spider, 'http://127.0.0.1/healthz']
      interval: 10s

volumes:
  database:
  certificates:
