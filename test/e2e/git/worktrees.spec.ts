// Where a dispatched agent works.

import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { Checkout, LINES, test } from '../../support/project.ts';
import { waitFor } from '../../support/roam.ts';

test('ten agents edit the same file without touching each other or the main checkout', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const { main } = project;
  const before = { head: main.head, files: readdirSync(main.path) };
  const prompt = 'Sign the shared file [run echo "$ROAM_SESSION" >> shared.txt && git commit -qam Sign]';
  const places = Array.from({ length: 10 }, (_, index) => (index % 2 ? {} : { repo: 'app' }));
  await roam.addRepo(main.path);
  const agents = await Promise.all(places.map((place) => project.run({ ...place, prompt })));

  for (const { id, tree, session } of agents) {
    expect(tree.read('shared.txt')).toBe(`${LINES}${id}\n`);
    expect(tree.path.startsWith(join(roam.home, 'worktrees/app/'))).toBe(true);
    expect(session).toMatchObject({ repo: 'app', cwd: tree.path, readyForReview: true, warnings: [] });
    expect(session.changes).toEqual({ files: 1, insertions: 1, deletions: 0, commits: 1, uncommitted: 0 });
    expect(session.worktree.branch).toMatch(/^roam\/sign-shared-file-run(-\d+)?$/);
    expect(tree.git('branch', '--show-current')).toBe(session.worktree.branch);
  }
  expect(new Set(agents.map(({ session }) => session.worktree.branch)).size).toBe(10);
  expect({ head: main.head, files: readdirSync(main.path) }).toEqual(before);
  expect([main.read('shared.txt'), main.git('status', '--porcelain', '--ignored')]).toEqual([LINES, '']);
  expect(await roam.sessions('s:review')).toHaveLength(10);
  expect(await roam.api.get('/worktrees')).toHaveLength(10);
});

test("an agent starts at its folder's HEAD and subfolder, even when a git hook dispatches it", async ({ project }) => {
  const { main } = project;
  main.git('switch', '-c', 'feature');
  const unpushed = main.commit({ 'src/feature.js': 'feature\n' });
  main.write({ 'src/index.js': 'edited\n' });
  const env = { GIT_DIR: join(main.path, '.git'), GIT_INDEX_FILE: join(main.path, '.git/index') };

  const agent = await project.run({ name: 'task', cwd: 'src', env });
  expect(agent.session).toMatchObject({ cwd: join(agent.tree.path, 'src'), worktree: { base: 'feature' } });
  expect((await agent.ask('[run git rev-parse HEAD; git branch --show-current; cat index.js]')).reply).toMatch(
    new RegExp(`${unpushed}\\s+roam/task\\s+start`),
  );
  expect(main.status).toBe(' M src/index.js');
});

test('a branch is named after its session, in a form that git allows', { tag: '@nightly' }, async ({ project }) => {
  const { tree } = await project.run({ name: 'Größe: a/b ~ x.lock' });
  expect(tree.git('branch', '--show-current')).toBe('roam/Größe-a-b-x-lock');
});

test('roam run says which changes and folders stay behind', { tag: '@nightly' }, async ({ roam, project }) => {
  const { main } = project;
  main.write({ 'src/index.js': 'edited\n', 'drafts/note.md': 'note\n' });
  const { stderr } = await roam.run(['run'], { cwd: join(main.path, 'drafts') });
  expect(stderr).toContain(`Uncommitted changes to 2 paths stay behind in ${main.path}.`);
  expect(stderr).toContain('has no folder drafts/');
  expect(main.status).toBe(' M src/index.js\n?? drafts/');
});

/** Dispatches an agent, and returns its worktree with the commit that it has checked out. */
async function start(project, fields) {
  const { tree, session } = await project.run(fields);
  return { head: tree.head, ...session.worktree, cwd: session.cwd };
}

test("a dispatch to a repository starts from the remote's default branch, as it is now", { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  project.main.commit({ 'local.txt': 'unpushed\n' });
  await roam.addRepo(project.main.path);
  const fresh = project.pushElsewhere({ 'src/fresh.js': 'fresh\n' });
  const plain = await start(project, { repo: 'app', cwd: 'src' });
  expect(plain).toMatchObject({ head: fresh, base: 'main', cwd: join(plain.path, 'src') });

  const theirs = project.pushElsewhere({ 'theirs.txt': 'theirs\n' }, 'theirs');
  project.remote.git('symbolic-ref', 'HEAD', 'refs/heads/theirs');
  expect(await start(project, { repo: 'app' })).toMatchObject({ head: theirs, base: 'theirs' });
});

test('a dispatch to a repository whose remote is unreachable starts from what was last fetched', {
  tag: '@nightly',
}, async ({ roam, project }) => {
  await roam.addRepo(project.main.path);
  const fetched = project.pushElsewhere({ 'fresh.txt': 'fresh\n' });
  project.main.git('fetch');
  project.main.git('remote', 'set-url', 'origin', join(roam.folder, 'gone'));
  const { tree, session } = await project.run({ repo: 'app' });
  expect(tree.head).toBe(fetched);
  expect(session.warnings.join()).toMatch(/last fetched.*does not exist/);
});

test('roam run --base and --branch choose where an agent starts', { tag: '@nightly' }, async ({ roam, project }) => {
  const { main } = project;
  const first = main.head;
  main.git('tag', 'v1');
  main.commit({ 'local.txt': 'unpushed\n' });
  await roam.addRepo(main.path);
  const fresh = project.pushElsewhere({ 'fresh.txt': 'fresh\n' });
  const theirs = project.pushElsewhere({ 'theirs.txt': 'theirs\n' }, 'theirs');
  const cases = [
    [['--repo', 'app', '--base', 'theirs'], { head: theirs, base: 'theirs' }],
    [['--base', 'v1', '--branch', 'fix/old'], { head: first, branch: 'fix/old', base: 'main' }],
    [['--base', 'origin/main'], { head: fresh, base: 'main' }],
    [['--branch', 'theirs'], { head: theirs, branch: 'theirs', base: 'main' }],
  ];
  for (const [flags, expected] of cases) {
    const { worktree } = await roam.json(['run', ...flags], { cwd: main.path });
    expect({ ...worktree, head: new Checkout(roam, worktree.path).head }, flags.join(' ')).toMatchObject(expected);
  }
});

test('a dispatch that is refused leaves no worktree and no branch', { tag: '@nightly' }, async ({ roam, project }) => {
  const { main } = project;
  main.git('branch', 'fix/old');
  await roam.addRepo(main.path);
  for (const [fields, reason] of [
    [{ branch: 'main' }, `is checked out in ${main.path}`],
    [{ base: 'nothing' }, 'no branch, tag or commit "nothing"'],
    [{ base: '--upload-pack=x' }, 'start with "-"'],
    [{ branch: 'a..b' }, 'does not allow "a..b"'],
    [{ branch: 'fix' }, "'refs/heads/fix/old' exists"],
    [{ repo: 'other' }, 'The repositories are app.'],
    [{ repo: 'apps' }, 'Did you mean "app"?'],
    [{ repo: 'app', cwd: '../..' }, 'within the repository'],
    [{ cron: 'never', prompt: 'A task' }, 'cron'],
    [{ cwd: '..', base: 'main' }, 'is not in a git repository'],
  ])
    expect(await refusal(project.dispatch(fields))).toContain(reason);
  expect([await roam.api.get('/worktrees'), main.branches]).toEqual([[], ['fix/old', 'main']]);
});

test("an agent's helper shares its worktree with --no-worktree, and gets its own otherwise", {
  tag: '@nightly',
}, async ({ roam, project, scripted }) => {
  const first = await project.run({ name: 'first' });
  const helper = await roam.runAgent(['--no-worktree'], { ...scripted.as(first), cwd: first.tree.at('src').path });
  expect(await helper.show()).toMatchObject({
    worktree: first.session.worktree,
    warnings: [expect.stringContaining('with "first"')],
  });
  const apart = await scripted.member(first, { repo: 'app' });
  expect((await apart.show()).worktree.path).not.toBe(first.tree.path);
});

test('an agent that asks for no worktree, or resumes a conversation, works in the checkout', {
  tag: '@nightly',
}, async ({ project }) => {
  for (const fields of [{ worktree: false }, { resume: 'earlier' }])
    expect((await project.run(fields)).session).toMatchObject({ cwd: project.main.path, worktree: null, repo: 'app' });
});

test('an agent works in a worktree that the user made, and its removal leaves that worktree', {
  tag: '@nightly',
}, async ({ roam, project }) => {
  project.main.git('worktree', 'add', '../mine', '-b', 'mine');
  const mine = await project.run({ cwd: '../mine', prompt: 'Edit [run echo more >> shared.txt]' });
  expect(mine.session).toMatchObject({
    worktree: { path: join(roam.folder, 'mine'), branch: 'mine', base: 'main' },
    readyForReview: true,
  });
  expect(await mine.remove({ force: true })).toMatchObject({ cleanUp: null });
  expect(mine.tree.status).toBe(' M shared.txt');
  expect(await roam.api.get('/worktrees')).toEqual([]);
});

test('outside git, two agents in one folder are warned', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const first = await scripted.ready({ name: 'first' });
  expect(await first.show()).toMatchObject({ worktree: null, repo: null, warnings: [] });
  symlinkSync(roam.folder, join(roam.folder, 'link'));
  const second = await scripted.dispatch({ name: 'second', cwd: 'link' });
  expect(second.dispatched.warnings.join()).toContain(`This agent shares ${roam.folder} with "first"`);
  expect((await first.show()).warnings).toEqual([expect.stringContaining('"second"')]);
  await second.stop();
  expect((await first.show()).warnings).toEqual([]);
});

test('outside git, there is nothing to review or merge', { tag: '@nightly' }, async ({ scripted }) => {
  const agent = await scripted.ready();
  expect(await refusal(agent.changes())).toContain('not in a git repository');
  expect(await refusal(agent.merge())).toContain('has no worktree');
});

test('in a repository with no commit, an agent works in the checkout', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const { path } = Checkout.init(roam, 'fresh').write({ 'idea.md': 'idea\n' });
  const agent = await project.run({ cwd: path });
  expect(agent.session).toMatchObject({ cwd: path, worktree: null, warnings: [expect.stringContaining('no commit')] });
  expect(await agent.diff()).toContain('+idea');
  expect(await refusal(project.dispatch({ cwd: path, branch: 'x' }))).toContain('no commit');
});

test('a branch named "roam" does not get in the way of a dispatch', { tag: '@nightly' }, async ({ project }) => {
  project.main.git('branch', 'roam');
  expect((await project.run({ name: 'task' })).session.worktree.branch).toBe('roam-task');
});

test('in a repository with no remote, work can be pushed once a remote is added', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const fresh = Checkout.init(roam, 'fresh');
  fresh.commit({ 'idea.md': 'idea\n' });
  await roam.addRepo(fresh.path);
  const agent = await project.run({ repo: 'fresh', prompt: 'Add to it [run echo more >> idea.md]' });
  expect(agent.session.worktree.base).toBe('main');
  await agent.commit();
  expect(await refusal(agent.push())).toContain('has no remote');
  fresh.git('remote', 'add', 'origin', project.remote.path);
  expect((await agent.push({ confirm: [fresh.head] })).summary).toContain('to origin');
  await agent.merge();
  expect(fresh.read('idea.md')).toBe('idea\nmore\n');
});

test('an ignored folder does not count as part of its repository', { tag: '@nightly' }, async ({ project }) => {
  project.main.write({ 'scratch.local/a': '' });
  expect((await project.run({ cwd: 'scratch.local' })).session).toMatchObject({ worktree: null, repo: null });
});

test('a second agent in a worktree gets one of its own, unless it is told to share', { tag: '@nightly' }, async ({
  project,
}) => {
  project.main.git('worktree', 'add', '-b', 'feature', '../feature');
  const mine = project.main.at('../feature').path;
  expect(await start(project, { cwd: mine })).toMatchObject({ path: mine });
  const { path, ...second } = await start(project, { cwd: mine, name: 'second' });
  expect(second).toMatchObject({ branch: 'roam/second', base: 'feature' });
  expect(await start(project, { cwd: path, name: 'third' })).toMatchObject({
    branch: 'roam/third',
    base: 'roam/second',
  });
  expect(await start(project, { cwd: path, worktree: false })).toMatchObject({ path });
});

test('a server that is killed during a dispatch leaves no worktree in the way of the next', {
  tag: '@nightly',
}, async ({ roam, project }) => {
  await roam.up();
  const { pid } = await roam.status();
  project.main.write({ '.git/hooks/post-checkout': `#!/bin/sh\nrm "$0"; kill -9 ${pid}\n` }, 0o755);
  const { worktree } = await roam.json(['run', '--branch', 'wanted'], { cwd: project.main.path });
  expect((await roam.status()).pid).not.toBe(pid);
  expect(await roam.api.get('/worktrees')).toMatchObject([{ path: worktree.path, branch: 'wanted' }]);
});

/** Starts a dispatch, and holds it in git's post-checkout hook until there is a file named "go". */
async function holdDispatch(project) {
  const { roam, main } = project;
  main.write({ '.git/hooks/post-checkout': `#!/bin/sh\nrm "$0"; touch ~/held; ${waitFor('~/go')}\n` }, 0o755);
  const dispatching = project.run({ name: 'task' });
  await expect.poll(() => main.has('../held')).toBe(true);
  return { dispatching, path: join(roam.home, 'worktrees/app/task') };
}

test('a worktree that is still being made is not pruned', async ({ roam, project }) => {
  const { dispatching } = await holdDispatch(project);
  const pruned = await roam.api.post('/worktrees/prune', { force: true });
  roam.write('go', '');
  expect(pruned).toMatchObject([{ removed: false, reason: 'it is being made or removed.' }]);
  expect((await dispatching).tree.read('shared.txt')).toBe(LINES);
});

test('no other agent joins a worktree that is still being made', { tag: '@nightly' }, async ({ roam, project }) => {
  const { dispatching, path } = await holdDispatch(project);
  const reason = await refusal(project.dispatch({ cwd: path })).finally(() => roam.write('go', ''));
  expect(reason).toContain('is being made or removed');
  await dispatching;
});
