import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from '../../support/fixtures.ts';
import { cpuTicks, isAlive, parentOf } from '../../support/processes.ts';
import { waitFor } from '../../support/roam.ts';
import { test } from '../../support/scripted.ts';

test('new starts a session with the given name, group, size and folder', async ({ roam }) => {
  const flags = ['--group', 'backend', '--size', '91x23', '--cwd', 'project'];
  roam.write('project/file', '');
  const line = 'echo "$$ $(stty size) $(pwd)"; exec cat';
  const session = await roam.json(['new', '-d', '--name', 'api', ...flags, '--', 'sh', '-c', line]);
  expect(session).toMatchObject({
    name: 'api',
    url: `${(await roam.json(['status'])).url}/s/${session.id}`,
    cwd: join(roam.folder, 'project'),
    group: 'backend',
    state: 'running',
    process: 'alive',
    exitCode: null,
    cols: 91,
    rows: 23,
    clients: 0,
  });
  await roam.shows('api', `${session.pid} 23 91 ${session.cwd}`);
});

test('new names a session after its program, and numbers a second one', { tag: '@nightly' }, async ({ roam }) => {
  const unnamed = [await roam.json(['new', '-d', 'cat']), await roam.json(['new', '-d', 'cat'])];
  expect(unnamed.map(({ name }) => name)).toEqual(['cat', 'cat-2']);
});

test('ls lists sessions, and filters them by group and state', async ({ roam }) => {
  const session = await roam.start('api', ['cat'], { group: 'backend' });
  await roam.start('other', ['cat']);
  expect(await roam.json(['ls', 'g:backend'])).toEqual([session]);
  expect(await roam.json(['ls', 's:failed'])).toEqual([]);
  expect(await roam.ok(['ls'])).toMatch(new RegExp(`^${session.id} +api +running`, 'm'));
});

test('show, open and rename find a session by a prefix of its id or by any name', { tag: '@nightly' }, async ({
  roam,
}) => {
  const session = await roam.start('api', ['cat']);
  expect(await roam.json(['show', session.id.slice(0, 6)])).toEqual(session);
  expect(await roam.ok(['open', 'api'])).toBe(`${session.url}\n`);

  const name = `日本語 a/b?c#d%e ${'x'.repeat(180)}`;
  await roam.ok(['rename', 'api', name]);
  expect(await roam.json(['show', name])).toEqual({ ...session, name });
});

test('with no command, new runs the login shell', { tag: '@nightly' }, async ({ roam }) => {
  roam.write('.bash_profile', 'echo from the profile');
  const session = await roam.json(['new', '-d']);
  expect(session.command).toEqual(['/bin/bash', '-l']);
  await roam.shows(session.id, 'from the profile');
});

test('keys --stdin delivers a large input whole, and the holder does not spin while the program is not reading', {
  tag: '@nightly',
}, async ({ roam }) => {
  const input = randomBytes(300_000);
  const { pid } = await roam.start('sum', `stty raw -echo; echo waiting; ${waitFor('go')}; head -c 300000 | cksum`);
  await roam.shows('sum', 'waiting');
  await roam.ok(['keys', 'sum', '--stdin'], { input });

  if (process.platform === 'linux') {
    // A holder that was spinning would use about as much CPU as this busy loop does in the same time.
    const before = cpuTicks(parentOf(pid));
    const busy = await roam.start('busy', 'while :; do :; done');
    await expect.poll(() => cpuTicks(busy.pid)).toBeGreaterThan(100);
    expect(cpuTicks(parentOf(pid)) - before).toBeLessThan(cpuTicks(busy.pid) / 4);
  }

  roam.write('go', '');
  const { stdout } = await promisify(execFile)('cksum', [roam.write('input', input)]);
  await roam.shows('sum', `${stdout.split(' ')[0]} 300000`);
});

test('keys types names and text, with arrows in the form that the program asked for', async ({ roam }) => {
  await roam.start(
    'keys',
    `stty raw -echo; echo ready; head -c 15 | od -An -c; printf '\\033[?1happ'; head -c 3 | od -An -c; cat`,
  );
  await roam.shows('keys', 'ready');
  await roam.ok(['keys', 'keys', 'a b', 'Enter', 'C-c', 'M-x', 'Up', 'Tab', 'F5x', 'Escape']);
  await roam.shows('keys', /a +b +\\r 003 033 +x 033 +\[ +A +\\t +F +5 +x 033\s+app/);
  await roam.ok(['keys', 'keys', 'Up']);
  await roam.shows('keys', /033 +O +A/);
});

test('stopping a session spares the sessions and servers that were started from it', { tag: '@nightly' }, async ({
  roam,
  other,
}) => {
  const { shellCommand } = roam;
  await roam.start(
    'parent',
    `${shellCommand} new -d --name child -- cat; ROAM_HOME=${other.home} ${shellCommand} up; cat`,
  );
  await roam.shows('parent', 'roam is running');
  const [child, server] = [await roam.show('child'), await other.json(['status'])];
  await roam.ok(['kill', 'parent']);
  expect(await roam.show('child')).toEqual(child);
  expect(await other.json(['status'])).toEqual(server);
});

test('respawn keeps the id, the history and the environment', async ({ roam }) => {
  const first = await roam.start('job', 'echo "run with $FLAVOUR"; read line; exit 4', { env: { FLAVOUR: 'mint' } });
  expect(await roam.refused(['respawn', 'job'])).toContain('still running');
  await roam.ok(['keys', 'job', 'one', 'Enter']);
  await roam.ended('job');
  expect(await roam.refused(['keys', 'job', 'x'])).toContain('roam respawn');

  await roam.ok(['restart']);
  const second = await roam.json(['respawn', 'job']);
  expect(second).toMatchObject({ id: first.id, state: 'running', exitCode: null, run: 2 });
  await roam.shows('job', /^run with mint\n$/);
  expect(await roam.logs('job')).toBe('run with mint\none\nrun with mint\n');
});

test('rm refuses a running session unless forced, and leaves nothing of it', async ({ roam }) => {
  const { id, pid } = await roam.start('doomed', ['cat']);
  expect(await roam.refused(['rm', 'doomed'])).toContain('--force');
  expect(isAlive(pid)).toBe(true);
  await roam.ok(['rm', 'doomed', '--force']);
  expect(isAlive(pid)).toBe(false);
  expect(await roam.json(['ls'])).toEqual([]);
  expect(existsSync(join(roam.home, 'sessions', id))).toBe(false);
});

for (const command of [
  ['respawn', 'left'],
  ['rm', 'left'],
  ['down', '--stop-sessions'],
]) {
  test(`${command[0]} ends what an ended program left running`, { tag: '@nightly' }, async ({ roam }) => {
    await roam.start('left', `trap '' HUP; [ -e pid ] || { sleep 999 & echo $! > pid; }`);
    await roam.ended('left');
    const pid = Number(readFileSync(join(roam.folder, 'pid')));
    expect(isAlive(pid)).toBe(true);
    await roam.ok(command);
    expect(isAlive(pid)).toBe(false);
  });
}

test('respawn --all restarts agents and what was cut off, and repeats no other command', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  await roam.start('deploy', 'echo ran >> log');
  await roam.start('failed', 'exit 3');
  for (const name of ['stopped', 'cut-off']) await roam.start(name, ['sleep', '600']);
  await (await scripted.ready({ name: 'agent' })).stop();
  await roam.session('stopped').stop();
  await roam.killHolder('cut-off');
  for (const name of ['deploy', 'failed', 'cut-off']) await roam.ended(name);

  expect((await roam.json(['respawn', '--all'])).map(({ name }) => name)).toEqual(['cut-off', 'agent']);
  expect(readFileSync(join(roam.folder, 'log'), 'utf8')).toBe('ran\n');
});
