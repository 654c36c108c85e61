import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '../../support/fixtures.ts';
import { cpuTicks, isAlive, parentOf } from '../../support/processes.ts';
import { expectCounting, waitFor } from '../../support/roam.ts';

test('new describes the session, and ls, show and rename find it by id, prefix or name', async ({ roam }) => {
  const flags = ['--group', 'backend', '--size', '91x23', '--cwd', 'project'];
  roam.write('project/file', '');
  const session = await roam.start('api', 'echo "$$ $(stty size) $(pwd)"; exec cat', { flags });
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

  const unnamed = [await roam.json(['new', '-d', 'cat']), await roam.json(['new', '-d', 'cat'])];
  expect(unnamed.map(({ name }) => name)).toEqual(['cat', 'cat-2']);
  expect(await roam.json(['ls', 'g:backend'])).toEqual([session]);
  expect(await roam.json(['ls', 's:failed'])).toEqual([]);
  expect(await roam.ok(['ls'])).toMatch(new RegExp(`^${session.id} +api +running`, 'm'));
  expect(await roam.show(session.id.slice(0, 6))).toEqual(session);
  expect(await roam.ok(['open', 'api'])).toBe(`${session.url}\n`);

  const name = `日本語 a/b?c#d%e ${'x'.repeat(180)}`;
  await roam.ok(['rename', 'api', name]);
  expect(await roam.show(name)).toEqual({ ...session, name });
});

test('with no command, new runs the login shell', async ({ roam }) => {
  roam.write('.bash_profile', 'echo from the profile');
  const session = await roam.json(['new', '-d']);
  expect(session.command).toEqual(['/bin/bash', '-l']);
  await roam.shows(session.id, 'from the profile');
});

test('no output is lost at exit, under load', async ({ roam }) => {
  const device = await roam.device();
  await roam.start('load', 'while :; do :; done');
  for (let round = 0; round < 4; round++) {
    const burst = async () => {
      const { id } = await (
        await device.request('POST', '/sessions', { command: ['sh', '-c', 'seq 20000; echo END; exit 3'] })
      ).json();
      const { session } = await (await device.attach(id)).frame('exit');
      expect(session).toMatchObject({ state: 'failed', exitCode: 3, pid: null });
      const text = await (await device.request('GET', `/sessions/${id}/logs`)).text();
      expect(expectCounting(text, '')).toBe(20000);
      expect(text.endsWith('20000\nEND\n')).toBe(true);
    };
    await Promise.all(Array.from({ length: 6 }, burst));
  }
});

test('the state says how the program ended', async ({ roam }) => {
  await roam.start('good', 'true');
  await roam.start('signalled', 'kill -9 $$');
  expect(await roam.ended('good')).toMatchObject({ state: 'completed', exitCode: 0 });
  expect(await roam.ended('signalled')).toMatchObject({ state: 'failed', exitCode: 137 });
});

test('a large input arrives whole, and the holder rests while the program is not reading', async ({ roam }) => {
  const input = randomBytes(300_000);
  const { pid } = await roam.start('sum', `stty raw -echo; echo waiting; ${waitFor('go')}; head -c 300000 | cksum`);
  await roam.shows('sum', 'waiting');
  await roam.ok(['keys', 'sum', '--stdin'], { input });

  if (process.platform === 'linux') {
    // A holder that spun would use about as much CPU as this busy loop does in the same time.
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

test('Backspace erases a whole é', async ({ roam }) => {
  await roam.start('cat', 'head -n 1 > typed');
  await roam.ok(['keys', 'cat', 'aé', 'BSpace', 'b', 'Enter']);
  await roam.ended('cat');
  expect(readFileSync(join(roam.folder, 'typed'), 'latin1')).toBe('ab\n');
});

test('stop ends the whole tree, however its members tried to get away', async ({ roam }) => {
  const detach = `node -e "const c = child_process.spawn('sleep', ['999'], { detached: true, stdio: 'ignore' }); c.unref(); console.log(c.pid)"`;
  const script = `
    nohup sleep 999 >/dev/null & echo $! >> pids
    (trap '' HUP TERM; exec env -i sleep 999) & echo $! >> pids
    ${detach} >> pids
    sleep 999 & echo $! >> pids; kill -STOP $!
    echo started; wait`;
  const { pid } = await roam.start('tree', script);
  const bystander = await roam.start('bystander', ['cat']);
  await roam.shows('tree', 'started');
  const pids = [pid, ...readFileSync(join(roam.folder, 'pids'), 'utf8').trim().split('\n')];
  expect(pids.filter(isAlive)).toHaveLength(5);

  expect(await roam.json(['kill', 'tree'])).toMatchObject({ state: 'stopped', process: 'exited' });
  expect(pids.filter(isAlive)).toEqual([]);
  expect(await roam.logs('tree')).toContain('started');
  expect(await roam.show('bystander')).toEqual(bystander);
});

test('stop gives a program time to save its work', async ({ roam }) => {
  await roam.start(
    'tidy',
    `trap '' HUP; trap 'sleep 0.3; echo saved; exit 0' TERM; echo working; while :; do sleep 0.1; done`,
  );
  await roam.shows('tidy', 'working');
  expect(await roam.json(['stop', 'tidy'])).toMatchObject({ state: 'stopped', exitCode: 0 });
  expect(await roam.logs('tidy')).toContain('saved');
});

test('stopping a session spares the sessions and servers that were started from it', async ({ roam, other }) => {
  const { shellCommand } = roam;
  await roam.start(
    'parent',
    `${shellCommand} new -d --name child -- cat; ROAM_HOME=${other.home} ${shellCommand} up; cat`,
  );
  await roam.shows('parent', 'roam is running');
  const [child, server] = [await roam.show('child'), await other.json(['status'])];
  await roam.ok(['stop', 'parent']);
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

test('rm refuses a living session unless forced, and leaves nothing of it', async ({ roam }) => {
  const { id, pid } = await roam.start('doomed', ['cat']);
  expect(await roam.refused(['rm', 'doomed'])).toContain('--force');
  expect(isAlive(pid)).toBe(true);
  await roam.ok(['rm', 'doomed', '--force']);
  expect(isAlive(pid)).toBe(false);
  expect(await roam.json(['ls'])).toEqual([]);
  expect(existsSync(join(roam.home, 'sessions', id))).toBe(false);
});

test('logs joins wrapped lines, keeps what was cleared, and counts lines from the end', async ({ roam }) => {
  const long = 'x'.repeat(250);
  await roam.start('log', `seq 300000; echo ${long}; printf '\\033[H\\033[2J\\033[3J\\033[31mred\\033[0m  \\n'`);
  await roam.ended('log');
  expect(expectCounting(await roam.logs('log'), '')).toBe(300000);
  expect(await roam.ok(['logs', 'log', '--lines', '3'])).toBe(`300000\n${long}\nred\n`);
  expect((await roam.ok(['logs', 'log', '--lines', '200002'])).split('\n')[0]).toBe('100001');
  expect(await roam.ok(['logs', 'log', '--lines', '1', '--ansi'])).toBe('\x1b[0;31mred\x1b[0m\n');
  expect(await roam.ok(['screen', 'log'])).toBe('red\n');
  expect(await roam.ok(['screen', 'log', '--ansi'])).toBe('\x1b[0;31mred\x1b[0m\n');
});

test('logs -f gives each line once, as it is printed, until the program ends', async ({ roam }) => {
  await roam.start('tail', `seq 3; ${waitFor('one')}; seq 4 5; ${waitFor('two')}; seq 6 200000; printf last`);
  const follower = roam.follow(['logs', 'tail', '-f', '--all']);

  await expect.poll(() => follower.stdout).toBe('1\n2\n3\n');
  roam.write('one', '');
  await expect.poll(() => follower.stdout).toBe('1\n2\n3\n4\n5\n');
  roam.write('two', '');
  expect(await follower.exit).toBe(0);
  expect(expectCounting(follower.stdout, '')).toBe(200000);
  expect(follower.stdout.endsWith('200000\nlast\n')).toBe(true);
});

test('past the history limit the oldest output goes, and logs says so', async ({ roam }) => {
  roam.write('state/config.toml', 'history_limit_mb = 1');
  await roam.start('flood', 'seq 700000');
  await roam.ended('flood');
  const [note, first, ...rest] = (await roam.logs('flood')).trimEnd().split('\n');
  expect(note).toMatch(/^\[roam: the first \d+ bytes of output were dropped at history_limit_mb\]$/);
  expect(Number(first) + rest.length).toBe(700000);
  expect(rest.length * '700000\r\n'.length).toBeGreaterThan(2 ** 20);
});

for (const command of [
  ['respawn', 'left'],
  ['rm', 'left'],
  ['down', '--stop-sessions'],
]) {
  test(`${command[0]} ends what an ended program left running`, async ({ roam }) => {
    await roam.start('left', `trap '' HUP; [ -e pid ] || { sleep 999 & echo $! > pid; }`);
    await roam.ended('left');
    const pid = Number(readFileSync(join(roam.folder, 'pid')));
    expect(isAlive(pid)).toBe(true);
    await roam.ok(command);
    expect(isAlive(pid)).toBe(false);
  });
}
