// These install the last commit, not the working tree.

import { execFile } from 'node:child_process';
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, needs, test } from '../../support/fixtures.ts';
import { setUpSsh } from '../../support/machines.ts';
import { openSession, pageShows, typeLine } from '../../support/page.ts';
import { CHECKOUT, COUNTER, expectCounting } from '../../support/roam.ts';

/** npm needs this machine's registry settings, but not what `npm run` added for the checkout. */
const npmEnvironment = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)|^ROAM_/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(':')
    .filter((folder) => !folder.includes('node_modules'))
    .join(':'),
};

const run = (cwd, program, ...args) =>
  promisify(execFile)(program, args, { cwd, env: npmEnvironment, maxBuffer: 2 ** 28 });

async function clone(roam) {
  await run(roam.folder, 'git', 'clone', '--quiet', CHECKOUT, 'clone');
  return join(roam.folder, 'clone');
}

async function installGlobally(roam, ...source) {
  const prefix = join(roam.folder, 'prefix');
  await run(
    roam.folder,
    'npm',
    'install',
    '--global',
    '--prefix',
    prefix,
    '--allow-scripts=better-sqlite3,node-pty',
    ...source,
  );
  roam.program = [join(prefix, 'bin/roam')];
}

async function expectWorking(roam, page) {
  await openSession(page, roam, await roam.shell('work'));
  await typeLine(page, 'echo $((6 * 7))');
  await pageShows(page, '\n42\n');
  expect(await roam.logs('work')).toContain('\n42\n');
}

test('a fresh clone starts, starts again with no work, and packs two builds, of which the second takes over from the first', async ({
  roam,
  page,
}) => {
  const folder = await clone(roam);
  roam.program = [process.execPath, join(folder, 'dist/roam.js')];
  for (const isFirst of [true, false]) {
    const env = { ...npmEnvironment, ROAM_HOME: roam.home, ROAM_PORT: '0' };
    const terminal = roam.terminal(['npm', 'start'], { cwd: folder, env });
    await expect.poll(() => terminal.hasExited || terminal.received.includes('/pair#'), { timeout: 0 }).toBe(true);
    expect(terminal.received).toContain('/pair#');
    expect(/roam: (installing|building)/.test(terminal.received)).toBe(isFirst);
    terminal.type('\x03');
    await terminal.exited;
  }

  const pack = async () =>
    `./${JSON.parse((await run(folder, 'npm', 'pack', '--json', '--pack-destination', roam.folder)).stdout)[0].filename}`;
  const first = await pack();
  await run(folder, 'npm', 'pkg', 'set', 'version=99.0.0');
  const second = await pack();
  rmSync(folder, { recursive: true });
  await installGlobally(roam, first);
  await expectWorking(roam, page);

  const [{ pid }, session] = [await roam.json(['status']), await roam.show('work')];
  await roam.start('count', COUNTER);
  await installGlobally(roam, second);
  await expect
    .poll(() => roam.run(['status']), { timeout: 120_000 })
    .toMatchObject({ stdout: expect.stringContaining('99.0.0') });
  expect((await roam.json(['status'])).pid).not.toBe(pid);
  await roam.ok(['keys', 'work', 'echo "still $$"', 'Enter']);
  await pageShows(page, `still ${session.pid}`);
  expect(expectCounting(await roam.logs('count'), 'count ')).toBeGreaterThan(1);
});

test('installed from a git URL, roam runs with its web app', async ({ roam, page }) => {
  await installGlobally(roam, '--install-links', `git+file://${await clone(roam)}`);
  rmSync(join(roam.folder, 'clone'), { recursive: true });
  await expectWorking(roam, page);
});

test('`machine add` offers to install roam over SSH, and the machine then runs sessions', async ({ roam, other }) => {
  needs('sshd', 'ssh');
  await setUpSsh(roam, other, 'bare', { hasRoam: false });
  const settings = Object.entries(npmEnvironment).filter(([name]) =>
    /^(npm_config_\w+|https?_proxy|no_proxy|NODE_EXTRA_CA_CERTS)$/i.test(name),
  );
  const userConfig = (await run(roam.folder, 'npm', 'config', 'get', 'userconfig')).stdout.trim();
  const exports = [['npm_config_userconfig', userConfig], ...settings].map(
    ([name, value]) => `export ${name}='${value}'\n`,
  );
  appendFileSync(join(other.folder, '.bash_profile'), exports.join(''));

  const terminal = roam.inTerminal(['machine', 'add', 'bare', 'ssh://bare']);
  await terminal.shows('Install this version there');
  terminal.type('y\r');
  await terminal.exited;
  expect(terminal.received).toContain('Added "bare"');
  other.program = [join(other.folder, '.local/bin/roam')];
  expect(await other.ok(['--version'])).toBe(await roam.ok(['--version']));
  await roam.ok([
    'new',
    '-d',
    '--on',
    'bare',
    '--name',
    'work',
    '--cwd',
    '~',
    '--',
    'sh',
    '-c',
    'echo $((6 * 7)); cat',
  ]);
  await roam.shows('work', '42');
  await roam.down();
});
