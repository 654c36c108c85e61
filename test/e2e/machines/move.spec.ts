import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { messageOf, move, test } from '../../support/moves.ts';
import { isAlive } from '../../support/processes.ts';
import { Checkout } from '../../support/project.ts';
import { withTurns } from '../../support/turns.ts';

test('an agent moves when its turn ends, with its work, its history and its waiting message', async ({
  roam,
  project,
  scripted,
  server,
}) => {
  project.main.commit({ '.worktreeinclude': 'keys.local\n' });
  const agent = withTurns(roam, await project.run({ name: 'task', model: 'large', env: { ONLY_HERE: '1' } }));
  await agent.works('echo one > one.txt; git add .; git commit -m One');
  await agent.works(
    'echo staged > staged.txt; git add .; echo more >> shared.txt; echo new > new.txt; echo key > keys.local; echo log > build.local',
  );
  const { head, status } = agent.tree;
  await agent.send('[hold go]');
  const waiting = await agent.send('[run cat keys.local]');

  const moving = roam.follow(['move', 'task', 'server']);
  await expect.poll(() => moving.stderr).toContain('"task" moves when its turn ends');
  roam.write('go', '');
  expect(await moving.exit, moving.stderr).toBe(0);
  const tree = new Checkout(server, join(server.home, 'worktrees/app/task'));
  expect(moving.stdout).toContain(`"task" runs on server now, in ${tree.path}.`);

  await expect.poll(() => messageOf(agent, waiting)).toMatchObject({ done: true, reply: 'key\n' });
  expect(await roam.sessions()).toMatchObject([{ id: agent.id, machine: 'server', move: null, run: 2 }]);
  expect({ head: tree.head, status: tree.status, branch: tree.git('branch', '--show-current') }).toEqual({
    head,
    status,
    branch: 'roam/task',
  });
  expect(scripted.prompts(agent)).toHaveLength(3);
  expect(server.scripted.prompts(agent)).toEqual(['[run cat keys.local]']);
  const [before, after] = [scripted.launches(agent)[0], server.scripted.launches(agent)[0]];
  expect(after.args).toEqual(['--model', 'large', '--resume', before.args.at(-1)]);
  expect(after.env).not.toHaveProperty('ONLY_HERE');

  expect(isAlive(before.pid)).toBe(false);
  expect([agent.tree.has(), existsSync(join(roam.home, 'sessions', agent.id)), tree.has('build.local')]).toEqual([
    false,
    false,
    false,
  ]);
  expect((await roam.api.get('/trash'))[0].paths).toContain('build.local');
  expect(project.main.git('for-each-ref', 'refs/heads/roam', 'refs/roam/turns', 'refs/roam/rescue')).toBe('');
  expect(project.remote.branches).toEqual(['main']);

  expect(await agent.changesOf({ turn: 1 })).toEqual(['added one.txt']);
  expect((await agent.audit()).at(-1)).toMatchObject({ action: 'moved', detail: 'from local to server' });
  expect(await roam.ok(['conversation', 'task'])).toMatch(/echo one.*hold go.*cat keys\.local/s);
  await agent.rewind({ turn: 1, force: true });
  expect([tree.has('one.txt'), tree.has('new.txt')]).toEqual([true, false]);
});

test.describe('@nightly', () => {
  test('an agent goes from machine to machine and back, and keeps its branch, its conversation and its search', async ({
    roam,
    project,
    addMachine,
  }) => {
    const [laptop, server] = [await addMachine('laptop', 'join'), await addMachine('server')];
    const agent = withTurns(roam, await project.run({ name: 'task', cwd: 'src', args: ['--shows-past'] }));
    await agent.works('echo quince > a.txt; git add .; git commit -m A; git push -u origin HEAD');
    for (const [to, machine] of [
      ['laptop', laptop],
      ['server', server],
      ['laptop', laptop],
      ['local', roam],
    ]) {
      const moved = await move(agent, to);
      expect(moved).toMatchObject({
        machine: to,
        cwd: join(machine.home, 'worktrees/app/task/src'),
        worktree: { branch: 'roam/task' },
        state: 'completed',
      });
      await agent.shows('echo quince');
      await agent.works(`echo ${to} >> a.txt; git commit -am More --amend`);
    }
    expect(agent.tree.read('src/a.txt')).toBe('quince\nlaptop\nserver\nlaptop\nlocal\n');
    expect(agent.tree.git('rev-parse', '--abbrev-ref', '@{upstream}')).toBe('origin/roam/task');
    expect(await agent.turns()).toHaveLength(5);
    expect(await roam.ok(['search', 'echo server'])).toContain('task');
    expect([await laptop.sessions(), await server.sessions()]).toEqual([[], []]);
    expect((await move(agent, 'local')).notes).toEqual(['It was on local already.']);
  });

  test('with --now the agent is told to go on, its services start again, and its other processes are named', async ({
    roam,
    project,
    server,
  }) => {
    const agent = await project.run({ name: 'task' });
    const service = await roam.proc('pwd > "$HOME/service"; sleep 600', {
      session: agent.id,
      service: true,
      name: 'dev',
    });
    const build = await roam.proc('sleep 600', { session: agent.id, name: 'build' });
    const interrupted = await agent.send('[permission]');
    const file = await roam.upload('notes.txt', 'attached');
    await agent.send('Read this', { files: [file] });

    const { cwd, notes } = await roam.json(['move', 'task', 'server', '--now']);
    expect(notes).toEqual(['The background process "build" was ended.', 'The service "dev" was started again.']);
    const attached = (await server.scripted.hears(agent, 'Read this')).split('\n').at(-1).trim();
    expect(attached).toContain(server.home);
    expect(readFileSync(attached, 'utf8')).toBe('attached');
    expect(server.scripted.prompts(agent)[0]).toMatch(
      new RegExp(`You now work in ${cwd}.*"build" was ended.*Go on with your work`, 's'),
    );
    expect(await messageOf(agent, interrupted)).toMatchObject({ done: true, outcome: 'interrupted' });
    expect([isAlive(service.pid), isAlive(build.pid)]).toEqual([false, false]);
    await expect.poll(() => readFileSync(join(server.folder, 'service'), 'utf8')).toBe(`${cwd}\n`);
  });

  test('a dialog is not the end of a turn, and a cancelled move lets the messages through', async ({
    roam,
    project,
    scripted,
    server: _,
  }) => {
    const agent = await project.run({ name: 'task' });
    await agent.send('[permission]');
    const moving = roam.follow(['move', 'task', 'server']);
    await expect.poll(() => moving.stderr).toContain('"task" needs input');
    expect((await agent.send('later')).held.reason).toBe('moving');
    expect(await roam.ok(['move', 'task', '--cancel'])).toBe('"task" stays on local.\n');
    expect(await moving.exit).toBe(1);
    await agent.answer('approve');
    await scripted.hears(agent, 'later');
    expect(scripted.launches(agent)).toHaveLength(1);
  });

  test('a stopped agent and a queued agent stay so, and a schedule goes on', async ({
    roam,
    project,
    scripted,
    addMachine,
  }) => {
    const server = await addMachine('server', 'url', 'max_working = 1');
    const stopped = await project.stopped('stopped');
    expect(await move(stopped, 'server')).toMatchObject({ machine: 'server', state: 'stopped' });
    const scheduled = await project.run({ name: 'scheduled', prompt: 'again', every: '1h' });
    expect((await move(scheduled, 'server')).schedule).toEqual(scheduled.session.schedule);

    scripted.configure('max_working = 1');
    await (await project.dispatch({ prompt: '[hold never]' })).reaches('working');
    await (await server.scripted.dispatch({ prompt: '[hold go]' })).reaches('working');
    const queued = await project.dispatch({ name: 'queued', prompt: 'first' });
    expect(await move(queued, 'server')).toMatchObject({ machine: 'server', dormant: 'queued' });
    server.write('go', '');
    await server.scripted.hears(queued, 'first');
    expect([scripted.launches(queued), server.scripted.launches(stopped)]).toEqual([[], []]);
    expect(await roam.ok(['respawn', 'stopped'])).toContain('stopped');
  });

  test('what cannot move is refused by name, before anything stops', async ({ roam, project, scripted, server }) => {
    const unknownStore = scripted.profile('unknown').replace(/conversation_files.*/, '');
    scripted.configure('', scripted.profile('rare') + unknownStore);
    const lone = Checkout.init(roam, 'lone');
    lone.commit({ a: 'a' });
    const coordinator = await project.run({ name: 'lead', coordinator: true, prompt: 'Lead the team' });
    const shared = await project.run({ name: 'shared' });
    await shared.shell();
    const nested = await project.run({ name: 'nested' });
    nested.tree.sh('git init inner; cd inner; git commit --allow-empty -m Mine');
    const cases = [
      [roam.session((await roam.shell('shell')).id), 'Only an agent that roam has dispatched'],
      [await scripted.ready({ name: 'outside' }), 'is not in a git repository'],
      [await project.run({ name: 'lone', cwd: lone.path }), 'has no remote'],
      [coordinator, 'It coordinates a team. A team lives on one machine for now.'],
      [await project.run({ name: 'member', group: coordinator.session.group }), 'member of the team of "lead"'],
      [shared, 'uses its worktree too'],
      [nested, 'work that is not pushed:\ninner'],
      [
        await project.run({ name: 'rare', agent: 'rare' }),
        'server cannot take "rare". There, it has no profile "rare"',
      ],
      [
        await project.run({ name: 'unknown', agent: 'unknown' }),
        'does not know where "unknown" saves its conversations',
      ],
    ];
    for (const [session, reason] of cases) {
      expect(await refusal(move(session, 'server', { now: true }))).toContain(reason);
      expect(await session.show()).toMatchObject({ run: 1, process: 'alive', move: null });
    }
    expect(await server.sessions()).toEqual([]);
  });

  test("a machine that has only joined says that moving is its hub's business", async ({ addMachine }) => {
    const laptop = await addMachine('laptop', 'join');
    await laptop.scripted.ready({ name: 'task' });
    expect(await laptop.refused(['move', 'task', 'server'])).toMatch(/has no rights there.*roam login/s);
    expect(await laptop.refused(['machine', 'drain', 'local'])).toContain("Only the workers of a hub's pool");
  });
});
