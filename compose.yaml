# POSTGRES_PASSWORD=... docker compose up --detach
name: qwixx

services:
  referee:
    build: .
    environment:
      DATABASE_URL: postgresql://qwixx@database/qwixx
      # Apart from the URL, so that no character in it needs escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a password for the database.}
      QWIXX_METRICS_TOKEN: ${QWIXX_METRICS_TOKEN:-}
      QWIXX_PUBLIC_URL: ${QWIXX_PUBLIC_URL:-http://127.0.0.1:8000}
      # A proxy on the host arrives from the gateway of Docker's network, not from 127.0.0.1.
      QWIXX_TRUSTED_PROXIES: ${QWIXX_TRUSTED_PROXIES:-}
    ports:
      # Only this machine, where a proxy adds TLS: keys must not cross the internet in the clear.
      - "127.0.0.1:8000:8000"
    depends_on:
      database:
        condition: service_healthy
    read_only: true
    tmpfs:
      - /tmp
    stop_grace_period: 30s
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: qwixx
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a password for the database.}
    volumes:
      - results:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on a socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "qwixx"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  results:
