// Diffs, counts, and landing without GitHub.

import { randomBytes } from 'node:crypto';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { LINES, test } from '../../support/project.ts';

test('diff covers commits, uncommitted and untracked files, renames and binaries', async ({ roam, project }) => {
  const { main } = project;
  main.commit({ 'old.txt': 'old\n' });
  main.sh(
    'git config diff.noprefix true; git config color.ui always; git config diff.external false; git config diff.renames false',
  );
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
  const before = tree.status;

  const { files, counts, commits, base } = await agent.changes();
  expect(files).toEqual([
    { path: 'logo.png', from: null, status: 'added', binary: true, insertions: 0, deletions: 0 },
    { path: 'mö ved.txt', from: 'shared.txt', status: 'renamed', binary: false, insertions: 0, deletions: 0 },
    { path: 'new\tfile', from: null, status: 'added', binary: false, insertions: 1, deletions: 0 },
    { path: 'old.txt', from: null, status: 'deleted', binary: false, insertions: 0, deletions: 1 },
    { path: 'src/index.js', from: null, status: 'modified', binary: false, insertions: 1, deletions: 0 },
  ]);
  expect([base, commits.at(-1).subject]).toEqual([main.head, 'Go on']);
  expect(counts).toMatchObject({ files: 5, insertions: 2, deletions: 1, commits: 2 });
  expect((await agent.show()).changes).toEqual(counts);
  expect(await roam.ok(['diff', 'task', '--stat'])).toMatch(/renamed +\+0 -0 +shared.txt → mö ved.txt/);
  expect((await agent.changes('src', 'old.txt')).files).toHaveLength(2);
  expect(await refusal(agent.changes('../app'))).toContain('not a path within the worktree');

  const copy = main.clone('copy');
  copy.write({ '../patch': await roam.ok(['diff', 'task', '--binary']) }).git('apply', '../patch');
  expect(copy.sh(`diff -r -x .git -x empty -x cache.local . ${tree.path}`)).toBe('');
  const terminal = roam.inTerminal(['diff', 'task', '--no-pager', 'new\tfile']);
  await terminal.shows('+untracked ␛[2Kline');
  const isStored = tree.tries('cat-file', '-e', tree.git('hash-object', 'logo.png'));
  expect([tree.status, isStored], 'looking changes neither the index nor the repository').toEqual([before, false]);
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

test('a session is ready for review from the end of its turn until its work is merged', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const { main } = project;
  const agent = await project.run({ name: 'task', prompt: 'Only look around' });
  expect(agent.session).toMatchObject({
    state: 'completed',
    readyForReview: false,
    merged: false,
    changes: { files: 0 },
  });
  main.commit({ 'other.txt': 'other\n' });
  for (const line of [
    'git merge main',
    'touch a; git add a; git commit -m a',
    'git switch -c other main',
    'git switch -; git reset --hard main',
  ]) {
    await agent.ask(`[run ${line}]`);
    expect(await agent.show(), line).toMatchObject({ readyForReview: line.includes('commit'), merged: false });
  }

  const events = await (await roam.device()).socket('/events');
  await agent.ask('[run echo more >> shared.txt]');
  await expect
    .poll(() => events.frames.at(-1).session)
    .toMatchObject({ readyForReview: true, changes: { files: 1, uncommitted: 1 } });
  expect(await roam.ok(['ls'])).toContain('review: 1 file +1 -0');
  await agent.send('[hold go]');
  expect(await agent.reaches('working')).toMatchObject({ readyForReview: false });
  expect(await refusal(agent.merge())).toContain('in the middle of a turn');
  roam.write('go', '');
  await agent.reaches('completed');

  await agent.send('[permission]');
  await agent.reaches('needs-input');
  expect(await refusal(agent.merge())).toContain('in the middle of a turn');
  await agent.answer('approve');

  await roam.killServer();
  agent.tree.sh('git switch -c renamed; git commit -am More');
  await agent.becomes({ readyForReview: true, worktree: { branch: 'renamed' } });
  main.sh('git merge --squash renamed; git commit -m Squash');
  expect(await agent.show()).toMatchObject({ readyForReview: false, merged: true });
  await agent.ask('[run echo again > again.txt]');
  expect(await agent.show()).toMatchObject({
    readyForReview: true,
    merged: false,
    changes: { files: 1, commits: 0 },
  });
});

test('a local commit and merge happen only when they are safe, and conflicts go back to the agent', {
  tag: '@nightly',
}, async ({ roam, project, scripted }) => {
  const { main, remote } = project;
  const first = await project.run({
    name: 'first',
    prompt: '#1 Reword the top\n[run sed -i 1s/line/first/ shared.txt; echo new > new.local; git add -f new.local]',
  });
  const second = await project.run({ name: 'second', prompt: 'Reword it too [run sed -i 1s/line/second/ shared.txt]' });
  const third = await project.run({ name: 'third', prompt: 'Reword the end [run sed -i 20s/line/third/ shared.txt]' });
  for (const command of ['commit', 'push', 'pr', 'merge', 'fix'])
    expect(await roam.refused([command, 'first'], scripted.as(first))).toContain('that is for a person');
  expect(await roam.ok(['diff', 'first'], scripted.as(first))).toContain('+first 1');
  expect(await refusal(first.merge())).toContain('has 2 uncommitted files');

  main.write({ '.git/hooks/pre-commit': '#!/bin/sh\necho "lint: no"; exit 1\n' }, 0o755);
  expect(await refusal(first.commit())).toContain('lint: no');
  main.sh('rm .git/hooks/pre-commit');
  expect((await first.commit()).summary).toMatch(/^Committed 2 files: \w+ #1 Reword the top$/);
  expect(await refusal(first.commit())).toContain('nothing to commit');
  await second.commit({ message: '--amend $(x)' });
  await third.commit();
  expect(second.tree.git('log', '-1', '--format=%an %s')).toBe('Test --amend $(x)');

  const begin = main.head;
  main.write({ 'src/index.js': 'mine\n' });
  expect(await refusal(first.merge())).toMatch(/has uncommitted changes:\s+src\/index.js/);
  main.write({ 'new.local': 'mine, and ignored\n' }).git('checkout', '.');
  expect(await refusal(first.merge())).toContain('new.local');
  expect([main.head, main.read('new.local')]).toEqual([begin, 'mine, and ignored\n']);
  main.sh('rm new.local');
  expect(await first.merge()).toMatchObject({ session: { merged: true, readyForReview: false } });
  expect([main.head, main.status]).toEqual([first.tree.head, '']);

  expect(await refusal(second.merge())).toMatch(/conflicts with main in:\s+shared.txt/);
  expect(await refusal(third.fix())).toContain('no conflict and no failing check');
  await second.stop();
  await second.fix();
  await expect.poll(() => scripted.prompts(second).at(-1)).toMatch(/Run `git merge main`.*- shared.txt/s);
  await second.ask('[run git merge main]');
  expect(await refusal(second.commit())).toContain('not resolved');
  second.tree.sh('git checkout --ours shared.txt; git add shared.txt');
  await second.commit();

  main.git('switch', '-c', 'aside');
  await third.merge({ method: 'squash' });
  await second.merge();
  expect(main.git('show', 'main:shared.txt')).toBe(
    LINES.replace('line 1', 'second 1').replace('line 20', 'third 20').trimEnd(),
  );
  expect([main.head, main.status, remote.head]).toEqual([first.tree.head, '', begin]);

  await project.run({ name: 'untouched' });
  await third.update({ pinned: true });
  expect(await roam.ok(['rm', '--merged'])).toContain('Kept "third". It is pinned.');
  expect((await roam.sessions()).map(({ name }) => name)).toEqual(['third', 'untouched']);
  expect(main.branches).toEqual(['aside', 'main', 'roam/third', 'roam/untouched']);
});

test('work that goes on after a squash is merged as its diff shows it', { tag: '@nightly' }, async ({ project }) => {
  const { main } = project;
  main.git('switch', '-c', 'topic');
  const agent = await project.stopped('task');
  main.sh('git switch main; git branch -d topic');
  agent.tree.commit({ 'log.txt': 'a\n', 'debug.txt': 'debug\n' });
  expect(await refusal(agent.merge())).toContain('--into');
  expect(await refusal(agent.merge({ into: 'mian' }))).toContain('no other branch');
  await agent.merge({ method: 'squash', into: 'main' });
  for (const line of ['git rm debug.txt', 'echo b >> log.txt']) {
    agent.tree.sh(`${line}; git commit -am More`);
    expect(await agent.show(), line).toMatchObject({ merged: false, changes: { files: 1, commits: 1 } });
    await agent.merge({ method: 'squash' });
    expect(main.git('diff', 'roam/task')).toBe('');
  }
});

test('merge --push publishes only that work, and moves no other branch', async ({ roam, project }) => {
  const { main, remote } = project;
  await roam.addRepo(main.path);
  const work = async (name: string, files) => {
    const agent = await project.stopped(name, { repo: 'app' });
    agent.tree.commit(files);
    return agent;
  };
  const first = await work('first', { 'first.txt': 'first\n' });
  expect((await first.merge({ method: 'squash' })).summary).toContain(`git -C ${main.path} push origin main`);
  await first.merge({ push: true });
  expect(remote.head).toBe(main.head);

  const second = await work('second', { 'second.txt': 'second\n' });
  const before = main.head;
  main.write(
    { '.git/hooks/pre-push': `#!/bin/sh\nenv -u GIT_DIR git -C ${main.path} switch -c mine; rm "$0"\n` },
    0o755,
  );
  await second.merge({ push: true });
  expect([main.git('rev-parse', 'mine'), main.git('rev-parse', 'main')]).toEqual([before, remote.head]);

  main.git('switch', 'main');
  const unpushed = main.commit({ 'shared.txt': 'mine\n' });
  project.pushElsewhere({ 'shared.txt': 'theirs\n' });
  const third = await work('third', { 'third.txt': 'third\n' });
  expect(third.session.warnings.join()).toContain('without 1 unpushed commit of main');
  expect(await refusal(third.merge())).toContain('main conflicts with origin/main');
  expect(await refusal(third.fix())).toContain('no conflict');
  expect((await third.merge({ push: true })).summary).toContain('left for you to pull');
  expect([remote.head, main.head]).toEqual([third.tree.head, unpushed]);
});

test('a forced push replaces only commits that the branch once had', { tag: '@nightly' }, async ({ project }) => {
  const agent = await project.run({ name: 'task' });
  expect(await refusal(agent.push())).toContain('has no changes');
  agent.tree.commit({ 'a.txt': 'a\n' });
  project.main.write({ '.git/hooks/pre-push': '#!/bin/sh\necho 3 tests failed; exit 1\n' }, 0o755);
  expect(await refusal(agent.push())).toContain('3 tests failed');
  project.main.sh('rm .git/hooks/pre-push');
  expect((await agent.push()).summary).toBe('Pushed roam/task to origin.');
  agent.tree.git('commit', '--amend', '-m', 'Reworded');
  expect(await refusal(agent.push())).toContain('roam push --force');
  await agent.push({ force: true });
  const theirs = project.pushElsewhere({ 'b.txt': 'b\n' }, 'roam/task');
  agent.tree.git('fetch');
  expect(await refusal(agent.push({ force: true }))).toContain('someone else has pushed');
  expect(project.remote.git('rev-parse', 'roam/task')).toBe(theirs);
  expect(await refusal(agent.pullRequest())).toContain('is not on GitHub');
});
