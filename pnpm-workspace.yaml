packages:
  - apps/*
  - packages/*
  - test
  - tools

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
  - node-pty

# Both ends of a session must run the same emulator, with the same character widths.
catalog:
  "@xterm/addon-unicode11": 0.10.0-beta.332
  "@xterm/addon-web-links": 0.13.0-beta.331
  "@xterm/addon-webgl": 0.20.0-beta.331
  "@xterm/headless": 6.1.0-beta.338
  "@xterm/xterm": 6.1.0-beta.338
  # The two dashboards share hooks, which work only within one copy of each.
  "@tanstack/react-query": ^5.108.9
  "@types/react": ^19.2.0
  react: ^19.3.1
  nanostores: ^1.5.5
  "@nanostores/react": ^1.0.0
  p-limit: ^7.3.3
  shlex: ^3.0.0
  ws: ^8.23.4
  zod: ^4.6.7
