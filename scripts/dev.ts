// Runs roam from source, in a home of its own. The page reloads as it is edited, and the server restarts.

import { execFile, spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { context } from 'esbuild';
import { BUNDLES } from './bundles.ts';

const { ROAM_DEV_PORT = '7627' } = process.env;
const env = { ...process.env, ROAM_HOME: resolve('.dev'), ROAM_PORT: '0' };
const roam = async (...args: string[]) =>
  (await promisify(execFile)(process.execPath, ['dist/roam.js', ...args], { env })).stdout;

const { port } = JSON.parse(await roam('restart', '--json', '--public-url', `http://127.0.0.1:${ROAM_DEV_PORT}`));

let restarts = Promise.resolve();
for (const bundle of BUNDLES) {
  let builds = 0;
  const restart = () =>
    roam('restart').then(
      () => console.log('The server restarted.'),
      (error) => console.error(error.stderr),
    );
  const watcher = await context({
    ...bundle,
    plugins: [
      ...(bundle.plugins ?? []),
      {
        name: 'restart',
        setup: (build) =>
          build.onEnd(({ errors }) => {
            if (builds++ > 0 && errors.length === 0) restarts = restarts.then(restart);
          }),
      },
    ],
  });
  await watcher.watch();
}

console.log(`Pair a browser: ${JSON.parse(await roam('pair', '--json')).url}`);
console.log(`Use the CLI:    ROAM_HOME=${env.ROAM_HOME} node dist/roam.js`);

const vite = spawn('node_modules/.bin/vite', ['--port', ROAM_DEV_PORT, '--strictPort', '--clearScreen', 'false'], {
  cwd: 'apps/web',
  env: { ...process.env, ROAM_DEV_SERVER: `http://127.0.0.1:${port}` },
  stdio: 'inherit',
});
for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => vite.kill());
vite.on('exit', (code) => {
  if (code === 1) console.error(`If port ${ROAM_DEV_PORT} is taken, set ROAM_DEV_PORT to another.`);
  roam('down').finally(() => process.exit(code === 1 ? 1 : 0));
});
