# Three servers behind nginx, on one PostgreSQL, at http://localhost:8080. The database's password is letters and digits.
#   TROUPE_ADMIN_PASSWORD=… POSTGRES_PASSWORD=… docker compose -f deploy/compose.yaml up
name: troupe

x-server: &server
  build: { context: .., dockerfile: deploy/Dockerfile }
  environment:
    TROUPE_DATABASE: host=postgres user=troupe password=${POSTGRES_PASSWORD:?Choose one} tcp_user_timeout=5000
    TROUPE_ADMIN_PASSWORD: ${TROUPE_ADMIN_PASSWORD:-}
    TROUPE_PUBLIC_URL: ${TROUPE_PUBLIC_URL:-http://localhost:8080}
    TROUPE_TRUSTED_PROXY: 172.29.74.0/24
  depends_on:
    postgres: { condition: service_healthy }
  stop_grace_period: 45s
  restart: unless-stopped

services:
  troupe-1: { <<: *server, hostname: troupe-1 }
  troupe-2: { <<: *server, hostname: troupe-2 }
  troupe-3: { <<: *server, hostname: troupe-3 }

  postgres:
    image: postgres:18
    environment:
      # docs/server.md explains the settings of the log. They go into postgresql.conf, so ALTER SYSTEM can change them.
      POSTGRES_INITDB_ARGS: --wal-segsize=1 -c max_connections=150 -c wal_buffers=256kB -c min_wal_size=80MB -c max_wal_size=1GB
      POSTGRES_USER: troupe
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose one}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      test: pg_isready -h localhost -U troupe
      interval: 2s
      retries: 30
    restart: unless-stopped

  nginx:
    image: nginx:stable
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - ./nginx-main.conf:/etc/nginx/nginx.conf:ro
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
    depends_on:
      # nginx looks their addresses up only when it starts.
      troupe-1: { condition: service_started, restart: true }
      troupe-2: { condition: service_started, restart: true }
      troupe-3: { condition: service_started, restart: true }
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.74.0/24

volumes:
  postgres:
