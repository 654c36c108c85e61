// Installs the programs that the tests need and that are missing, as far as this user may.

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { FETCHED_PREFIX, findChromium, findProgram, KUBERNETES_PREFIX } from './programs.ts';

const withEngines = process.argv.includes('--engines');
const withKubernetes = process.argv.includes('--kubernetes');

/** Only `test:engines` needs these, and they are large. */
const ENGINE_PACKAGES = { 'firefox-esr': 'firefox-esr', WebKitWebDriver: 'webkit2gtk-driver', Xvfb: 'xvfb' };

/** Only `test:kubernetes` needs these, from conda-forge. */
const KUBERNETES_PACKAGES = [
  'kubernetes-server=1.34.3',
  'kubernetes-client=1.34.3',
  'etcd=3.4.16',
  'kubernetes-helm=4.2.0',
  'tini',
];

const DEBIAN_PACKAGES = {
  ...(withKubernetes && { bwrap: 'bubblewrap' }),
  ...(withEngines && ENGINE_PACKAGES),
  vim: 'vim',
  sshd: 'openssh-server',
  ssh: 'openssh-client',
  ps: 'procps',
  lsof: 'lsof',
  less: 'less',
  asciinema: 'asciinema',
  git: 'git',
  'git-lfs': 'git-lfs',
  gh: 'gh',
  ip: 'iproute2',
  unshare: 'util-linux',
  caddy: 'caddy',
  nginx: 'nginx-light',
  openssl: 'openssl',
  'systemd-analyze': 'systemd',
  python3: 'python3',
  zsh: 'zsh',
  fish: 'fish',
};

/** What macOS lacks, or has only in a BSD or an old version. */
const HOMEBREW_PACKAGES = [
  'asciinema',
  'bash',
  'caddy',
  'coreutils',
  'fish',
  'gh',
  'git-lfs',
  'gnu-sed',
  'nginx',
  'util-linux',
];

const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
const fetchFromCondaForge = (prefix: string, ...packages: string[]) =>
  run('micromamba', 'create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', ...packages);
const hasBrowser = () => findChromium() !== undefined || existsSync(chromium.executablePath());
const missing = () => Object.entries(DEBIAN_PACKAGES).filter(([program]) => !findProgram(program));

if (process.getuid?.() === 0 && findProgram('apt-get')) {
  // Ubuntu's "chromium" is only a pointer to a snap.
  const isDebian = existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release');
  const packages = [...missing().map(([, name]) => name), ...(isDebian && !hasBrowser() ? ['chromium'] : [])];
  if (packages.length > 0) {
    run('apt-get', 'update', '-qq');
    run('apt-get', 'install', '-y', '-qq', '--no-install-recommends', ...packages);
  }
}
if (!hasBrowser()) run('node_modules/.bin/playwright', 'install', 'chromium');

// Debian has no package of Firefox's driver.
if (withEngines && !findProgram('geckodriver')) {
  if (findProgram('micromamba')) fetchFromCondaForge(FETCHED_PREFIX, 'geckodriver');
  else console.warn('The tests in Firefox will be skipped. They need geckodriver, or micromamba to fetch it.');
}

if (withKubernetes && !existsSync(join(KUBERNETES_PREFIX, 'bin/kube-apiserver')) && findProgram('micromamba'))
  fetchFromCondaForge(KUBERNETES_PREFIX, ...KUBERNETES_PACKAGES);

if (process.platform === 'darwin') {
  const brew = findProgram('brew');
  const isInstalled = (name: string) => brew && spawnSync(brew, ['list', '--versions', name]).status === 0;
  const packages = HOMEBREW_PACKAGES.filter((name) => !isInstalled(name));
  if (packages.length > 0 && brew && process.env.CI) run(brew, 'install', ...packages);
  else if (packages.length > 0) console.warn(`Some tests need \`brew install ${packages.join(' ')}\`.`);
} else {
  for (const [program, name] of missing())
    console.warn(`Tests that need ${program} will be skipped. On Debian or Ubuntu it is in the package ${name}.`);
}
