services:
  app:
    build: .
    restart: unless-stopped
    ports: ['127.0.0.1:3000:3000']
    environment:
      AUTH_URL: ${AUTH_URL:-http://127.0.0.1:3000}
      DATABASE_URL: postgresql://postgres@database/postgres
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
      OIDC_ISSUER:
      OIDC_CLIENT_ID:
      OIDC_CLIENT_SECRET:
      OIDC_NAME:
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/api/ready').then((reply) => process.exit(reply.ok ? 0 : 1))"]
    stop_grace_period: 20s
    depends_on:
      database: { condition: service_healthy }
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ['database:/var/lib/postgresql/data']
    healthcheck:
      test: pg_isready -U postgres -h 127.0.0.1
      interval: 2s
      retries: 30
volumes:
  database:
