// Forking a turn into a new worktree, and comparing two sessions.

import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { Checkout } from '../../support/project.ts';
import { test, withTurns } from '../../support/turns.ts';

const NIGHTLY = { tag: '@nightly' };

async function fork(roam, ...args: string[]) {
  const session = await roam.json(['fork', ...args]);
  const agent = withTurns(roam, roam.session(session.id));
  await agent.reaches('idle', 'completed');
  return Object.assign(agent, { session, tree: new Checkout(roam, session.worktree.path) });
}

test("a fork has a turn's files and conversation in a worktree of its own, and can be compared with its source", async ({
  roam,
  task,
  scripted,
}) => {
  const other = await fork(roam, 'task', '--turn', '2', '--name', 'other', 'Try another way');
  expect([other.tree.read('one.txt'), other.tree.read('two.txt')]).toEqual(['one\n', 'two\n']);
  expect(other.session.worktree).toMatchObject({ branch: 'roam/other', base: 'main' });
  expect(task.tree.status).toBe('?? one.txt');

  const prompt = await scripted.hears(other, 'Try another way');
  expect(prompt).toContain(`You now work in ${other.tree.path}`);
  expect(prompt).toMatch(/echo one.*echo two/s);
  expect(prompt).not.toContain('rm two.txt');
  expect(await roam.ok(['diff', 'other', '--against', 'task', '--stat'])).toMatch(
    /modified +\+0 -1 +one\.txt\nadded +\+1 -0 +two\.txt\n/,
  );
});

test(
  "a fork starts from now, with the source's commits, index, model, folder and included files",
  NIGHTLY,
  async ({ roam, project, scripted }) => {
    project.main.commit({ '.worktreeinclude': 'key.local\n' });
    project.main.write({ 'key.local': 'key\n' });
    const source = await project.run({ name: 'source', model: 'large', cwd: 'src' });
    source.tree.commit({ 'a.txt': 'a\n' });
    source.tree.write({ 'staged.txt': 's\n', 'loose.txt': 'l\n' }).git('add', 'staged.txt');

    const copy = await fork(roam, 'source');
    expect(copy.session).toMatchObject({ name: 'source-fork', cwd: `${copy.tree.path}/src` });
    expect([copy.tree.head, copy.tree.status, copy.tree.read('key.local')]).toEqual([
      source.tree.head,
      source.tree.status,
      'key\n',
    ]);
    expect(scripted.launches(copy)[0].args).toContain('large');
    expect(scripted.prompts(copy)).toEqual([]);
  },
);

test('the commits that a fork has inherited count as its own unsaved work', NIGHTLY, async ({ roam, task }) => {
  await task.works('git add --all; git commit -qm Inherited');
  const copy = await fork(roam, 'task');
  await task.remove({ force: true });
  await copy.stop();
  expect(await refusal(copy.remove())).toContain('neither pushed nor merged');
  await copy.merge();
  expect((await copy.show()).merged).toBe(true);
});

test('a fork during a turn starts from before that turn', NIGHTLY, async ({ roam, task }) => {
  task.tree.write({ 'mine.txt': 'mine\n' });
  await task.send('[hold go]');
  task.tree.write({ 'half.txt': 'half\n' });
  const copy = await fork(roam, 'task');
  expect(copy.tree.status).toBe('?? mine.txt\n?? one.txt');
  expect((await copy.commit()).summary).toContain('task-fork');
  expect(await roam.refused(['fork', 'task', '--turn', '4'])).toContain('still under way');
});

test(
  'an agent in your own folder, and an archived one, can be forked too',
  NIGHTLY,
  async ({ roam, project, task }) => {
    const here = withTurns(roam, await project.run({ name: 'here', worktree: false }));
    await here.works('echo here > here.txt');
    expect((await fork(roam, 'here', '--turn', '1')).tree.status).toBe('?? here.txt');
    await roam.ok(['archive', task.id, '--force']);
    expect((await fork(roam, 'task', '--turn', '2')).tree.status).toBe('?? one.txt\n?? two.txt');
  },
);

test('a fork that is refused leaves nothing behind', NIGHTLY, async ({ roam, project, task }) => {
  expect(await roam.refused(['fork', 'task', '--name', 'task'])).toContain('already goes by');
  expect(await roam.refused(['fork', 'task', '--agent', 'nobody'])).toContain('nobody');
  expect(project.main.branches).toEqual(['main', 'roam/task']);
  expect(project.main.git('for-each-ref', '--format=%(refname)', 'refs/roam')).toBe(`refs/roam/turns/${task.id}`);
});
