# Two replicas behind a proxy, sharing one store. docs/redis.md and docs/proxy.md explain the settings.
# It needs Docker Compose 2.23.1 or later, which can take a config's content from this file.
name: nimcat

x-replica: &replica
  build: .
  read_only: true
  cap_drop: [ALL]
  restart: unless-stopped
  depends_on: [store]
  environment:
    NIMCAT_STORE: redis://:${STORE_PASSWORD:?set STORE_PASSWORD to letters and digits}@store
    NIMCAT_LOG_FORMAT: json
    # Long enough for the proxy to see /readyz fail.
    NIMCAT_STOP_DELAY: 2s
    # The replicas publish no port, so only the proxy can reach them.
    NIMCAT_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    NIMCAT_RATE_LIMIT: 100/s

services:
  nimcat-1: *replica
  nimcat-2: *replica

  store:
    image: valkey/valkey:9-alpine
    command: valkey-server --requirepass ${STORE_PASSWORD} --appendonly yes --appendfsync always
    restart: unless-stopped
    volumes: [sessions:/data]

  proxy:
    image: caddy:2-alpine
    restart: unless-stopped
    ports: ["8080:8080"]
    depends_on: [nimcat-1, nimcat-2]
    configs:
      - source: proxy
        target: /etc/caddy/Caddyfile

configs:
  proxy:
    content: |
      {
        # Caddy logs each request that fails or that its client leaves. A path has a session's id, and a header its key.
        log {
          format filter {
            wrap json
            fields {
              request>uri delete
              request>headers delete
              resp_headers delete
            }
          }
        }
      }

      :8080 {
        respond /metrics* 404
        reverse_proxy nimcat-1:8080 nimcat-2:8080 {
          health_uri /readyz
          health_interval 1s
          lb_try_duration 2s
          transport http {
            keepalive 60s
          }
        }
      }

volumes:
  sessions:
