// A server that accepts connections and answers none: one that is suspended, stuck, or dying.

import { once } from 'node:events';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, test } from '../../support/fixtures.ts';
import { isAlive, parentOf } from '../../support/processes.ts';
import type { Roam } from '../../support/roam.ts';

function suspend(roam: Roam, pid: number): number {
  roam.signal(pid, 'SIGSTOP');
  roam.cleanUps.push(() => isAlive(pid) && roam.signal(pid, 'SIGCONT'));
  return pid;
}

const suspendServer = async (roam: Roam) => suspend(roam, (await roam.status()).pid);

test('status and doctor name a suspended server, and leave it alone', { tag: '@nightly' }, async ({ roam }) => {
  const pid = await suspendServer(roam);
  expect(await roam.refused(['status'])).toMatch(new RegExp(`pid ${pid}\\b.*suspended.*\\n.*roam restart`));
  expect(JSON.parse((await roam.run(['status', '--json'])).stdout)).toMatchObject({ pid, url: null });
  const findings = JSON.parse((await roam.run(['doctor', '--json'])).stdout);
  expect(findings.find(({ check }) => check === 'service')).toMatchObject({
    status: 'failure',
    text: expect.stringContaining(`pid ${pid}`),
  });

  // So many callers have given up that the socket takes no more.
  const callers = Array.from({ length: 600 }, () => connect(join(roam.home, 'server.sock')).on('error', () => {}));
  expect(await roam.refused(['status'])).toContain(`pid ${pid}`);
  for (const caller of callers) caller.destroy();
  roam.signal(pid, 'SIGCONT');
  expect(await roam.status()).toMatchObject({ pid });
});

test('up, restart and down kill a suspended server, and stop its sessions only when asked to', {
  tag: '@nightly',
}, async ({ roam, other }) => {
  const session = await roam.start('work', 'sleep 600');
  const bystander = await other.status();
  for (const command of ['up', 'restart', 'down']) {
    const pid = await suspendServer(roam);
    expect(await roam.run([command])).toMatchObject({ code: 0, stderr: expect.stringContaining(`pid ${pid}`) });
    expect(isAlive(pid)).toBe(false);
    expect((await roam.run(['status'])).code).toBe(command === 'down' ? 1 : 0);
    expect(await roam.show('work')).toMatchObject({ pid: session.pid });
  }
  await suspendServer(roam);
  await roam.ok(['down', '--stop-sessions']);
  expect(isAlive(session.pid)).toBe(false);
  expect(await other.status()).toMatchObject({ pid: bystander.pid });
});

test('a command inside a session does not kill a suspended server', { tag: '@nightly' }, async ({ roam }) => {
  const { id } = await roam.start('work', 'sleep 600');
  const pid = await suspendServer(roam);
  for (const command of ['up', 'restart', 'down'])
    expect(await roam.refused([command], { env: { ROAM_SESSION: id } })).toContain('outside any session');
  expect(isAlive(pid)).toBe(true);
});

test('a server whose event loop is stuck is named by status, and replaced by restart', { tag: '@nightly' }, async ({
  roam,
}) => {
  // It starts the real server with a handler that never returns.
  const spinning = `if (process.argv.includes('--background')) process.on('SIGUSR2', () => { for (;;); });
    await import(${JSON.stringify(roam.program[1])});`;
  roam.program = [process.execPath, roam.write('spinning.mjs', spinning)];
  const { pid } = await roam.status();
  roam.cleanUps.push(() => isAlive(pid) && roam.kill(pid));
  roam.signal(pid, 'SIGUSR2');
  expect(await roam.refused(['status'])).toMatch(new RegExp(`pid ${pid}\\b.*stuck`));
  expect((await roam.json(['restart'])).pid).not.toBe(pid);
  expect(isAlive(pid)).toBe(false);
});

test('a service replaces a hung server', { tag: '@nightly' }, async ({ roam }) => {
  const keeper = await roam.service();
  const session = await roam.start('work', 'sleep 600');
  const pid = await suspendServer(roam);
  await expect.poll(() => keeper.stderr, { timeout: 120_000 }).toContain(`pid ${pid}`);
  expect(parentOf((await roam.replaces(pid)).pid)).toBe(keeper.child.pid);
  expect(await roam.show('work')).toMatchObject({ pid: session.pid });
});

test('a service recreates its socket if that is deleted', { tag: '@nightly' }, async ({ roam }) => {
  await roam.service();
  const socket = join(roam.home, 'keeper.sock');
  rmSync(socket);
  await expect.poll(() => existsSync(socket)).toBe(true);
});

test('a service stops even if its server is suspended', { tag: '@nightly' }, async ({ roam }) => {
  const keeper = await roam.service();
  const pid = await suspendServer(roam);
  keeper.child.kill();
  await expect.poll(() => keeper.child.exitCode).toBe(0);
  expect(isAlive(pid)).toBe(false);
});

test('a suspended keeper, as after Ctrl+Z, does not block a restart', { tag: '@nightly' }, async ({ roam }) => {
  const keeper = await roam.service();
  const { pid } = await roam.status();
  suspend(roam, keeper.child.pid);
  expect((await roam.json(['restart'])).pid).not.toBe(pid);
});

for (const command of ['up', 'restart', 'ls', 'serve']) {
  test(`${command} starts a server in place of one that is dying`, { tag: '@nightly' }, async ({ roam }) => {
    // A killed server's socket takes connections until the kernel has closed it. This one closes at the first request.
    const dying = createServer((socket) =>
      socket
        .on('error', () => {})
        .once('data', () => {
          dying.close();
          socket.destroy();
        }),
    );
    mkdirSync(roam.home, { mode: 0o700 });
    await once(dying.listen(join(roam.home, 'server.sock')), 'listening');
    roam.cleanUps.push(() => dying.close());
    if (command === 'serve') {
      const serving = roam.follow(['serve']);
      await expect.poll(() => serving.stdout + serving.stderr).toContain('is serving');
    } else await roam.ok([command]);
    await roam.ok(['status']);
  });
}

test('up starts a new server right after a kill, with a service and without', { tag: '@nightly' }, async ({ roam }) => {
  for (let round = 0; round < 4; round++) {
    if (round === 2) await roam.service();
    const { pid } = await roam.status();
    roam.signal(pid, 'SIGKILL');
    expect((await roam.json(['up'])).pid).not.toBe(pid);
  }
});
