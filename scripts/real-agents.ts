// Installs the agent CLIs, and runs their suite where they can reach nothing but loopback.
// The versions are pinned. With AGENT_VERSIONS=latest, the newest version of each is installed instead.

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import { findProgram } from './programs.ts';

if (process.platform !== 'linux') {
  console.error("The real agents run only in Linux's network namespaces. `npm test` covers the same logic anywhere.");
  process.exit(1);
}

const PINNED = resolve('test/long/real-agents/clis');

/** Returns the folder that the CLIs are installed in. */
function installClis(): string {
  const isLatest = process.env.AGENT_VERSIONS === 'latest';
  const cwd = isLatest ? join(PINNED, '.latest') : PINNED;
  if (isLatest) {
    const { dependencies } = JSON.parse(readFileSync(join(PINNED, 'package.json'), 'utf8'));
    rmSync(cwd, { recursive: true, force: true });
    mkdirSync(cwd);
    const latest = Object.fromEntries(Object.keys(dependencies).map((name) => [name, 'latest']));
    writeFileSync(join(cwd, 'package.json'), JSON.stringify({ private: true, dependencies: latest }));
  }
  const flags = [isLatest ? '--no-lockfile' : '--frozen-lockfile', '--ignore-workspace', '--ignore-scripts'];
  execFileSync('npx', ['--yes', `pnpm@${manifest.config.pnpm}`, 'install', ...flags, '--reporter=append-only'], {
    cwd,
    stdio: 'inherit',
  });
  return cwd;
}

/** pi needs Node 22.19 or later, though roam itself runs on Node 20. */
function findRecentNode(): string {
  if (process.env.ROAM_TEST_NODE) return process.env.ROAM_TEST_NODE;
  if (Number.parseInt(process.versions.node, 10) > 22 || /^22\.(19|[2-9]\d)/.test(process.versions.node))
    return process.execPath;
  const prefix = join(PINNED, '.node');
  const node = join(prefix, 'bin/node');
  if (existsSync(node)) return node;
  if (!findProgram('micromamba')) {
    console.error(
      'pi needs Node 22.19 or later. Set ROAM_TEST_NODE to such a node, or install micromamba to have one fetched.',
    );
    process.exit(1);
  }
  execFileSync(
    'micromamba',
    ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', 'nodejs=24'],
    { stdio: 'inherit' },
  );
  return node;
}

const tools = { ROAM_TEST_CLIS: installClis(), ROAM_TEST_NODE: findRecentNode() };

// The PID namespace ends whatever an agent leaves behind. Its first process is a shell, which reaps orphans.
const namespaces = ['--net', '--pid', '--fork', '--kill-child', '--mount-proc'];
if (process.getuid?.() !== 0) namespaces.push('--map-root-user');
const suite = ['node_modules/.bin/playwright', 'test', '--config', 'test/long/real-agents', ...process.argv.slice(2)];
const { CI, MESSAGES } = process.env;
const HOME = mkdtempSync(join(tmpdir(), 'roam-agents-'));
const { status } = spawnSync(
  'unshare',
  [...namespaces, 'sh', '-c', 'ip link set lo up && "$@"; exit', 'sh', ...suite],
  {
    env: { HOME, PATH: `${dirname(process.execPath)}:/usr/bin:/bin:/usr/sbin:/sbin`, CI, MESSAGES, ...tools },
    stdio: 'inherit',
  },
);
rmSync(HOME, { recursive: true, force: true });
process.exit(status ?? 1);
