# Lets Codex's own sandbox start, which Docker's default profiles forbid. See "Codex in a container" in docs/deploy.md.
# To use this file, add this line to .env:  COMPOSE_FILE=docker-compose.yml:deploy/docker/codex.yml
services:
  roam:
    security_opt:
      - seccomp=./deploy/docker/codex-seccomp.json
      - apparmor=unconfined
      - no-new-privileges:true
