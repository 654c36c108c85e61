import { keyed, refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/machines.ts';
import { Checkout } from '../../support/project.ts';

const nightly = { tag: '@nightly' };

/** A profile that counts as signed in only where the file `signed-in` is in the home folder. */
const withSignIn = (scripted, settings = '') =>
  scripted.configure(settings, scripted.profile('gated', 'app = "scripted"\nsigned_in = { files = ["signed-in"] }'));

test(
  '`run --on` starts from the same branch and folder, and takes nothing of the environment',
  nightly,
  async ({ roam, project, fleet }) => {
    const box = await fleet.add('box');
    project.main.git('switch', '-c', 'feature');
    const commit = project.main.commit({ 'src/feature.js': 'new\n' });
    const options = { cwd: `${project.main.path}/src`, env: { HUB_SECRET: 'stays-here' } };
    expect(await roam.refused(['run', '--on', 'box', 'A task'], options)).toContain(
      '1 commit that the remote does not',
    );
    project.main.git('push', 'origin', 'feature');

    const { stdout, stderr } = await roam.run(['run', '--on', 'box', '--name', 'task', 'A task'], options);
    expect(stderr).toContain('Started "task" on box. Attach with: roam attach box:task');
    const { cwd, worktree } = await roam.session(stdout.trim()).reaches('completed');
    expect(cwd).toBe(`${worktree.path}/src`);
    expect(worktree.base).toBe('feature');
    expect(new Checkout(box, worktree.path).head).toBe(commit);
    expect(box.scripted.launches()[0].env).toMatchObject({ HOME: box.folder });
    expect(JSON.stringify(box.scripted.launches())).not.toContain('stays-here');
  },
);

test('a repository is the same if its remote is, whatever its name', nightly, async ({ roam, project, fleet }) => {
  const box = await fleet.add('box');
  await roam.addRepo(project.main.path);
  Checkout.init(box, 'app').commit({ 'unrelated.txt': '' });
  await box.addRepo(`${box.folder}/app`);
  new Checkout(box, box.folder).git('clone', `${project.remote.path}/`, 'renamed');
  await box.addRepo(`${box.folder}/renamed`);

  expect((await roam.dispatch({ on: 'box', repo: 'app' })).dispatched).toMatchObject({ repo: 'renamed' });
  expect((await roam.dispatch({ repo: 'renamed' })).dispatched, 'it runs where it is').toMatchObject({
    machine: 'box',
  });
  expect((await roam.dispatch({ on: 'local', repo: 'renamed' })).dispatched).toMatchObject({
    machine: 'local',
    repo: 'app',
  });
  expect((await roam.dispatch({ repo: 'box:app' })).dispatched).toMatchObject({ machine: 'box', repo: 'app' });
  expect(await refusal(roam.dispatch({ on: 'local', repo: 'box:app' }))).toContain('has no remote');
  expect(await box.api.get('/repos')).toHaveLength(2);
  const shell = await roam.json(['new', '--on', 'box', '-d', 'cat'], { cwd: `${project.main.path}/src` });
  expect(shell.cwd).toBe(`${box.folder}/renamed/src`);
});

test('nothing runs in the home folder of another machine unasked', nightly, async ({ roam, project, fleet }) => {
  const box = await fleet.add('box');
  for (const on of ['box', 'auto']) {
    expect(await roam.refused(['run', '--on', on, 'A task'])).toContain('is not in a git repository with a remote');
    expect(await refusal(roam.api.post('/agents', { on }))).toContain('needs a repository or a folder');
  }
  expect(await roam.refused(['new', '--on', 'box', '-d', 'make'])).toContain('has no folder that corresponds');
  expect(await roam.refused(['run', '--on', 'box', '--cwd', 'absent', 'A task'])).toContain(`${box.folder}/absent`);
  expect(await roam.sessions(), 'a refused dispatch leaves nothing').toEqual([]);
  expect((await roam.run(['new', '--on', 'box', '-d'])).stderr).toContain(`It runs in ${box.folder}`);
  expect(await roam.json(['run', '--on', 'box', '--cwd', '~', 'A task'])).toMatchObject({ cwd: box.folder });

  // The same holds for a CLI that is logged in to another server.
  await roam.ok(['login', (await box.api.post('/pairings')).url]);
  expect(await roam.json(['run', 'A task'], { cwd: project.main.path })).toMatchObject({
    repo: 'app',
    worktree: { base: 'main' },
  });
  expect((await roam.run(['run', 'A task'])).stderr).toContain(`It runs in ${box.folder}`);
});

test('auto fills the machines that are signed in, queues the rest, and places them as room appears', async ({
  roam,
  scripted,
  project,
  fleet,
}) => {
  withSignIn(scripted);
  const create = () => {
    const machine = fleet.create();
    withSignIn(machine.scripted, 'max_working = 1');
    machine.write('signed-in', '');
    return machine;
  };
  const one = await fleet.add('one', 'url', create());
  const repo = `file://${project.remote.path}`;
  const dispatch = (name) => roam.dispatch({ name, on: 'auto', agent: 'gated', repo, prompt: '[hold go]' });
  const agents = await Promise.all(['a', 'b', 'c'].map(dispatch));
  expect(agents.map(({ dispatched }) => dispatched.machine).sort()).toEqual(['auto', 'auto', 'one']);
  const [second, third] = await roam.sessions('m:auto');
  expect(second).toMatchObject({
    dormant: 'queued',
    summary: expect.stringMatching(/local: gated is not signed in\. one: .*max_working/),
  });
  await roam.session(third.id).send('And then this');

  await roam.killServer();
  await fleet.add('two', 'join', create());
  await roam.becomes(second.id, { machine: 'two', state: 'working' });
  expect(await roam.show(third.id)).toMatchObject({ machine: 'auto' });
  one.write('go', '');
  await roam.becomes(third.id, { machine: 'one', name: third.name });
  await one.scripted.hears(one.session(third.id), 'And then this');
  expect(one.scripted.prompts(one.session(third.id))).toEqual(['[hold go]', 'And then this']);
  expect(await roam.sessions()).toHaveLength(3);
});

test(
  'a dispatch that waits can be stopped, resumed and removed, and says why it failed',
  nightly,
  async ({ roam, scripted, fleet }) => {
    withSignIn(scripted);
    const box = fleet.create();
    withSignIn(box.scripted);
    await fleet.add('box', 'url', box);
    const agent = await roam.dispatch({
      name: 'task',
      on: 'auto',
      agent: 'gated',
      repo: 'file:///absent.git',
      prompt: 'A task',
    });
    expect(await refusal(agent.logs())).toContain('has not started on any machine');
    expect(await agent.stop()).toMatchObject({ state: 'stopped' });
    box.write('signed-in', '');
    await agent.respawn();
    await agent.becomes({ state: 'failed', summary: expect.stringContaining('clone') });
    expect(await agent.messages()).toMatchObject([{ text: 'A task', status: 'refused' }]);
    await roam.ok(['rm', 'task']);
    expect(await roam.sessions()).toEqual([]);
    expect(await refusal(roam.dispatch({ on: 'auto', agent: 'typo', repo: 'file:///absent.git' }))).toContain(
      'no agent "typo"',
    );
  },
);

test(
  'a dispatch whose answer is lost starts one agent, however often the hub and the client try',
  nightly,
  async ({ roam, fleet }) => {
    const box = await fleet.add('box');
    await roam.api.get('/profiles', { on: 'box' });
    box.link.drop('down');
    const body = { on: 'box', cwd: box.folder, prompt: 'Only once' };
    const first = await keyed(roam.api, '/agents', body);
    expect(first).toMatchObject({ machine: 'auto', dormant: 'queued' });
    await expect.poll(() => box.sessions()).toHaveLength(1);
    await Promise.all([roam.killServer(), box.killServer()]);
    await box.up();
    expect(await keyed(roam.api, '/agents', body)).toMatchObject({ id: first.id });
    await roam.becomes(first.id, { machine: 'box', state: 'completed' });
    expect(await box.sessions()).toHaveLength(1);
    expect(box.scripted.prompts(box.session(first.id))).toEqual(['Only once']);
  },
);

test('a team stays on one machine, and a plain group need not', nightly, async ({ roam, scripted, fleet }) => {
  const box = await fleet.add('box');
  const there = (fields) => roam.api.post('/agents', { on: 'box', cwd: box.folder, ...fields });
  await there({ group: 'team', coordinator: true, prompt: 'Lead the team' });
  expect(await refusal(scripted.dispatch({ group: 'team' }))).toContain(
    'A team lives on one machine for now. "team" is on box',
  );
  expect(await there({ group: 'team', on: 'auto' })).toMatchObject({ machine: 'box' });
  await scripted.dispatch({ group: 'label' });
  await there({ group: 'label' });
  expect(await refusal(there({ group: 'label', coordinator: true, prompt: 'Lead them' }))).toContain(
    'A team lives on one machine',
  );
});
