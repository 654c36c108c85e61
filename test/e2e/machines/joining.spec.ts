import { expect, needs } from '../../support/fixtures.ts';
import { test } from '../../support/machines.ts';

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
