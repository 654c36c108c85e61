// Stands in for the Docker image. Its settings, user and copied files come from the Dockerfile. This machine's /usr
// stands for Debian's packages, the built roam for the installed package, and the scripted agent for the agent CLIs.

import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { KUBERNETES_PREFIX } from '../../../scripts/programs.ts';
import { CHECKOUT } from '../../support/roam.ts';

export const IMAGE_NAME = 'registry.test/roam';

const BASE_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';
const PACKAGE = '/opt/roam/lib/node_modules/roam';

export type Image = ReturnType<typeof buildImage>;

function readDockerfile() {
  const lastStage = readFileSync(join(CHECKOUT, 'Dockerfile'), 'utf8')
    .split(/^FROM .*/m)
    .at(-1);
  const all = (pattern: RegExp) => [...lastStage.matchAll(new RegExp(pattern, 'gm'))].map((match) => match[1]);
  const env = { PATH: BASE_PATH };
  for (const [name, value] of all(/^ENV (.*)/).flatMap((line) => line.split(' ').map((pair) => pair.split('='))))
    env[name] = value.replace(/\$\{(\w+)\}/g, (_, other) => env[other]);
  return {
    env,
    entrypoint: JSON.parse(all(/^ENTRYPOINT (.*)/)[0]),
    cmd: JSON.parse(all(/^CMD (.*)/)[0]),
    workdir: all(/^WORKDIR (.*)/)[0],
    userId: all(/^ARG USER_ID=(.*)/)[0],
    ownFolders: all(/install -d -o roam -g roam -m 700 (.*)/)[0].split(' '),
    copies: all(/^COPY (?!--from)(.*)/).map((line) => line.split(' ')),
  };
}

export function buildImage(folder: string) {
  const { userId, ownFolders, copies, ...settings } = readDockerfile();
  /** Each container gets a copy of `root`, which it may change, and shares the rest. */
  const [root, shared] = [join(folder, 'image'), join(folder, 'image-shared')];
  function place(path: string) {
    const absolute = join(/^\/(usr\/local|opt\/roam)\//.test(path) ? shared : root, path);
    mkdirSync(dirname(absolute), { recursive: true });
    return absolute;
  }
  const copy = (source: string, path: string) =>
    cpSync(source, place(path), { recursive: true, verbatimSymlinks: true });

  for (const name of ['bin', 'sbin', 'lib', 'lib64']) symlinkSync(`usr/${name}`, place(`/${name}`));
  for (const path of ['/etc/alternatives', '/etc/ld.so.cache', '/etc/profile'].filter(existsSync)) copy(path, path);
  writeFileSync(place('/etc/nsswitch.conf'), 'passwd: files\ngroup: files\nhosts: files\n');
  writeFileSync(
    place('/etc/passwd'),
    `root:x:0:0::/root:/bin/bash\nroam:x:${userId}:${userId}::/home/roam:/bin/bash\n`,
  );
  writeFileSync(place('/etc/group'), `root:x:0:\nroam:x:${userId}:\n`);
  execFileSync('install', ['-d', '-m', '1777', place('/tmp')]);
  execFileSync('install', ['-d', '-o', userId, '-g', userId, '-m', '700', ...[...ownFolders, '/home/roam'].map(place)]);
  copy('/etc/skel/.profile', '/home/roam/.profile');
  for (const [source, path] of copies) copy(join(CHECKOUT, source), path);

  copy(process.execPath, '/usr/local/bin/node');
  copy(join(KUBERNETES_PREFIX, 'bin/tini'), '/usr/local/bin/tini');
  for (const name of ['dist', 'package.json']) copy(join(CHECKOUT, name), `${PACKAGE}/${name}`);
  mkdirSync(place(`${PACKAGE}/node_modules`));
  chmodSync(place(`${PACKAGE}/dist/roam.js`), 0o755);
  symlinkSync(`${PACKAGE}/dist/roam.js`, place('/opt/roam/bin/roam'));
  copy(join(CHECKOUT, 'test/support/scripted-agent.ts'), '/opt/agents/scripted.mjs');

  const mounts = [
    { source: '/usr', path: '/usr' },
    ...['/usr/local', '/opt/roam'].map((path) => ({ source: join(shared, path), path })),
    { source: join(CHECKOUT, 'node_modules'), path: `${PACKAGE}/node_modules` },
  ].map((mount) => ({ ...mount, readOnly: true }));
  return { ...settings, env: { HOME: '/home/roam', ...settings.env }, root, mounts };
}
