// Where a dispatched agent works, and what it finds there.

import { lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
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

test("an agent starts at its folder's HEAD and subfolder, and run says what stays behind", async ({
  roam,
  project,
}) => {
  const { main } = project;
  main.git('switch', '-c', 'feature');
  const unpushed = main.commit({ 'src/feature.js': 'feature\n' });
  main.write({ 'src/index.js': 'edited\n', 'drafts/note.md': 'note\n' });
  // These variables are set when roam is run from a git hook.
  const env = { GIT_DIR: join(main.path, '.git'), GIT_INDEX_FILE: join(main.path, '.git/index') };

  const { stdout, stderr } = await roam.run(['run', '--name', 'Größe: a/b ~ x.lock'], {
    cwd: join(main.path, 'src'),
    env,
  });
  expect(stderr).toContain(`Uncommitted changes to 2 paths stay behind in ${main.path}.`);
  const agent = roam.session(stdout.trim());
  const { cwd, worktree } = await agent.show();
  expect(worktree).toMatchObject({ branch: 'roam/Größe-a-b-x-lock', base: 'feature' });
  expect(cwd).toBe(join(worktree.path, 'src'));
  expect((await agent.ask('[run git rev-parse HEAD; git branch --show-current; cat index.js]')).reply).toMatch(
    new RegExp(`${unpushed}\\s+roam/Größe-a-b-x-lock\\s+start`),
  );

  const fromDrafts = await roam.json(['run'], { cwd: join(main.path, 'drafts') });
  expect(fromDrafts.warnings.join()).toContain('has no folder drafts/');
  expect(main.status).toBe(' M src/index.js\n?? drafts/');
});

test('--repo starts from the fresh default branch; --base and --branch choose otherwise', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const { main, remote } = project;
  const first = main.head;
  main.git('tag', 'v1');
  main.commit({ 'local.txt': 'unpushed\n' });
  await roam.addRepo(main.path);
  const fresh = project.pushElsewhere({ 'src/fresh.js': 'fresh\n' });
  const theirs = project.pushElsewhere({ 'theirs.txt': 'theirs\n' }, 'theirs');
  const start = async (...flags: string[]) => {
    const { worktree, cwd } = await roam.json(['run', ...flags], { cwd: main.path });
    return { head: new Checkout(roam, worktree.path).head, ...worktree, cwd };
  };

  const plain = await start('--repo', 'app', '--cwd', 'src');
  expect(plain).toMatchObject({ head: fresh, base: 'main', cwd: join(plain.path, 'src') });
  expect(await start('--repo', 'app', '--base', 'theirs')).toMatchObject({ head: theirs, base: 'theirs' });
  expect(await start('--base', 'v1', '--branch', 'fix/old')).toMatchObject({
    head: first,
    branch: 'fix/old',
    base: 'main',
  });
  expect(await start('--base', 'origin/main')).toMatchObject({ head: fresh, base: 'main' });
  expect(await start('--branch', 'theirs')).toMatchObject({ head: theirs, branch: 'theirs', base: 'main' });
  remote.git('symbolic-ref', 'HEAD', 'refs/heads/theirs');
  expect(await start('--repo', 'app')).toMatchObject({ head: theirs, base: 'theirs' });

  const before = [await roam.api.get('/worktrees'), main.branches];
  expect(await refusal(project.dispatch({ branch: 'main' }))).toContain(`is checked out in ${main.path}`);
  expect(await refusal(project.dispatch({ base: 'nothing' }))).toContain('no branch, tag or commit "nothing"');
  expect(await refusal(project.dispatch({ base: '--upload-pack=x' }))).toContain('start with "-"');
  expect(await refusal(project.dispatch({ branch: 'a..b' }))).toContain('does not allow "a..b"');
  expect(await refusal(project.dispatch({ branch: 'fix' }))).toContain("'refs/heads/fix/old' exists");
  expect(await refusal(project.dispatch({ repo: 'other' }))).toContain('The repositories are app.');
  expect(await refusal(project.dispatch({ repo: 'app', cwd: '../..' }))).toContain('within the repository');
  expect(await refusal(project.dispatch({ cron: 'never', prompt: 'A task' }))).toContain('cron');
  expect(await roam.refused(['run', '--base', 'main'])).toContain('is not in a git repository');
  expect([await roam.api.get('/worktrees'), main.branches]).toEqual(before);

  main.git('remote', 'set-url', 'origin', join(roam.folder, 'gone'));
  const offline = await project.run({ repo: 'app' });
  expect(offline.tree.head).toBe(fresh);
  expect(offline.session.warnings.join()).toMatch(/last fetched.*does not exist/);
});

test('an agent gets no new worktree with --no-worktree, with --resume, or in a worktree that the user made', {
  tag: '@nightly',
}, async ({ roam, project, scripted }) => {
  const { main } = project;
  const first = await project.run({ name: 'first' });
  const helper = await roam.runAgent(['--name', 'helper', '--no-worktree'], {
    ...scripted.as(first),
    cwd: first.tree.at('src').path,
  });
  expect(await helper.show()).toMatchObject({
    worktree: first.session.worktree,
    warnings: [expect.stringContaining('with "first"')],
  });
  const apart = await roam.runAgent(['--repo', 'app'], scripted.as(first));
  expect((await apart.show()).worktree.path).not.toBe(first.tree.path);

  expect((await project.run({ worktree: false })).session).toMatchObject({
    cwd: main.path,
    worktree: null,
    repo: 'app',
  });
  expect((await project.run({ resume: 'earlier' })).session).toMatchObject({ cwd: main.path, worktree: null });

  main.git('worktree', 'add', '../mine', '-b', 'mine');
  const mine = await project.run({ cwd: '../mine', prompt: 'Edit [run echo more >> shared.txt]' });
  expect(mine.session).toMatchObject({
    worktree: { path: join(roam.folder, 'mine'), branch: 'mine', base: 'main' },
    readyForReview: true,
  });
  expect(await mine.remove({ force: true })).toMatchObject({ cleanUp: null });
  expect(mine.tree.status).toBe(' M shared.txt');
  expect(await roam.api.get('/worktrees')).toHaveLength(2);
});

test('outside git, two agents in one folder are warned', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const first = await scripted.ready({ name: 'first' });
  expect(await first.show()).toMatchObject({ worktree: null, repo: null, warnings: [] });
  symlinkSync(roam.folder, join(roam.folder, 'link'));
  const { stderr } = await roam.run(['run', '--name', 'second', '--cwd', 'link']);
  expect(stderr).toContain(`It shares ${roam.folder} with "first"`);
  expect((await first.show()).warnings).toEqual([expect.stringContaining('"second"')]);
  await roam.session('second').stop();
  expect((await first.show()).warnings).toEqual([]);
  expect(await refusal(first.changes())).toContain('not in a git repository');
  expect(await refusal(first.merge())).toContain('has no worktree');
});

test('dispatch works in a repository with no commit or no remote, and in an ignored folder', {
  tag: '@nightly',
}, async ({ roam, project }) => {
  const fresh = Checkout.init(roam, 'fresh').write({
    'idea.md': 'idea\n',
    '.gitignore': 'scratch/\n',
    'scratch/a': '',
  });
  const early = await project.run({ cwd: fresh.path });
  expect(early.session).toMatchObject({
    cwd: fresh.path,
    worktree: null,
    warnings: [expect.stringContaining('no commit')],
  });
  expect(await roam.ok(['diff', early.id])).toContain('+idea');
  expect(await refusal(project.dispatch({ cwd: fresh.path, branch: 'x' }))).toContain('no commit');

  fresh.commit({});
  fresh.git('branch', 'roam');
  const later = await project.run({ repo: 'fresh', prompt: 'Add to it [run echo more >> idea.md]' });
  expect(later.session.worktree).toMatchObject({ base: 'main', branch: 'roam-add-run-echo-more' });
  await later.commit();
  expect(await refusal(later.push())).toContain('has no remote');
  fresh.git('remote', 'add', 'origin', project.remote.path);
  expect((await later.push({ confirm: [fresh.head] })).summary).toContain('to origin');
  await later.merge();
  expect(fresh.read('idea.md')).toBe('idea\nmore\n');
  expect((await project.run({ cwd: fresh.at('scratch').path })).session).toMatchObject({ worktree: null, repo: null });
});

test('.worktreeinclude copies ignored files, with their modes, before the agent starts', async ({ project }) => {
  const { main } = project;
  main.commit({
    '.gitignore': '.env*\n*.local\nkeys/\n',
    '.worktreeinclude': '\ufeff# Secrets\r\n.env*\r\n!.env.big\r\nkeys/\r\nloose.txt\r\nlate.key\r\n',
  });
  main.write({ '.env': 'SECRET=1\n', 'src/.env': 'INNER=1\n' }, 0o600).write({ 'keys/a b/sign.sh': 'true\n' }, 0o750);
  main.write({
    '.env.big': '',
    'other.local': '',
    'loose.txt': '',
    'late.key': '',
    '.gitignore': '.env*\n*.local\nkeys/\n*.key\n',
  });
  symlinkSync('.env', join(main.path, '.env.link'));

  const { tree, session } = await project.run({ prompt: 'Look [run cat .env]' });
  expect(session.summary).toBe('SECRET=1');
  const modeOf = (name: string) => statSync(join(tree.path, name)).mode & 0o777;
  expect(['.env', 'src/.env', 'keys/a b/sign.sh'].map(modeOf)).toEqual([0o600, 0o600, 0o750]);
  expect(lstatSync(join(tree.path, '.env.link')).isSymbolicLink()).toBe(true);
  expect(['.env.big', 'other.local', 'loose.txt', 'late.key'].filter(tree.has)).toEqual([]);
  expect(session.warnings.join()).toContain('2 files, such as late.key, were not copied');
  expect(session.changes.files).toBe(0);

  main.write({ '.worktreeinclude': Buffer.from('\ufeff.env\n', 'utf16le') });
  expect((await project.run()).session.warnings.join()).toContain('not UTF-8');
});

test('the set-up command runs in the session before the agent, until it has succeeded once', async ({
  roam,
  project,
  scripted,
}) => {
  const configure = (key: string, line: string) => scripted.configure('', `[repos.${key}]\nsetup = '''${line}'''`);
  // The set-up command prints what looks like the agent's input box and a status report.
  const imitation = String.raw`printf '\033]7501;state=idle\007> '`;
  configure('app', `echo "from $ROAM_MAIN_CHECKOUT"; ${imitation}; ${waitFor('~/go')}; exit 7`);
  const agent = await roam.dispatch({ prompt: 'Read it [run cat ../made.local]', cwd: project.main.at('src').path });
  await roam.shows(agent.id, `from ${project.main.path}\n>`);
  await agent.becomes({
    state: 'running',
    summary: 'Setting up its worktree',
    inbox: { waiting: 1, held: { reason: 'starting' } },
  });

  await roam.killServer();
  await agent.becomes({ summary: 'Setting up its worktree' });
  roam.write('go', '');
  expect(await agent.reaches('failed')).toMatchObject({
    exitCode: 7,
    summary: expect.stringContaining('set-up failed'),
  });
  expect(scripted.launches()).toEqual([]);

  configure('"~/app"', 'echo installed | tee -a made.local');
  await agent.respawn();
  expect(await agent.reaches('completed')).toMatchObject({ summary: 'installed' });
  await agent.stop();
  await agent.respawn();
  expect((await agent.ask('[run cat ../made.local]')).reply.trim()).toBe('installed');
  expect(await roam.logs(agent.id)).toContain('the set-up failed with code 7');
});

test("submodules are checked out, from the user's own copies where they have them", { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const { main } = project;
  const [library, inner, gone] = ['library', 'inner', 'gone'].map((name) => {
    const repository = Checkout.init(roam, name);
    repository.commit({ [`${name}.txt`]: `${name}\n` });
    return repository;
  });
  const add = (to: Checkout, { path }: Checkout, folder: string) => {
    to.git('-c', 'protocol.file.allow=always', 'submodule', 'add', path, folder);
    to.commit({});
  };
  add(library, inner, 'inner');
  add(main, library, 'vendor/my lib');
  add(main, gone, 'gone');
  main.git('-c', 'protocol.file.allow=always', 'submodule', 'update', '--init', '--recursive');
  main.at('vendor/my lib').commit({ 'unpushed.txt': 'unpushed\n' });
  main.commit({});
  main.git('submodule', 'deinit', 'gone');
  gone.sh('rm -rf .git');

  const agents = await Promise.all([project.run(), project.run(), project.run()]);
  for (const { tree, session } of agents) {
    expect(tree.read('vendor/my lib/unpushed.txt') + tree.read('vendor/my lib/inner/inner.txt')).toBe(
      'unpushed\ninner\n',
    );
    expect(tree.at('vendor/my lib').git('remote', 'get-url', 'origin')).toBe(library.path);
    expect(session.warnings).toEqual([expect.stringContaining('Could not check out the submodule gone')]);
    expect(tree.status).toBe('');
  }
  await agents[0].stop();
  expect((await agents[0].remove()).cleanUp).toMatchObject({ removed: true, rescue: null });
  expect([main.status, main.at('vendor/my lib').status]).toEqual(['', '']);
});

test('a second agent in a worktree gets one of its own, unless it is told to share', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  project.main.git('worktree', 'add', '-b', 'feature', '../feature');
  const from = async (cwd: string, ...flags: string[]) => (await roam.json(['run', ...flags], { cwd })).worktree;
  const mine = project.main.at('../feature').path;
  expect(await from(mine)).toMatchObject({ path: mine });
  const second = await from(mine, '--name', 'second');
  expect(second).toMatchObject({ branch: 'roam/second', base: 'feature' });
  expect(await from(second.path, '--name', 'third')).toMatchObject({ branch: 'roam/third', base: 'roam/second' });
  expect(await from(second.path, '--no-worktree')).toMatchObject({ path: second.path });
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
