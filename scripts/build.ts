import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { gzipAsync } from '@gfx/zopfli';
import { build } from 'esbuild';
import { BUILD_ID_FILE, computeBuildId } from '../packages/home/src/build-id.ts';
import { BUNDLES } from './bundles.ts';

rmSync('dist', { recursive: true, force: true });
await Promise.all(BUNDLES.map((bundle) => build(bundle)));
// This makes Node run `roam.js` as CommonJS.
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
cpSync('apps/server/src/platform/database/migrations', 'dist/migrations', { recursive: true });
execFileSync('node_modules/.bin/vite', ['build', '--logLevel', 'warn'], {
  cwd: 'apps/web',
  env: { ...process.env, NODE_ENV: 'production' },
  stdio: 'inherit',
});

// The server sends these compressed copies in place of the original files.
for (const name of readdirSync('dist/web/assets').filter((file) => /\.(js|css)$/.test(file))) {
  const path = `dist/web/assets/${name}`;
  const file = readFileSync(path);
  // The first screen's script has a size budget. Zopfli's gzip is 3% smaller than zlib's, but too slow for the other files.
  const isFirstScreen = /^index-.*\.js$/.test(name);
  writeFileSync(
    `${path}.gz`,
    isFirstScreen ? await gzipAsync(file, { numiterations: 1 }) : gzipSync(file, { level: 9 }),
  );
  writeFileSync(`${path}.br`, brotliCompressSync(file, { params: { [constants.BROTLI_PARAM_QUALITY]: 10 } }));
}

writeFileSync(`dist/${BUILD_ID_FILE}`, computeBuildId('dist'));
