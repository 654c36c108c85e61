ARG NODE_IMAGE=node:26-trixie-slim

FROM ${NODE_IMAGE} AS build
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates g++ make python3
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp \
 && npm install --global --prefix /opt/roam --allow-scripts=better-sqlite3,node-pty /tmp/roam-*.tgz \
 && /opt/roam/bin/roam serve --check

FROM ${NODE_IMAGE}
# Further Debian packages that your projects need.
ARG PACKAGES=""
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      ca-certificates curl gh git less openssh-client procps ripgrep tini ${PACKAGES} \
 && rm -rf /var/lib/apt/lists/*

# The image's own user gives way, so that yours can have its number.
ARG USER_ID=1000
RUN userdel --remove node \
 && useradd --create-home --uid "${USER_ID}" --shell /bin/bash roam \
 && install -d -o roam -g roam -m 700 /state /repos /run/roam /opt/agents

ENV ROAM_HOME=/state ROAM_HOST=0.0.0.0 SHELL=/bin/bash LANG=C.UTF-8 NPM_CONFIG_PREFIX=/opt/agents
ENV PATH=/home/roam/.local/bin:/opt/agents/bin:/opt/roam/bin:${PATH}

# The agents are the user's own, so that they can update themselves. pi needs a NODE_IMAGE with Node 22.19 or later.
# Claude Code and OpenCode put their binaries in place with an install script.
USER roam
ARG AGENTS="@anthropic-ai/claude-code @openai/codex @google/gemini-cli @opencode/cli @earendil-works/pi-coding-agent @github/copilot"
RUN npm config set --global allow-scripts @anthropic-ai/claude-code,@opencode/cli \
 && if [ -n "${AGENTS}" ]; then npm install --global --cache /tmp/npm ${AGENTS} && rm -rf /tmp/npm; fi

COPY deploy/docker/profile.sh /etc/profile.d/roam.sh
COPY deploy/docker/entrypoint /usr/local/bin/entrypoint
COPY --from=build /opt/roam /opt/roam
WORKDIR /repos
EXPOSE 7626
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD ["roam", "status"]
ENTRYPOINT ["tini", "--", "entrypoint"]
CMD ["roam", "serve", "--service"]
