# roam behind Caddy, which gets a certificate for ROAM_DOMAIN. See docs/deploy.md.
name: roam

services:
  roam:
    build:
      context: .
      args: [AGENTS, PACKAGES, USER_ID]
    hostname: roam
    restart: unless-stopped
    # Whatever is in .env reaches the agents, and so do these keys if your shell has them.
    env_file:
      - path: .env
        required: false
    environment:
      ROAM_PUBLIC_URL: https://${ROAM_DOMAIN:?set it in .env to the name that points at this server}
      ANTHROPIC_API_KEY:
      CLAUDE_CODE_OAUTH_TOKEN:
      COPILOT_GITHUB_TOKEN:
      GEMINI_API_KEY:
      GH_TOKEN:
      OPENAI_API_KEY:
      OPENCODE_API_KEY:
      OPENROUTER_API_KEY:
    volumes:
      - state:/state
      - home:/home/roam
      - repos:/repos
    stop_grace_period: 30s

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      ROAM_DOMAIN:
      ROAM_UPSTREAM: roam:7626
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./deploy/caddy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  state:
  home:
  repos:
  certificates:
