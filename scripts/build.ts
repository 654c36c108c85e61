import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { BUNDLES } from './bundles.ts';

rmSync('dist', { recursive: true, force: true });
await Promise.all(BUNDLES.map((bundle) => build(bundle)));
execFileSync('node_modules/.bin/vite', ['build', '--logLevel', 'warn'], {
  cwd: 'apps/web',
  env: { ...process.env, NODE_ENV: 'production' },
  stdio: 'inherit',
});
