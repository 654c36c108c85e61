// Installs the pinned agent CLIs, and runs their suite where they can reach nothing but loopback.

import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import manifest from '../package.json' with { type: 'json' };

if (process.platform !== 'linux') {
  console.error("The real agents run only in Linux's network namespaces. `npm test` covers the same logic anywhere.");
  process.exit(1);
}

const install = ['install', '--frozen-lockfile', '--ignore-workspace', '--ignore-scripts', '--reporter=append-only'];
execFileSync('npx', ['--yes', `pnpm@${manifest.config.pnpm}`, ...install], {
  cwd: 'test/long/real-agents/clis',
  stdio: 'inherit',
});

// The PID namespace ends whatever an agent leaves behind. Its first process is a shell, which reaps orphans.
const namespaces = ['--net', '--pid', '--fork', '--kill-child', '--mount-proc'];
if (process.getuid?.() !== 0) namespaces.push('--map-root-user');
const suite = ['node_modules/.bin/playwright', 'test', '--config', 'test/long/real-agents', ...process.argv.slice(2)];
const HOME = mkdtempSync(join(tmpdir(), 'roam-agents-'));
const { status } = spawnSync(
  'unshare',
  [...namespaces, 'sh', '-c', 'ip link set lo up && "$@"; exit', 'sh', ...suite],
  {
    env: { HOME, PATH: `${dirname(process.execPath)}:/usr/bin:/bin:/usr/sbin:/sbin`, CI: process.env.CI },
    stdio: 'inherit',
  },
);
rmSync(HOME, { recursive: true, force: true });
process.exit(status ?? 1);
