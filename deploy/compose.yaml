# The same three services as under systemd, with the same two files of settings. See docs/hosting.md.
name: scorekeeper

x-scorekeeper: &scorekeeper
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  volumes:
    - groups:/var/lib/scorekeeper

services:
  app:
    <<: *scorekeeper
    env_file: ${SCOREKEEPER_SETTINGS:-/etc/scorekeeper}/host.env
    environment:
      SCOREKEEPER_PROXY: &network 172.30.87.0/24
    ulimits:
      nofile: 65536
    stop_grace_period: 20s
    # So that it stops first, and the last round of copies has every tap.
    depends_on: [replica]

  replica:
    <<: *scorekeeper
    command: scorekeeper replica copy
    env_file: ${SCOREKEEPER_SETTINGS:-/etc/scorekeeper}/replica.env
    stop_grace_period: 3m
    cpu_shares: 100

  caddy:
    image: caddy:2.11
    restart: unless-stopped
    env_file: ${SCOREKEEPER_SETTINGS:-/etc/scorekeeper}/host.env
    environment:
      SCOREKEEPER_APP: app:8765
      GOGC: "25"
    ports: ["80:80", "443:443"]
    ulimits:
      nofile: 65536
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - ./servers.caddy:/etc/caddy/servers.caddy:ro
      - certificates:/data

networks:
  default:
    ipam:
      config:
        - subnet: *network

volumes:
  groups:
  certificates:
