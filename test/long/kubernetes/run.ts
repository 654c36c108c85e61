// Runs the chart's test in namespaces of its own, where it can reach no real cluster and leave nothing behind.

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { KUBERNETES_PREFIX } from '../../../scripts/programs.ts';

function skip(reason: string) {
  console.error(`The test of the Helm chart did not run. ${reason}`);
  process.exit(process.env.CI ? 1 : 0);
}

if (process.platform !== 'linux' || process.getuid() !== 0)
  skip('It needs Linux, and root, because it runs each pod as the user that the chart names.');
execFileSync('node_modules/.bin/tsx', ['scripts/test-tools.ts', '--kubernetes'], { stdio: 'inherit' });
if (!existsSync(join(KUBERNETES_PREFIX, 'bin/kube-apiserver'))) skip('It needs micromamba, to fetch Kubernetes.');

// The PID namespace's first process is a shell, which reaps orphans.
const namespaces = ['--net', '--pid', '--fork', '--kill-child', '--mount-proc'];
const suite = ['node_modules/.bin/playwright', 'test', '--config', 'test/long/kubernetes', ...process.argv.slice(2)];
const HOME = mkdtempSync('/tmp/roam-kubernetes-');
const PATH = [join(KUBERNETES_PREFIX, 'bin'), dirname(process.execPath), '/usr/bin:/bin:/usr/sbin:/sbin'].join(':');
// Ctrl+C ends the tests, and this script stays to delete their files.
process.on('SIGINT', () => {});
const { status } = spawnSync('unshare', [...namespaces, 'sh', '-c', '"$@"; exit', 'sh', ...suite], {
  env: { HOME, PATH, CI: process.env.CI, NO_COLOR: process.env.NO_COLOR },
  stdio: 'inherit',
});
rmSync(HOME, { recursive: true, force: true });
process.exit(status ?? 1);
