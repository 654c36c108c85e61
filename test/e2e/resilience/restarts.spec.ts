// Commands that start, stop or restart the server, and commands that run meanwhile.

import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, test } from '../../support/fixtures.ts';
import { commandLines, isAlive, processesIn } from '../../support/processes.ts';
import { COUNTER, expectCounting, STUBBORN, waitFor } from '../../support/roam.ts';

test('down and restart leave sessions running, and down --stop-sessions stops them', async ({ roam }) => {
  const session = await roam.start('counter', COUNTER);
  const before = await roam.status();
  const after = await roam.json(['restart']);
  expect(after.pid).not.toBe(before.pid);
  expect(after.url).toBe(before.url);

  await roam.ok(['down']);
  expect(await roam.refused(['status'])).toContain('roam up');
  expect(await roam.ok(['down'])).toContain('not running');
  expect(await roam.show('counter')).toEqual(session);

  await roam.ok(['down', '--stop-sessions']);
  expect(isAlive(session.pid)).toBe(false);
  expect(await roam.show('counter')).toMatchObject({ state: 'stopped' });
  expect(expectCounting(await roam.logs('counter'), 'count ')).toBeGreaterThan(0);
});

test('the connection that roam down waits on closes only after the database has', { tag: '@nightly' }, async ({
  roam,
}) => {
  await roam.up();
  const isOpen = () => existsSync(join(roam.home, 'roam.db-wal'));
  const watcher = connect(join(roam.home, 'server.sock')).resume();
  const wasOpenAtItsEnd = once(watcher, 'close').then(isOpen);
  await once(watcher, 'connect');
  expect(isOpen()).toBe(true);
  await roam.ok(['down']);
  expect(await wasOpenAtItsEnd).toBe(false);
});

test('commands that race to start the server yield one', { tag: '@nightly' }, async ({ roam }) => {
  const servers = await Promise.all(Array.from({ length: 6 }, () => roam.json(['up'])));
  const { pid } = servers[0];
  expect(servers.map((server) => server.pid)).toEqual(Array(6).fill(pid));
  await expect.poll(() => processesIn(roam.folder)).toEqual([pid]);
  expect(await roam.refused(['serve'])).toContain('already running');
});

test('a command inside a session waits for the server and does not start it', { tag: '@nightly' }, async ({ roam }) => {
  await roam.start('inside', `${waitFor('go')}; ${roam.shellCommand} ls marker-of-this-test; echo "answered $?"; cat`);
  await roam.down();
  roam.write('go', '');
  await expect.poll(commandLines).toMatch(/roam\.js ls marker-of-this-test/);
  // If the client were going to start a server, it would have done so by the time that two other commands have run.
  for (const _ of [1, 2]) expect((await roam.run(['status'])).code).toBe(1);
  await roam.up();
  await roam.shows('inside', 'answered 0');
});

test('restart works from inside a session', { tag: '@nightly' }, async ({ roam }) => {
  await roam.shell('inside');
  const before = await roam.status();
  const terminal = roam.inTerminal(['attach', 'inside']);
  await terminal.shows('ready$');
  terminal.type(`${roam.shellCommand} restart; echo "code $?"\r`);
  await terminal.shows('code 0');
  expect((await roam.status()).pid).not.toBe(before.pid);
});

test('a restart lets commands under way finish, and those that come during it wait', { tag: '@nightly' }, async ({
  roam,
}) => {
  await roam.start('stubborn', STUBBORN);
  await roam.shows('stubborn', 'up');
  const removing = roam.ok(['rm', 'stubborn', '--force']);
  await expect(() => readFileSync(join(roam.folder, 'asked'))).toPass({ intervals: [10] });
  await Promise.all([
    removing,
    roam.ok(['restart']),
    ...['a', 'b', 'c'].map((name) => roam.ok(['new', '-d', '--name', name, 'cat'])),
  ]);
  expect((await roam.sessions()).map(({ name, state }) => `${name} ${state}`).sort()).toEqual([
    'a running',
    'b running',
    'c running',
  ]);
});

test('a request that a stopping server never read is sent again, and done once', { tag: '@nightly' }, async ({
  roam,
}) => {
  await roam.up();
  await roam.down();
  const stopping = createServer({ pauseOnConnect: true }, (caller) => {
    stopping.close();
    caller.destroy();
  });
  await once(stopping.listen(join(roam.home, 'server.sock')), 'listening');
  await roam.ok(['new', '-d', '--name', 'late', 'cat']);
  expect(await roam.sessions()).toMatchObject([{ name: 'late', state: 'running' }]);
});

test('a read or a change that a stopping server never answered is sent again', { tag: '@nightly' }, async ({
  roam,
}) => {
  await roam.start('work', ['cat']);
  async function hangUpOnNext() {
    await roam.down();
    const stopping = createServer((caller) =>
      caller.once('data', (request) => {
        if (request.includes('/health')) return void caller.end('HTTP/1.1 200 OK\r\n\r\n');
        stopping.close();
        caller.end();
      }),
    );
    await once(stopping.listen(join(roam.home, 'server.sock')), 'listening');
  }
  await hangUpOnNext();
  expect(await roam.json(['wait', 'work', '--for', 'running'])).toMatchObject({ name: 'work' });
  await hangUpOnNext();
  await roam.ok(['new', '-d', '--', 'cat']);
  expect(await roam.sessions()).toHaveLength(2);
});

test('no session starts while the server is stopping them all', { tag: '@nightly' }, async ({ roam }) => {
  await roam.start('stubborn', STUBBORN);
  await roam.shows('stubborn', 'up');
  const device = await roam.device();
  const stopping = roam.ok(['down', '--stop-sessions']);
  await expect(() => readFileSync(join(roam.folder, 'asked'))).toPass({ intervals: [10] });
  await device.request('POST', '/sessions', { command: ['cat'] }).catch(() => {});
  await stopping;
  expect(await roam.sessions()).toMatchObject([{ state: 'stopped' }]);
});
