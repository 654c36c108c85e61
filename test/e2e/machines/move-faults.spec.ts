// Moves that fail or lose a machine, and what the people who are watching an agent notice of its move.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { messageOf, move, test } from '../../support/moves.ts';
import { isAlive } from '../../support/processes.ts';
import { receiver } from '../../support/push.ts';
import { waitFor } from '../../support/roam.ts';

/** A set-up command that holds an arriving agent on trial, until the test writes `set-up` on that machine. */
const SLOW_SET_UP = `repos.app.setup = '${waitFor('"$HOME/set-up"')}'`;

const isOnTrial = (machine) =>
  expect.poll(() => machine.sessions()).toMatchObject([{ process: 'alive', move: { step: 'starting' } }]);
const runningCopies = (agent, ...scripted) =>
  scripted.flatMap((each) => each.launches(agent)).filter(({ pid }) => isAlive(pid));

test.describe('@nightly', () => {
  test('an agent that cannot start on the target goes on where it was', async ({
    roam,
    project,
    scripted,
    addMachine,
  }) => {
    const server = await addMachine('server', 'url', `repos.app.setup = 'echo no network; exit 3'`);
    const agent = await project.run({ name: 'task' });
    await agent.ask('[run echo unsaved > draft.txt]');
    const { changedAt } = await agent.show();
    expect(await roam.run(['move', 'task', 'server'])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(
        /"task" did not move to server, and stays on local\. The repository's set-up command failed, with code 3.*no network/s,
      ),
    });
    expect(await agent.reaches('completed')).toMatchObject({
      machine: 'local',
      process: 'alive',
      move: null,
      changedAt,
    });
    expect(await agent.ask('[run cat draft.txt]')).toMatchObject({ reply: 'unsaved\n' });
    expect(scripted.prompts(agent)).toHaveLength(2);
    expect(await server.sessions()).toEqual([]);
    expect(await server.api.get('/worktrees')).toEqual([]);
  });

  test('a message that is sent during the move arrives once, even if the hub is killed and the source goes away', async ({
    roam,
    fleet,
    project,
    addMachine,
  }) => {
    const [laptop, server] = [await addMachine('laptop', 'join'), await addMachine('server', 'url', SLOW_SET_UP)];
    const agent = await project.run({ name: 'task' });
    await move(agent, 'laptop');
    const moving = roam.follow(['move', 'task', 'server']);
    await isOnTrial(server);
    const message = await agent.send('during');
    expect(message.held.reason).toBe('moving');
    await fleet.disconnect(laptop);
    await roam.killServer();
    server.write('set-up', '');
    expect(await moving.exit, moving.stderr).toBe(0);
    await expect.poll(() => messageOf(agent, message)).toMatchObject({ done: true, outcome: 'completed' });

    await roam.restart();
    expect(await roam.sessions()).toMatchObject([{ id: agent.id, machine: 'server' }]);
    await addMachine('third');
    await move(agent, 'third');
    await roam.restart();
    expect(await roam.sessions()).toMatchObject([{ id: agent.id, machine: 'third' }]);
    expect(await laptop.refused(['respawn', 'task'])).toContain('is moving to server');
    await fleet.reconnect(laptop);
    await expect.poll(() => laptop.sessions()).toEqual([]);
    expect([laptop.scripted.prompts(agent), server.scripted.prompts(agent)]).toEqual([[], ['during']]);
  });

  test('a move that waits for a turn outlasts a lost connection, and restarts of its source and its hub', async ({
    roam,
    fleet,
    project,
    addMachine,
  }) => {
    const laptop = await addMachine('laptop', 'join');
    const agent = await project.run({ name: 'task' });
    await move(agent, 'laptop');
    await agent.send('[hold go]');
    const moving = roam.follow(['move', 'task', 'local']);
    await agent.becomes({ move: { to: 'local', step: 'waiting' } });
    await roam.restart();
    await fleet.disconnect(laptop);
    await laptop.killServer();
    await laptop.up();
    await roam.killServer();
    await roam.up();
    await fleet.reconnect(laptop);
    laptop.write('go', '');
    expect(await moving.exit, moving.stderr).toBe(0);
    await agent.becomes({ machine: 'local', move: null, state: 'completed' });
  });

  test('a move can be cancelled while the agent is on trial', async ({ roam, project, addMachine }) => {
    const server = await addMachine('server', 'url', SLOW_SET_UP);
    const agent = await project.run({ name: 'task' });
    const failure = refusal(move(agent, 'server'));
    await isOnTrial(server);
    await roam.ok(['move', 'task', '--cancel']);
    expect(await failure).toContain('cancelled');
    expect(await server.sessions()).toEqual([]);
    expect(await agent.ask('hello')).toMatchObject({ outcome: 'completed' });
  });

  test('if the target is removed while it starts the agent, the old copy stays stopped', async ({
    roam,
    fleet,
    project,
    scripted,
    addMachine,
  }) => {
    const server = await addMachine('server', 'url', SLOW_SET_UP);
    const agent = await project.run({ name: 'task' });
    const failure = refusal(move(agent, 'server'));
    await isOnTrial(server);
    const waiting = await agent.send('during');
    await fleet.disconnect(server);
    server.write('set-up', '');
    await server.session(agent.id).becomes({ move: null });
    await roam.ok(['machine', 'rm', 'server']);
    expect(await failure).toContain('the agent may be running there');
    await expect.poll(() => messageOf(agent, waiting)).toMatchObject({ held: { reason: 'not-running' } });
    const warnings = [expect.stringContaining('may be running on server')];
    expect(await agent.show()).toMatchObject({ state: 'stopped', move: null, warnings });
    expect(runningCopies(agent, scripted, server.scripted)).toHaveLength(1);
  });

  test('a source that has lost its hub takes the agent back only by force, and stopped', async ({
    roam,
    fleet,
    project,
    addMachine,
  }) => {
    const laptop = await addMachine('laptop', 'join');
    const server = await addMachine('server', 'url', SLOW_SET_UP);
    const agent = await project.run({ name: 'task' });
    await move(agent, 'laptop');
    const moved = move(agent, 'server');
    await isOnTrial(server);
    await fleet.disconnect(laptop);
    expect(await laptop.refused(['move', 'task', '--cancel'])).toContain('may be running there');
    expect(await laptop.ok(['move', 'task', '--cancel', '--force'])).toContain('Look there before you respawn it');
    server.write('set-up', '');
    expect(await moved).toMatchObject({ machine: 'server' });

    const webhook = await receiver(roam);
    roam.write('state/config.toml', `webhook.url = "${webhook.url}"`);
    await roam.restart();
    await fleet.reconnect(laptop);
    await expect
      .poll(() => webhook.requests.map(({ body }) => `${body}`).join())
      .toContain('was also taken back on laptop');
    expect(await laptop.sessions()).toMatchObject([{ state: 'stopped' }]);
    expect(runningCopies(agent, laptop.scripted, server.scripted)).toHaveLength(1);
  });

  test('a backup from before a move does not start the agent a second time', async ({
    roam,
    project,
    scripted,
    server,
  }) => {
    const agent = await project.run({ name: 'task' });
    await roam.ok(['backup', 'backup.tar.gz']);
    await move(agent, 'server');
    await roam.down();
    expect(await roam.ok(['restore', '--force', 'backup.tar.gz'])).toContain('"task" may be running on server');
    expect(await agent.show()).toMatchObject({ machine: 'local', state: 'stopped' });
    await agent.send('hello');
    expect([scripted.launches(agent).length, runningCopies(agent, server.scripted).length]).toEqual([1, 1]);
    await agent.remove({ force: true });
    expect(await agent.ask('hello')).toMatchObject({ outcome: 'completed' });
  });

  test('a result is notified once however often the agent moves, and a failure that nobody waits for is notified', async ({
    roam,
    project,
    scripted,
    addMachine,
  }) => {
    const webhook = await receiver(roam);
    const told = () => webhook.requests.map(({ body }) => JSON.parse(body).title);
    scripted.configure(`webhook.url = "${webhook.url}"`);
    const [, server] = [await addMachine('laptop', 'join'), await addMachine('server')];
    const agent = await project.run({ name: 'task', prompt: 'hello' });
    for (const to of ['laptop', 'server', 'local'])
      expect(await move(agent, to)).toMatchObject({
        state: 'completed',
        unseen: true,
        changedAt: agent.session.changedAt,
      });

    await agent.send('[hold go]');
    const moving = roam.follow(['move', 'task', 'server']);
    await agent.becomes({ move: { step: 'waiting' } });
    moving.child.kill();
    await moving.exit;
    server.write('state/config.toml', '');
    roam.write('go', '');
    await expect.poll(() => told().sort()).toEqual(['The move of task needs you', 'task completed', 'task completed']);
  });

  test('links keep working, and the sockets of the owner and of guests are told to connect again', async ({
    roam,
    project,
    addMachine,
  }) => {
    await addMachine('laptop', 'join');
    const server = await addMachine('server', 'url', SLOW_SET_UP);
    const agent = await project.run({ name: 'task' });
    const [guest, revoked] = [await roam.guest(agent.id, 'Ann', { role: 'drive' }), await roam.guest(agent.id, 'Bob')];
    const dashboard = await roam.api.socket('/events');
    server.write('set-up', '');
    for (const to of ['laptop', 'server', 'local']) {
      const sockets = [await roam.api.attach(agent.id), await guest.attach(agent.id), await guest.socket('/events')];
      await expect.poll(() => sockets.map(({ frames }) => frames.length > 0)).toEqual([true, true, true]);
      await move(agent, to);
      for (const socket of sockets) {
        expect((await socket.frame('error')).code).toBe('unreachable');
        expect([...socket.all('exit'), ...socket.all('session-removed')]).toEqual([]);
      }
      expect(await agent.as(guest).ask(`hello ${to}`)).toMatchObject({ outcome: 'completed' });
    }
    expect(dashboard.all('session-removed')).toEqual([]);

    rmSync(join(server.folder, 'set-up'));
    const moved = move(agent, 'server');
    await isOnTrial(server);
    await roam.api.delete(`/shares/${revoked.share.id}`);
    server.write('set-up', '');
    await moved;
    expect(await server.api.get('/shares')).toMatchObject([{ id: guest.share.id }]);
    expect(await refusal(revoked.get('/sessions'))).toContain('revoked');
  });

  test("a terminal stays attached through its agent's move", async ({ roam, project, server }) => {
    const agent = await project.run({ name: 'task' });
    const terminal = roam.inTerminal(['attach', 'task']);
    await agent.becomes({ clients: 1 });
    await move(agent, 'server');
    await agent.becomes({ machine: 'server', clients: 1 });
    terminal.type('typed there\r');
    await server.scripted.hears(agent, 'typed there');
  });
});
