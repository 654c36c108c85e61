// A push that would publish commits which the session did not make lists them, and needs a confirmation.

import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/github.ts';

const confirmationIn = (reason: string) => /--confirm [\da-f,]+/.exec(reason)[0].split(' ');

/** Merges the agent "a" locally, without a push. Returns the agent "b", which has merged that main into its branch. */
async function withOthersWork(project) {
  const [a, b] = [await project.stopped('a'), await project.stopped('b')];
  a.tree.commit({ 'a.txt': 'a\n' }, 'Work of A');
  b.tree.commit({ 'b.txt': 'b\n' }, 'Work of B');
  await a.merge();
  b.tree.git('merge', 'main');
  return b;
}

test("merge --push lists the commits that are not the session's own", { tag: '@nightly' }, async ({ project }) => {
  const b = await withOthersWork(project);
  const before = project.remote.head;
  const reason = await refusal(b.merge({ push: true }));
  expect(reason).toContain('Work of A');
  expect(reason).not.toMatch(/Work of B|Merge branch/);
  expect(await refusal(b.merge({ push: true, method: 'squash' }))).toContain('Work of A');
  expect(project.remote.head).toBe(before);
});

test('roam merge --confirm covers only the commits that were listed', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const { main, remote } = project;
  const b = await withOthersWork(project);
  const before = remote.head;
  const reason = await roam.refused(['merge', 'b', '--push']);

  main.commit({ 'private.txt': 'private\n' }, 'Not for the public');
  b.tree.git('rebase', 'main');
  const again = await roam.refused(['merge', 'b', '--push', ...confirmationIn(reason)]);
  expect(again).toContain('Not for the public');
  expect(again).not.toContain('Work of B');
  expect(remote.head).toBe(before);
  expect((await b.cli('merge', '--push', ...confirmationIn(again))).summary).toContain('2 other commits');
  expect(remote.head).toBe(b.tree.head);
});

test('push and pr ask about the unpushed commits that the agent began from, even once they are rebased', async ({
  roam,
  project,
  github,
}) => {
  const { main, remote } = project;
  main.commit({ 'private.txt': 'private\n' }, 'Not for the public');
  const agent = await project.stopped('task');
  agent.tree.commit({ 'a.txt': 'a\n' }, 'Own work');
  expect(await refusal(agent.push())).toContain('Not for the public');
  project.pushElsewhere({ 'theirs.txt': 'theirs\n' });
  agent.tree.git('pull', '--rebase', 'origin', 'main');
  const reason = await roam.refused(['pr', 'task']);
  expect(reason).toMatch(/1 commit .*\n.*Not for the public\n/);
  expect([remote.branches, github.pulls]).toEqual([['main'], []]);

  await agent.cli('pr', ...confirmationIn(reason));
  agent.tree.commit({ 'a.txt': 'more\n' });
  await agent.push();
  expect(remote.git('rev-parse', 'roam/task')).toBe(agent.tree.head);
});

test('on a terminal, push asks before it publishes other commits', { tag: '@nightly' }, async ({ roam, project }) => {
  const b = await withOthersWork(project);
  for (const [answer, exitCode] of [
    ['', 1],
    ['y', 0],
  ]) {
    expect(project.remote.branches).toEqual(['main']);
    const terminal = roam.inTerminal(['push', 'b']);
    await terminal.shows(/Work of A.*\[y\/N\]/s);
    terminal.type(`${answer}\r`);
    expect(await terminal.exited).toMatchObject({ exitCode });
  }
  expect(project.remote.git('rev-parse', 'roam/b')).toBe(b.tree.head);
});
