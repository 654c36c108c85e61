// An agent's changes: their diff, their counts, and when they are ready for review.

import { randomBytes } from 'node:crypto';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/project.ts';

/** An agent named "task" with every kind of change, in a repository whose settings would spoil a diff. */
async function withChanges(project) {
  const { main } = project;
  main.commit({ 'old.txt': 'old\n' });
  main.sh('git config diff.noprefix true; git config color.ui always');
  main.sh('git config diff.external false; git config diff.renames false');
  const agent = await project.run({ name: 'task' });
  const { tree } = agent;
  tree.commit({ 'src/index.js': 'start\ncommitted\n' }, 'Go on');
  main.commit({ 'later.txt': 'not its work\n' });
  tree.sh('git merge -q main; mv shared.txt "mö ved.txt"; git rm -q old.txt; git init -q empty');
  tree.write({
    'new\tfile': 'untracked \x1b[2Kline\n',
    'logo.png': Buffer.from([0, 1, 2]),
    'cache.local': 'ignored\n',
  });
  return agent;
}

test('the changes cover commits, uncommitted and untracked files, renames and binaries', async ({ project }) => {
  const agent = await withChanges(project);
  const { files, counts, commits, base } = await agent.changes();
  expect(files).toMatchObject([
    { path: 'logo.png', from: null, status: 'added', binary: true, insertions: 0, deletions: 0 },
    { path: 'mö ved.txt', from: 'shared.txt', status: 'renamed', binary: false, insertions: 0, deletions: 0 },
    { path: 'new\tfile', from: null, status: 'added', binary: false, insertions: 1, deletions: 0 },
    { path: 'old.txt', from: null, status: 'deleted', binary: false, insertions: 0, deletions: 1 },
    { path: 'src/index.js', from: null, status: 'modified', binary: false, insertions: 1, deletions: 0 },
  ]);
  expect([base, commits.at(-1).subject]).toEqual([project.main.head, 'Go on']);
  expect(counts).toMatchObject({ files: 5, insertions: 2, deletions: 1, commits: 2 });
  expect((await agent.show()).changes).toEqual(counts);
});

test('the changes can be limited to paths within the worktree', { tag: '@nightly' }, async ({ project }) => {
  const agent = await withChanges(project);
  expect((await agent.changes('src', 'old.txt')).files).toHaveLength(2);
  expect(await refusal(agent.changes('../app'))).toContain('not a path within the worktree');
});

test('reading the changes alters neither the index nor the repository', { tag: '@nightly' }, async ({ project }) => {
  const agent = await withChanges(project);
  const { tree } = agent;
  const before = tree.status;
  await Promise.all([agent.changes(), agent.show(), agent.diff({ binary: true })]);
  expect(tree.status).toBe(before);
  expect(tree.tries('cat-file', '-e', tree.git('hash-object', 'logo.png'))).toBe(false);
});

test('roam diff --binary prints a patch that git applies', async ({ roam, project }) => {
  const { tree } = await withChanges(project);
  const copy = project.main.clone('copy');
  copy.write({ '../patch': await roam.ok(['diff', 'task', '--binary']) }).git('apply', '../patch');
  expect(copy.sh(`diff -r -x .git -x empty -x cache.local . ${tree.path}`)).toBe('');
});

test('roam diff --stat shows both names of a renamed file', { tag: '@nightly' }, async ({ roam, project }) => {
  await withChanges(project);
  expect(await roam.ok(['diff', 'task', '--stat'])).toMatch(/renamed +\+0 -0 +shared.txt → mö ved.txt/);
});

test('on a terminal, roam diff shows control characters as symbols', { tag: '@nightly' }, async ({ roam, project }) => {
  await withChanges(project);
  await roam.inTerminal(['diff', 'task', '--no-pager', 'new\tfile']).shows('+untracked ␛[2Kline');
});

test('a huge change is counted whole, listed in part, and streamed', { tag: '@nightly' }, async ({ roam, project }) => {
  const agent = await project.stopped('huge');
  agent.tree.write(Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`many/${index}.txt`, `${index}\n`])));
  agent.tree.write({ 'big.log': randomBytes(10_000_000).toString('hex') }).sh('seq 500000 > long.txt');
  const { files, counts } = await agent.changes();
  expect([files.length, files[0], counts]).toMatchObject([
    3000,
    { path: 'big.log', binary: true },
    { files: 5002, insertions: 505_000 },
  ]);
  expect(await roam.ok(['diff', 'huge'])).toMatch(/\n\+500000\n.*many\/999.txt/s);
  expect(agent.tree.sh(`${roam.shellCommand} diff huge | head -1`)).toBe('diff --git a/big.log b/big.log\n');
  expect(await refusal(agent.remove())).toContain('… and 4987 more');
});

test('a session is ready for review only while it has changes of its own', { tag: '@nightly' }, async ({ project }) => {
  const agent = await project.run({ prompt: 'Only look around' });
  expect(agent.session).toMatchObject({
    state: 'completed',
    readyForReview: false,
    merged: false,
    changes: { files: 0 },
  });
  project.main.commit({ 'other.txt': 'other\n' });
  for (const line of [
    'git merge main',
    'touch a; git add a; git commit -m a',
    'git switch -c other main',
    'git switch -; git reset --hard main',
  ]) {
    await agent.ask(`[run ${line}]`);
    expect(await agent.show(), line).toMatchObject({ readyForReview: line.includes('commit'), merged: false });
  }
});

test('clients learn at the end of a turn that a session is ready for review', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const agent = await project.run();
  const events = await (await roam.device()).socket('/events');
  await agent.ask('[run echo more >> shared.txt]');
  await expect
    .poll(() => events.frames.at(-1).session)
    .toMatchObject({ readyForReview: true, changes: { files: 1, uncommitted: 1 } });
  expect(await roam.ok(['ls'])).toContain('review: 1 file +1 -0');
});

test('in the middle of a turn, a session is not ready for review and cannot be merged', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const agent = await project.run({ prompt: '[run echo more >> shared.txt]' });
  await agent.send('[hold go]');
  expect(await agent.reaches('working')).toMatchObject({ readyForReview: false });
  expect(await refusal(agent.merge())).toContain('in the middle of a turn');
  roam.write('go', '');
  await agent.reaches('completed');

  await agent.send('[permission]');
  await agent.reaches('needs-input');
  expect(await refusal(agent.merge())).toContain('in the middle of a turn');
});

test('a new server notices a commit and a change of branch that happened without it', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const agent = await project.run({ prompt: '[run echo more >> shared.txt]' });
  await roam.killServer();
  agent.tree.sh('git switch -c renamed; git commit -am More');
  await agent.becomes({ readyForReview: true, worktree: { branch: 'renamed' } });
});

test('work that the user has squashed counts as merged, until the agent does more', { tag: '@nightly' }, async ({
  project,
}) => {
  const agent = await project.run({ name: 'task', prompt: '[run echo more >> shared.txt; git commit -qam More]' });
  project.main.sh('git merge --squash roam/task; git commit -m Squash');
  expect(await agent.show()).toMatchObject({ readyForReview: false, merged: true });
  await agent.ask('[run echo again > again.txt]');
  expect(await agent.show()).toMatchObject({ readyForReview: true, merged: false, changes: { files: 1, commits: 0 } });
});
