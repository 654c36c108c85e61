// Committing, merging and pushing an agent's work, without GitHub.

import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { LINES, test } from '../../support/project.ts';

/** An agent that has put its own name on one line of shared.txt, and has not committed that. */
const reworded = (project, name: string, line = 1) =>
  project.run({ name, prompt: `#1 Reword it\n[run sed -i ${line}s/line/${name}/ shared.txt]` });

/** A stopped agent, dispatched to the repository "app", with one commit that adds `NAME.txt`. */
async function committed(project, name: string) {
  await project.roam.addRepo(project.main.path);
  const agent = await project.stopped(name, { repo: 'app' });
  agent.tree.commit({ [`${name}.txt`]: `${name}\n` });
  return agent;
}

test('an agent may read its diff, but may not land its work', { tag: '@nightly' }, async ({ project, scripted }) => {
  const agent = await reworded(project, 'first');
  const itself = agent.as(scripted.apiOf(agent));
  for (const step of ['commit', 'push', 'pullRequest', 'merge', 'fix'])
    expect(await refusal(itself[step]()), step).toContain('only a person may do that');
  expect(await itself.diff()).toContain('+first 1');
});

test("a commit takes its message from the prompt's first line, and is made once", { tag: '@nightly' }, async ({
  project,
}) => {
  const agent = await reworded(project, 'first');
  expect((await agent.commit()).summary).toMatch(/^Committed 1 file: \w+ #1 Reword it$/);
  expect(await refusal(agent.commit())).toContain('nothing to commit');
});

test("a commit has the user's name, and its message stays text", { tag: '@nightly' }, async ({ project }) => {
  const agent = await reworded(project, 'first');
  await agent.commit({ message: '--amend $(x)' });
  expect(agent.tree.git('log', '-1', '--format=%an %s')).toBe('Test --amend $(x)');
});

test('a hook that refuses a commit or a push is quoted', { tag: '@nightly' }, async ({ project }) => {
  const agent = await reworded(project, 'first');
  project.main.write({ '.git/hooks/pre-commit': '#!/bin/sh\necho "lint: no"; exit 1\n' }, 0o755);
  project.main.write({ '.git/hooks/pre-push': '#!/bin/sh\necho 3 tests failed; exit 1\n' }, 0o755);
  expect(await refusal(agent.commit())).toContain('lint: no');
  agent.tree.git('commit', '--no-verify', '-am', 'Reword');
  expect(await refusal(agent.push())).toContain('3 tests failed');
});

test('uncommitted work is not merged', { tag: '@nightly' }, async ({ project }) => {
  const agent = await reworded(project, 'first');
  expect(await refusal(agent.merge())).toMatch(/has 1 uncommitted file.*`roam commit first`/s);
});

test("a merge overwrites nothing in the user's checkout, not even an ignored file", { tag: '@nightly' }, async ({
  project,
}) => {
  const { main } = project;
  const agent = await project.stopped('task');
  agent.tree.sh('echo new > new.local; git add -f new.local; git commit -m New');
  const begin = main.head;
  main.write({ 'src/index.js': 'mine\n' });
  expect(await refusal(agent.merge())).toMatch(/has uncommitted changes:\s+src\/index.js/);
  main.write({ 'new.local': 'mine, and ignored\n' }).git('checkout', '.');
  expect(await refusal(agent.merge())).toContain('new.local');
  expect([main.head, main.read('new.local')]).toEqual([begin, 'mine, and ignored\n']);

  main.sh('rm new.local');
  expect(await agent.merge()).toMatchObject({ session: { merged: true, readyForReview: false } });
  expect([main.head, main.status]).toEqual([agent.tree.head, '']);
});

test('a conflict goes back to the agent, and its work is merged once that is resolved', { tag: '@nightly' }, async ({
  project,
  scripted,
}) => {
  const agent = await reworded(project, 'second');
  await agent.commit();
  expect(await refusal(agent.fix())).toContain('no conflict and no failing check');
  project.main.commit({ 'shared.txt': LINES.replace('line 1', 'first 1') });
  expect(await refusal(agent.merge())).toMatch(/conflicts with main in:\s+shared.txt/);

  await agent.stop();
  await agent.fix();
  await scripted.hears(agent, /Run `git merge main`.*- shared.txt/s);
  await agent.ask('[run git merge main]');
  expect(await refusal(agent.commit())).toContain('not resolved');
  agent.tree.sh('git checkout --ours shared.txt; git add shared.txt');
  await agent.commit();
  await agent.merge();
  expect(project.main.read('shared.txt')).toBe(LINES.replace('line 1', 'second 1'));
});

test('a merge into a branch that is not checked out touches neither the checkout nor the remote', {
  tag: '@nightly',
}, async ({ project }) => {
  const { main, remote } = project;
  const [top, end] = [await reworded(project, 'top', 1), await reworded(project, 'end', 20)];
  const begin = main.head;
  main.git('switch', '-c', 'aside');
  for (const agent of [top, end]) await agent.commit();
  await end.merge({ method: 'squash' });
  await top.merge();
  expect(main.git('show', 'main:shared.txt')).toBe(
    LINES.replace('line 1', 'top 1').replace('line 20', 'end 20').trimEnd(),
  );
  expect([main.head, main.status, remote.head]).toEqual([begin, '', begin]);
});

test('roam rm --merged keeps the sessions that are pinned or not merged', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  for (const name of ['plain', 'pinned']) await (await committed(project, name)).merge();
  await project.run({ name: 'untouched' });
  await roam.session('pinned').update({ pinned: true });
  expect(await roam.ok(['rm', '--merged'])).toContain('Kept "pinned". It is pinned.');
  expect((await roam.sessions()).map(({ name }) => name)).toEqual(['pinned', 'untouched']);
  expect(project.main.branches).toEqual(['main', 'roam/pinned', 'roam/untouched']);
});

test('work whose base branch is gone is merged into the branch that --into names', { tag: '@nightly' }, async ({
  project,
}) => {
  const { main } = project;
  main.git('switch', '-c', 'topic');
  const agent = await project.stopped('task');
  main.sh('git switch main; git branch -d topic');
  agent.tree.commit({ 'log.txt': 'a\n' });
  expect(await refusal(agent.merge())).toContain('--into');
  expect(await refusal(agent.merge({ into: 'mian' }))).toContain('no other branch');
  await agent.merge({ into: 'main' });
  expect(main.read('log.txt')).toBe('a\n');
  expect((await agent.show()).worktree.base).toBe('main');
});

test('work that goes on after a squash is merged as its diff shows it', { tag: '@nightly' }, async ({ project }) => {
  const agent = await project.stopped('task');
  agent.tree.commit({ 'log.txt': 'a\n', 'debug.txt': 'debug\n' });
  await agent.merge({ method: 'squash' });
  for (const line of ['git rm debug.txt', 'echo b >> log.txt']) {
    agent.tree.sh(`${line}; git commit -am More`);
    expect(await agent.show(), line).toMatchObject({ merged: false, changes: { files: 1, commits: 1 } });
    await agent.merge({ method: 'squash' });
    expect(project.main.git('diff', 'roam/task')).toBe('');
  }
});

test('a local merge says how to publish it, and merge --push does so', async ({ project }) => {
  const { main, remote } = project;
  const agent = await committed(project, 'task');
  expect((await agent.merge({ method: 'squash' })).summary).toContain(`git -C ${main.path} push origin main`);
  await agent.merge({ push: true });
  expect(remote.head).toBe(main.head);
});

test('merge --push does not move a branch that the user switches to during the push', { tag: '@nightly' }, async ({
  project,
}) => {
  const { main, remote } = project;
  const agent = await committed(project, 'task');
  const before = main.head;
  main.write(
    { '.git/hooks/pre-push': `#!/bin/sh\nenv -u GIT_DIR git -C ${main.path} switch -c mine; rm "$0"\n` },
    0o755,
  );
  await agent.merge({ push: true });
  expect([main.git('rev-parse', 'mine'), main.git('rev-parse', 'main')]).toEqual([before, remote.head]);
});

test("merge --push publishes only the agent's work, when the user's branch has diverged", { tag: '@nightly' }, async ({
  project,
}) => {
  const { main, remote } = project;
  const unpushed = main.commit({ 'shared.txt': 'mine\n' });
  project.pushElsewhere({ 'shared.txt': 'theirs\n' });
  const agent = await committed(project, 'task');
  expect(agent.session.warnings.join()).toContain('without 1 unpushed commit of main');
  expect(await refusal(agent.merge())).toContain('main conflicts with origin/main');
  expect(await refusal(agent.fix())).toContain('no conflict');
  expect((await agent.merge({ push: true })).summary).toContain('Pull to update it');
  expect([remote.head, main.head]).toEqual([agent.tree.head, unpushed]);
});

test('a session without changes has nothing to push', { tag: '@nightly' }, async ({ project }) => {
  expect(await refusal((await project.run()).push())).toContain('has no changes');
});

test('a forced push replaces only commits that the branch once had', { tag: '@nightly' }, async ({ project }) => {
  const agent = await committed(project, 'task');
  expect((await agent.push()).summary).toBe('Pushed roam/task to origin.');
  agent.tree.git('commit', '--amend', '-m', 'Reworded');
  expect(await refusal(agent.push())).toContain('roam push --force');
  await agent.push({ force: true });
  const theirs = project.pushElsewhere({ 'b.txt': 'b\n' }, 'roam/task');
  agent.tree.git('fetch');
  expect(await refusal(agent.push({ force: true }))).toContain('someone else has pushed');
  expect(project.remote.git('rev-parse', 'roam/task')).toBe(theirs);
});

test('a pull request needs a remote on GitHub', { tag: '@nightly' }, async ({ project }) => {
  expect(await refusal((await committed(project, 'task')).pullRequest())).toContain('is not on GitHub');
});
