// Installs and builds whatever is out of date. It is JavaScript because it runs before anything is installed.

import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(`roam: ${message}`);
  process.exit(1);
}

/** @param {string} path @returns {string[]} */
function filesIn(path) {
  return readdirSync(path, { withFileTypes: true })
    .filter(({ name }) => name !== 'node_modules' && !/\.(test\.ts|tsbuildinfo)$/.test(name))
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(path, entry.name)) : [join(path, entry.name)]))
    .sort();
}

/**
 * Runs a command unless the stamp says that it last succeeded with the same inputs.
 * @param {{ doing: string, stamp: string, inputs: string[], command: string[], remedy: string }} step
 */
function runStep({ doing, stamp, inputs, command: [program = '', ...args], remedy }) {
  // Native modules are built for one Node ABI.
  const hash = createHash('sha256').update(`${process.versions.modules} ${process.platform} ${process.arch} ${args}`);
  for (const path of inputs) hash.update(path).update(readFileSync(path));
  const fingerprint = hash.digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint) return;

  console.error(`roam: ${doing}`);
  // Standard output is left to whoever runs this, such as `npm pack --json`.
  if (spawnSync(program, args, { stdio: ['ignore', 2, 2], env }).status !== 0) fail(`${doing} failed. ${remedy}`);
  writeFileSync(stamp, fingerprint);
}

// During `npm install -g` or `npm pack`, npm's own flags would leak into the install below.
const LEAKING =
  /^npm_config_(global|prefix|global_prefix|local_prefix|location|install_links|dry_run|json|omit|include|force)$/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !LEAKING.test(name)));

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) fail(`Node 20.19 or later is needed, and this is ${process.version}.`);

const isPrepare = process.argv.includes('--prepare');
// pnpm runs `prepare` after each install, the one below included.
if (isPrepare && process.env.npm_config_user_agent?.startsWith('pnpm')) process.exit(0);

const sources = [
  'package.json',
  'pnpm-lock.yaml',
  'pnpm-workspace.yaml',
  'tsconfig.base.json',
  ...['apps', 'packages', 'scripts'].flatMap(filesIn),
];
const pnpm = ['npx', '--yes', `pnpm@${manifest.config.pnpm}`];

runStep({
  doing: 'installing packages',
  stamp: 'node_modules/.roam-installed',
  inputs: sources.filter((path) => /(^|\/)(package\.json|pnpm-[\w.]+)$/.test(path)),
  command: [
    ...pnpm,
    'install',
    '--frozen-lockfile',
    '--prod=false',
    '--config.confirm-modules-purge=false',
    '--config.update-notifier=false',
    '--reporter=append-only',
  ],
  remedy: 'Where SQLite has to be compiled, that needs python3, make and a C++ compiler.',
});
runStep({
  doing: 'building',
  stamp: 'dist/.roam-built',
  inputs: sources,
  command: ['node_modules/.bin/tsx', 'scripts/build.ts'],
  remedy: 'The cause is above.',
});
