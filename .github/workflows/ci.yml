name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  IS_NIGHTLY: ${{ (github.event_name == 'schedule' || github.event_name == 'workflow_dispatch') && 'yes' || '' }}

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24, 26]
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # test/compat builds the last release from the history.
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Keep a Node for pi, which does not run on Node 20
        run: echo "ROAM_TEST_NODE=$(command -v node)" >> "$GITHUB_ENV"
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - name: Install what the tests drive
        run: |
          npm run setup
          sudo "$(command -v node)" node_modules/tsx/dist/cli.mjs scripts/test-tools.ts
          # The real agents run in a user namespace, and so does the full disk.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
        if: ${{ !env.IS_NIGHTLY }}
      # This is `test:full`, without what the jobs `agents`, `engines` and `kubernetes` run.
      - run: npx vitest run && npx playwright test && npm run test:agents -- --grep @smoke && npm run test:install
        if: env.IS_NIGHTLY
      - run: npm run test:long
        if: env.IS_NIGHTLY

  # If only `latest` fails, a new release of that CLI has changed something that roam relies on.
  agents:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        cli: [claude, codex, copilot, gemini, opencode, pi]
        versions: [pinned, latest]
    env:
      AGENT_VERSIONS: ${{ matrix.versions }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Install what the tests drive
        run: |
          npm run setup
          sudo "$(command -v node)" node_modules/tsx/dist/cli.mjs scripts/test-tools.ts
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      # A release that breaks start-up would make every test wait for its timeout.
      - run: npm run test:agents -- --grep '\b${{ matrix.cli }}\b' --max-failures 10

  engines:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      # The runner's image has Firefox and geckodriver.
      - run: sudo apt-get update && sudo apt-get install --yes webkit2gtk-driver xvfb
      - run: npm run test:engines

  kubernetes:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
      - run: npm run setup
      - run: sudo env "PATH=$PATH" CI=true npm run test:kubernetes

  # This test needs root, so the job `linux` skips it.
  machines:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm run setup
      - run: sudo env "PATH=$PATH" CI=true FAULTS=${{ env.IS_NIGHTLY && 1000 || 18 }} npm run test:machines

  macos:
    runs-on: macos-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # test/compat builds the last release from the history.
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm run check
      # This first installs what the tests drive, with Homebrew.
      - run: npm test
      - run: npx playwright test --grep '@nightly|compat/|long/' && npm run test:install
        if: env.IS_NIGHTLY

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      ROAM_DOMAIN: localhost
      COMPOSE_FILE: docker-compose.yml:deploy/docker/codex.yml
    steps:
      - uses: actions/checkout@v5
      - run: docker compose up --build --detach --wait
      - name: A session outlasts the server, and the proxy answers
        run: |
          deploy/docker/roam new -d --name probe -- sleep 600
          deploy/docker/roam restart
          deploy/docker/roam show probe --json | jq --exit-status '.state == "running"'
          curl --fail --insecure --retry 10 --retry-all-errors https://localhost/api/v1/health
      - name: Each agent starts, and so does Codex's sandbox
        run: |
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          for cli in claude codex copilot gemini opencode pi; do docker compose exec -T roam "$cli" --version; done
          docker compose exec -T roam codex sandbox -P :read-only -- true
