import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test as base, messageOf, move, shareGitSettings } from '../../support/moves.ts';

const POOL_SECRET = 'the-secret-with-which-workers-join-the-pool';

const test = base.extend({
  async addWorker({ roam, fleet, scripted, project: _ }, use) {
    scripted.configure(`join_token_file = "${roam.write('pool-secret', POOL_SECRET)}"`);
    await use(async (name: string) => {
      const worker = shareGitSettings(roam, fleet.create());
      await worker.api.post('/hub', {
        name,
        link: `http://127.0.0.1:${(await roam.status()).port}/join#${POOL_SECRET}`,
      });
      await fleet.becomes(name, { reachable: true });
      return worker;
    });
  },
});

const placesOf = async (hub) => Object.fromEntries((await hub.sessions()).map(({ name, machine }) => [name, machine]));

test.describe('@nightly', () => {
  test('a drain moves what it can, names what stays, and lasts until it is undone', async ({
    roam,
    project,
    addMachine,
  }) => {
    await addMachine('broken', 'url', `repos.app.setup = 'exit 1'`);
    const server = await addMachine('server');
    const idle = await project.run({ name: 'idle' });
    const busy = await project.run({ name: 'busy' });
    await busy.send('[hold never]');
    await project.stopped('stopped');
    await roam.shell('shell');

    const printed = await roam.ok(['machine', 'drain', 'local', '--within', '1s']);
    expect(printed).toContain('Moved "idle" to server.');
    expect(printed).toContain('Kept "shell". Only agents can move.');
    expect(await placesOf(roam)).toEqual({
      idle: 'server',
      busy: 'server',
      stopped: expect.not.stringMatching('local'),
      shell: 'local',
    });
    await server.scripted.hears(busy, 'Go on with your work');
    expect(await refusal(move(idle, 'local'))).toContain('"local" is drained');
    await roam.ok(['machine', 'drain', 'local', '--undo']);
    expect(await move(idle, 'local')).toMatchObject({ machine: 'local' });
  });

  test('undoing a drain cancels the moves that still wait', async ({ roam, project, server: _ }) => {
    const agent = await project.run({ name: 'task' });
    await agent.send('[hold go]');
    const draining = roam.api.post('/machines/local/drain', {});
    await agent.becomes({ move: { step: 'waiting' } });
    await roam.api.delete('/machines/local/drain');
    expect(await draining).toMatchObject({
      moved: [],
      kept: [{ name: 'task', reason: expect.stringContaining('cancelled') }],
    });
    expect(await agent.show()).toMatchObject({ state: 'working', run: 1, move: null });
  });

  test('workers that shut down together send their agents only to a worker that stays', async ({
    roam,
    fleet,
    project,
    addWorker,
    addMachine,
  }) => {
    const [first, second, third] = [
      await addWorker('worker-0'),
      await addWorker('worker-1'),
      await addWorker('worker-2'),
    ];
    await addMachine('laptop', 'join');
    const [one, two] = [await project.run({ name: 'one' }), await project.run({ name: 'two' })];
    await Promise.all([move(one, 'worker-1'), move(two, 'worker-2')]);
    await two.send('[hold never]');

    const drain = (worker, within = '2s') =>
      worker.ok(['machine', 'drain', 'local', '--within', within, '--json']).then(JSON.parse);
    await Promise.all([drain(second), drain(third)]);
    expect([await second.sessions(), await third.sessions()]).toEqual([[], []]);
    expect(await placesOf(roam)).toEqual({ one: 'worker-0', two: 'worker-0' });

    const last = await one.send('[hold go]');
    const draining = drain(first, '5m');
    await fleet.becomes('worker-0', { draining: true });
    expect(await Promise.race([draining, one.show().then(() => 'still waiting')])).toBe('still waiting');
    first.write('go', '');
    const { moved, kept } = await draining;
    expect(await messageOf(one, last)).toMatchObject({ outcome: 'completed' });
    expect(moved).toEqual([]);
    expect(kept.map(({ reason }) => reason)).toEqual([
      expect.stringContaining('No other machine'),
      expect.stringContaining('No other machine'),
    ]);

    // Only a worker that still has sessions is missed.
    await Promise.all([first.down(), second.down()]);
    await expect
      .poll(async () => (await roam.api.get('/machines')).map(({ name, reachable }) => [name, reachable]))
      .toEqual([
        ['local', true],
        ['worker-0', false],
        ['worker-2', true],
        ['laptop', true],
      ]);
    expect((await roam.run(['search', 'nothing'])).stderr.match(/worker-\d/g)).toEqual(['worker-0']);

    await Promise.all([first.up(), second.up()]);
    await expect
      .poll(() => move(one, 'worker-1').catch(({ message }) => message))
      .toMatchObject({ machine: 'worker-1' });
  });
});
