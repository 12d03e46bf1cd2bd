# The game behind Caddy. It reads DOMAIN from the file .env in this folder.
name: formulade

services:
  game:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    # Its port is not published, so only Caddy can reach it, from one of these private networks.
    command: >-
      serve --no-browser --host 0.0.0.0 --port 8420
      --proxy 10.0.0.0/8 --proxy 172.16.0.0/12 --proxy 192.168.0.0/16
    environment:
      FORMULADE_PUBLIC_URL: https://${DOMAIN:?Put DOMAIN=race.example.org in deploy/.env}
      FORMULADE_MEMBERS_ONLY: "1"
    volumes:
      - races:/var/lib/formulade
      - cache:/var/cache/formulade
      - backups:/var/backups/formulade
    init: true
    restart: unless-stopped
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 16384

  caddy:
    image: docker.io/library/caddy:2
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAM: game:8420
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  races:
  cache:
  backups:
  certificates:
