// After a restore a worktree's files, index and branch agree, and no later commit is lost.

import { rmSync } from 'node:fs';
import { CURRENT_PROGRAM, forEachRelease } from '../../compat/releases.ts';
import { expect } from '../../support/fixtures.ts';
import { Checkout, test } from '../../support/project.ts';

const DIRTY = 'M  shared.txt\n?? draft.txt';

/** A stopped agent with a commit, a staged change and an untracked file. */
async function agentWithWork(project, name: string, fields?) {
  const agent = await project.run({ name, ...fields });
  const head = agent.tree.commit({ [`${name}.txt`]: 'before\n' });
  agent.tree.write({ 'shared.txt': 'staged\n', 'draft.txt': 'draft\n' }).git('add', 'shared.txt');
  await agent.stop();
  return Object.assign(agent, { head, branch: `roam/${name}` });
}

function commitOnly(tree: Checkout, name: string, text = 'later\n') {
  tree.write({ [name]: text }).git('add', name);
  tree.git('commit', '-m', `Later ${name}`, name);
  return tree.head;
}

const stateOf = (tree: Checkout) => ({
  branch: tree.git('branch', '--show-current'),
  head: tree.head,
  status: tree.status,
});

test('a restore loses no commit, whatever has happened to the repository since the backup', {
  tag: '@nightly',
}, async ({ roam, project }) => {
  const { main } = project;
  await roam.addRepo(`file://${project.remote.path}`, { name: 'cloned' });
  const [ahead, clashing, rebased, deleted, detached, merging] = await Promise.all(
    ['ahead', 'clashing', 'rebased', 'deleted', 'detached', 'merging'].map((name) => agentWithWork(project, name)),
  );
  const inClone = await agentWithWork(project, 'in-clone', { repo: 'cloned' });
  main.commit({ 'merging.txt': 'theirs\n' });
  merging.tree.sh('git reset -q --hard; git merge main || true');
  const conflict = stateOf(merging.tree);
  const { path } = await roam.json(['backup']);
  await roam.down();

  ahead.tree.sh('git add draft.txt; git commit -qm Draft draft.txt');
  const later = [ahead, inClone].map(({ tree }) => commitOnly(tree, 'later.txt'));
  const clash = commitOnly(clashing.tree, 'draft.txt', 'rewritten\n');
  rebased.tree.sh('git reset -q --hard; git rebase -q main');
  const newBase = rebased.tree.head;
  detached.tree.git('switch', '--detach');
  const loose = commitOnly(detached.tree, 'loose.txt');
  merging.tree.git('merge', '--abort');
  main.sh(`git worktree remove --force '${deleted.tree.path}'; git branch -D roam/deleted`);
  main.sh('git reflog expire --expire=now --all; git gc -q --prune=now');
  expect(main.tries('cat-file', '-e', deleted.head)).toBe(false);

  await roam.ok(['restore', path, '--force']);
  expect([ahead, inClone, clashing, rebased, deleted, detached, merging].map(({ tree }) => stateOf(tree))).toEqual([
    { branch: ahead.branch, head: later[0], status: 'M  shared.txt' },
    { branch: inClone.branch, head: later[1], status: DIRTY },
    { branch: 'roam/clashing-restored', head: clashing.head, status: DIRTY },
    { branch: 'roam/rebased-restored', head: rebased.head, status: DIRTY },
    { branch: deleted.branch, head: deleted.head, status: DIRTY },
    { branch: detached.branch, head: detached.head, status: DIRTY },
    conflict,
  ]);
  expect(main.git('rev-parse', clashing.branch, rebased.branch, 'detached-before-restore').split('\n')).toEqual([
    clash,
    newBase,
    loose,
  ]);
  main.git('fsck', '--no-dangling');

  await ahead.commit({ message: 'The rest' });
  await ahead.merge();
  expect(['later.txt', 'draft.txt', 'shared.txt'].map(main.read)).toEqual(['later\n', 'draft\n', 'staged\n']);
  expect((await clashing.show()).worktree.branch).toBe('roam/clashing-restored');
});

test('a repository that is gone comes back from the backup, with its submodule', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const library = Checkout.init(roam, 'library');
  library.commit({ 'library.txt': 'one\n' });
  const agent = await agentWithWork(project, 'work');
  agent.tree.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.path, 'library');
  const inner = agent.tree.at('library').commit({ 'library.txt': 'two\n' });
  const before = stateOf(agent.tree);
  const { path } = await roam.json(['backup']);
  await roam.down();
  for (const folder of [project.main.path, roam.home]) rmSync(folder, { recursive: true });

  expect((await roam.json(['restore', path])).notes).toEqual([expect.stringContaining('is gone')]);
  expect([stateOf(agent.tree), agent.tree.at('library').head]).toEqual([before, inner]);
  agent.tree.git('rm', '--force', 'library');
  await agent.commit({ message: 'The rest' });
  await agent.merge();
  const [{ path: clone }] = await roam.api.get('/repos');
  expect(new Checkout(roam, clone).read('draft.txt')).toBe('draft\n');
});

test('an unfinished rebase can go on, and cannot move a branch that has changed since', async ({ roam, project }) => {
  const { tree, branch, head } = await agentWithWork(project, 'work');
  project.main.commit({ 'work.txt': 'theirs\n' });
  tree.sh('git reset -q --hard; git rebase main || true');
  const conflict = stateOf(tree);
  const { path } = await roam.json(['backup']);
  await roam.down();
  tree.git('rebase', '--abort');
  const later = commitOnly(tree, 'later.txt');

  await roam.ok(['restore', path, '--force']);
  expect(stateOf(tree)).toEqual(conflict);
  tree.git('rebase', '--abort');
  expect(stateOf(tree)).toMatchObject({ branch: `${branch}-restored`, head });
  expect(project.main.git('rev-parse', branch)).toBe(later);
});

forEachRelease((release) => {
  test("restoring the release's backup, which has no commits, undoes no later commit", { tag: '@nightly' }, async ({
    roam,
    project,
  }) => {
    roam.program = release.program;
    const [same, ahead, rebased] = await Promise.all(
      ['same', 'ahead', 'rebased'].map((name) => agentWithWork(project, name)),
    );
    const { path } = await roam.json(['backup']);
    await roam.down();
    const later = commitOnly(ahead.tree, 'later.txt');
    project.main.commit({ 'upstream.txt': 'new\n' });
    rebased.tree.sh('git reset -q --hard; git rebase -q main');

    roam.program = CURRENT_PROGRAM;
    await roam.ok(['restore', path, '--force']);
    const unstaged = ' M shared.txt\n?? draft.txt';
    expect([same, ahead, rebased].map(({ tree }) => stateOf(tree))).toEqual([
      { branch: same.branch, head: same.head, status: DIRTY },
      { branch: ahead.branch, head: later, status: unstaged },
      { branch: 'roam/rebased-restored', head: rebased.head, status: unstaged },
    ]);
  });
});
