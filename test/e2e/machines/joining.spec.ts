import { cpSync, existsSync } from 'node:fs';
import { refusal } from '../../support/api.ts';
import { expect, needs } from '../../support/fixtures.ts';
import { setUpSsh, test } from '../../support/machines.ts';
import { isAlive, processesIn } from '../../support/processes.ts';
import { startProxy } from '../../support/proxies.ts';

const nightly = { tag: '@nightly' };

for (const how of ['url', 'ssh', 'join'] as const) {
  test(`a machine that is reached by ${how} is listed, typed into, reconnected and removed`, async ({
    roam,
    fleet,
  }) => {
    if (how === 'ssh') needs('sshd', 'ssh');
    const box = await fleet.add('box', how);
    const { id } = await box.shell('shell');
    await expect.poll(() => roam.sessions()).toMatchObject([{ id, machine: 'box', reachable: true }]);

    const socket = await roam.api.attach('box:shell');
    await socket.frame('snapshot');
    socket.send({ type: 'input', kind: 'key', seq: 1 }, 'echo $((6 * 7))\r');
    await roam.shows('shell', '42');

    await fleet.disconnect(box);
    expect(await roam.sessions()).toMatchObject([{ id, reachable: false, lastSeenAt: expect.any(String) }]);
    expect(await socket.frame('error')).toMatchObject({ code: 'unreachable' });
    await fleet.reconnect(box);
    await roam.shows(id, '42');

    expect(await roam.json(['machine', 'rm', 'box'])).toMatchObject({ name: 'box', notes: [] });
    expect(await roam.sessions()).toEqual([]);
    expect(await box.sessions()).toMatchObject([{ id, process: 'alive' }]);
    expect(await box.api.get('/devices')).toEqual([]);
    expect(await box.api.get('/hub')).toEqual({ hub: null });
  });
}

test('one machine shows nothing of machines', async ({ roam }) => {
  await roam.shell('work');
  expect(await roam.ok(['ls'])).not.toContain('MACHINE');
  expect(await roam.json(['show', 'local:work'])).toMatchObject({ machine: 'local', reachable: true });
  expect(await roam.refused(['new', '--on', 'box'])).toContain('No machine is named "box"');
});

test('`machine token`, `join`, `machine ls` and `leave`', nightly, async ({ roam, fleet }) => {
  const [laptop, late] = [fleet.create(), fleet.create()];
  await laptop.shell('work');
  const printed = await roam.run(['machine', 'token']);
  expect(printed.stderr).toContain('Only this machine can open that link');
  const [, link] = /roam join '(.+)'/.exec(printed.stdout);
  expect(await laptop.refused(['join', link.slice(0, -1), '--name', 'laptop'])).toContain('wrong or cut short');
  expect(await laptop.api.get('/devices'), 'a failed join leaves no way in').toEqual([]);
  expect(await laptop.refused(['join', link, '--name', 'local'])).toContain('must not be "local"');
  expect(await laptop.ok(['join', '-', '--name', 'laptop'], { input: link })).toContain('as "laptop"');
  await fleet.becomes('laptop', { reachable: true, kind: 'joined', sessions: 1 });
  expect(await late.refused(['join', link, '--name', 'late'])).toContain('used up');
  expect(await laptop.json(['join', link]), 'joining again is harmless').toMatchObject({ connected: true });

  expect(await roam.ok(['machine', 'ls'])).toMatch(/^laptop +up +\d\S+ +1 +load .+ \(dials in\)$/m);
  expect(await roam.ok(['ls'])).toMatch(/MACHINE.*\n.* work +laptop +running/);
  expect(await laptop.ok(['machine', 'ls'])).toContain('has joined the hub');
  expect(await laptop.ok(['devices'])).toContain('(hub)');

  await laptop.ok(['leave']);
  await fleet.becomes('laptop', { reachable: false });
  expect(await laptop.api.get('/devices')).toEqual([]);
  expect(await laptop.refused(['leave'])).toContain('has not joined');
});

test('a join link expires, and dies with the device that made it', nightly, async ({ roam, fleet }) => {
  const laptop = fleet.create();
  const phone = await roam.device('phone');
  const fromPhone = await phone.post('/join-tokens', { uses: 5 });
  const brief = await roam.api.post('/join-tokens', { expires: '1ms' });
  expect(await roam.api.delete('/devices/phone')).toMatchObject({ cancelledCodes: 1 });
  for (const { url } of [fromPhone, brief])
    expect(await refusal(laptop.api.post('/hub', { link: url, name: 'laptop' }))).toContain('has expired');
});

test(
  'a server is added once, never to itself, and not under a name that is taken',
  nightly,
  async ({ roam, fleet }) => {
    const box = await fleet.add('box');
    const add = async (name, server) =>
      roam.api.post('/machines', { name, address: (await server.api.post('/pairings')).url });
    expect(await refusal(add('twin', box))).toContain('already has that server, as "box"');
    expect(await refusal(add('self', roam))).toContain('the hub itself');
    expect(await refusal(add('box', fleet.create()))).toContain('another machine named "box"');
    expect(await refusal(roam.api.post('/machines', { name: 'xx', address: 'box' }))).toContain('ssh://HOST');
    expect(await box.api.get('/devices')).toHaveLength(1);

    // Adding it again mends a hub that the machine has revoked.
    await box.api.delete(`/devices/${(await box.api.get('/devices'))[0].id}`);
    await fleet.becomes('box', { reachable: false, problem: expect.stringContaining('revoked this hub') });
    expect(await add('box', box)).toMatchObject({ reachable: true });
    expect(await add('box', box)).toMatchObject({ reachable: true });
    expect(await box.api.get('/devices')).toHaveLength(1);
  },
);

test('two servers can each be the hub of the other', nightly, async ({ roam, fleet }) => {
  const box = await fleet.add('box');
  await box.api.post('/machines', { name: 'laptop', address: (await roam.api.post('/pairings')).url });
  await Promise.all([roam.shell('here'), box.shell('there')]);
  const places = async (server) => (await server.sessions()).map(({ machine, name }) => `${machine}:${name}`).sort();
  await expect.poll(() => places(roam)).toEqual(['box:there', 'local:here']);
  await expect.poll(() => places(box)).toEqual(['laptop:here', 'local:there']);
});

test('a removed machine that was away cannot dial in again, and says why', nightly, async ({ roam, fleet }) => {
  const box = await fleet.add('box', 'join');
  await fleet.disconnect(box);
  expect(await roam.ok(['machine', 'rm', 'box'])).toContain('Run `roam leave` there');
  box.link.recover();
  await expect
    .poll(() => box.api.get('/hub'))
    .toMatchObject({ hub: { problem: expect.stringContaining('has removed') } });
});

test("a copy of a machine's home does not displace it", nightly, async ({ roam, fleet }) => {
  const box = await fleet.add('box', 'join');
  const copy = fleet.create();
  await box.down();
  cpSync(box.home, copy.home, { recursive: true });
  await box.shell('original');
  await fleet.becomes('box', { reachable: true });
  await expect.poll(() => copy.api.get('/hub')).toMatchObject({ hub: { problem: expect.stringContaining('a copy') } });
  await roam.shows('original', 'ready$');
});

test(
  'workers join with the secret in join_token_file, and a new one takes the place of a lost one',
  nightly,
  async ({ roam, scripted, fleet }) => {
    scripted.configure(`join_token_file = "${roam.write('secret', 'a-long-secret-of-the-pool\n')}"`);
    const link = `${(await roam.status()).url}/join#a-long-secret-of-the-pool`;
    const [first, second] = [fleet.create(), fleet.create()];
    await first.api.post('/hub', { link, name: 'worker-0' });
    await fleet.becomes('worker-0', { reachable: true });
    expect(await refusal(second.api.post('/hub', { link, name: 'worker-0' }))).toContain('another machine named');
    await first.down();
    await fleet.becomes('worker-0', { reachable: false });
    await second.api.post('/hub', { link, name: 'worker-0' });
    await fleet.becomes('worker-0', { reachable: true });
  },
);

for (const [proxy, isSubPath] of [
  ['caddy', false],
  ['caddy', true],
  ['nginx', false],
  ['nginx', true],
] as const) {
  test(
    `a machine joins through ${proxy}${isSubPath ? ' under a sub-path' : ''}, with TLS, and outlasts the hub's restart`,
    nightly,
    async ({ roam, fleet }) => {
      needs(proxy, 'openssl');
      const { url, authority } = await startProxy(roam, proxy, { isSubPath });
      await roam.ok(['restart', '--public-url', url]);
      const laptop = fleet.create();
      const link = (await roam.api.post('/join-tokens', {})).url;
      expect(await laptop.refused(['join', link, '--name', 'laptop']), 'an unknown authority').toContain('certificate');
      await laptop.down();
      laptop.env.NODE_EXTRA_CA_CERTS = authority;
      await laptop.ok(['join', link, '--name', 'laptop']);
      await laptop.start('big', 'seq 300000; cat');
      await laptop.shows('big', '300000');
      await roam.restart();
      await fleet.becomes('laptop', { reachable: true });
      expect(await roam.logs('laptop:big')).toBe(await laptop.logs('big'));
      const terminal = roam.inTerminal(['attach', 'big']);
      await terminal.shows('300000');
      terminal.type('through the proxy\r');
      await laptop.shows('big', 'through the proxy');
    },
  );
}

test.describe('over SSH', nightly, () => {
  test.beforeEach(() => needs('sshd', 'ssh'));

  test('many streams share one connection, which ends with a hub that is killed', async ({ roam, fleet }) => {
    const box = await fleet.add('box', 'ssh');
    await box.shell('work');
    await roam.shows('work', 'ready$');
    const sockets = await Promise.all(Array.from({ length: 30 }, () => roam.api.attach('work')));
    await Promise.all(sockets.map((socket) => socket.frame('snapshot')));
    expect(box.link.opened).toBe(1);

    const left = processesIn(roam.folder);
    await roam.killServer();
    await expect.poll(() => left.filter(isAlive)).toEqual([]);
    await fleet.becomes('box', { reachable: true });
  });

  test('a server that has crashed is started again, and one that was stopped is not', async ({ fleet }) => {
    const box = await fleet.add('box', 'ssh');
    const { pid } = await box.status();
    await box.killServer();
    await box.replaces(pid);
    await fleet.becomes('box', { reachable: true });

    await box.down();
    await fleet.becomes('box', { reachable: false, problem: expect.stringContaining('not running') });
    expect(existsSync(`${box.home}/server.sock`)).toBe(false);
    await box.up();
    await fleet.becomes('box', { reachable: true });
  });

  test('each failure names its cause and its cure', async ({ roam, fleet }) => {
    await setUpSsh(roam, fleet.create(), 'bare', { hasRoam: false });
    await setUpSsh(roam, fleet.create(), 'strict', { sshdSettings: ['DisableForwarding yes'] });
    await setUpSsh(roam, fleet.create(), 'locked', { sshdSettings: ['DenyUsers *'] });
    const add = (name, address = `ssh://${name}`) => roam.refused(['machine', 'add', name, address]);
    expect(await add('bare')).toMatch(/not installed.*--install/s);
    expect(await add('strict')).toContain('AllowStreamLocalForwarding');
    expect(await add('locked')).toMatch(/Permission denied.*ssh-copy-id/s);
    expect(await add('flag', 'ssh://-oProxyCommand=x')).toContain('not an SSH address');
    expect(await roam.json(['machine', 'ls'])).toHaveLength(1);
  });
});
