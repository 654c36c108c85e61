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
          node-version: ${{ matrix.node }}
      - name: Install what the tests drive
        run: |
          npm run setup
          sudo "$(command -v node)" node_modules/tsx/dist/cli.mjs scripts/test-tools.ts
          # The real agents run in a user namespace, and so does the full disk.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
        if: ${{ !env.IS_NIGHTLY }}
      - run: npm run test:full && npm run test:long
        if: env.IS_NIGHTLY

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
    steps:
      - uses: actions/checkout@v5
      - run: docker compose up --build --detach --wait
      - name: A session outlasts the server, and the proxy answers
        run: |
          deploy/docker/roam new -d --name probe -- sleep 600
          deploy/docker/roam restart
          deploy/docker/roam show probe --json | jq --exit-status '.state == "running"'
          curl --fail --insecure --retry 10 --retry-all-errors https://localhost/api/v1/health
