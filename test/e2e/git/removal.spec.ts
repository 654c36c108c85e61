// Nothing is lost: what `rm` and `worktrees prune` remove, refuse and rescue.

import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { Checkout, LINES, test } from '../../support/project.ts';

/** A running agent named "task", with unsaved work of every kind. */
async function withUnsavedWork(project) {
  const agent = await project.run({ name: 'task' });
  const { tree } = agent;
  tree.commit({ 'done.txt': 'committed\n' }, 'Do the first half');
  tree.write({ 'shared.txt': 'stashed\n' }).git('stash');
  tree.write({ 'both.txt': 'staged\n' }).git('add', 'both.txt');
  tree.write({ 'both.txt': 'edited\n', 'new folder/"odd"\x1b[2J.txt': 'untracked\n', 'cache.local': 'ignored\n' });
  writeFileSync(Buffer.from(`${tree.path}/caf\xe9`, process.platform === 'darwin' ? 'utf8' : 'latin1'), 'not UTF-8\n');
  return agent;
}

test('roam rm lists unsaved work, and changes nothing', async ({ roam, project }) => {
  const agent = await withUnsavedWork(project);
  const before = agent.tree.status;
  expect(await refusal(agent.remove())).toContain('is still running, and has work');
  await agent.stop();
  const reason = await roam.refused(['rm', 'task']);
  for (const line of [
    /commit +\w{8} Do the first half/,
    /stash +WIP on roam\/task/,
    /modified +both.txt/,
    /untracked +new folder\/"odd"␛/,
  ])
    expect(reason).toMatch(line);
  expect(reason).not.toContain('cache.local');
  expect(agent.tree.status).toBe(before);
});

test('roam rm --force rescues unsaved work, and prints the commands that get it back', async ({ roam, project }) => {
  const { main } = project;
  const { tree } = await withUnsavedWork(project);
  // A rescue works even if git has no user name or email.
  main.git('config', '--global', '--remove-section', 'user');
  const printed = await roam.ok(['rm', 'task', '--force']);
  expect(printed).toContain('under refs/roam/rescue/task:');
  expect([tree.has(), main.branches, await roam.sessions()]).toEqual([false, ['main'], []]);

  main.git('stash', 'drop');
  main.git('gc', '--prune=now');
  main.sh(printed.split('To get it back:')[1]);
  const restored = new Checkout(roam, `${tree.path}.rescued`);
  expect(restored.sh('cat done.txt both.txt new*/* caf*')).toBe('committed\nedited\nuntracked\nnot UTF-8\n');
  expect(restored.git('show', 'HEAD^:both.txt')).toBe('staged');
  expect(restored.git('show', 'HEAD^2:shared.txt')).toBe('stashed');
});

test('work that is pushed, merged, squashed or rebased is removed without a refusal', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const { main } = project;
  const ways = {
    untouched: () => {},
    pushed: (tree) => tree.git('push', 'origin', 'HEAD'),
    merged: (_, branch) => main.git('merge', '--no-ff', branch),
    rebased: (_, branch) => main.sh(`git commit --allow-empty -m Other; git cherry-pick ${branch}~ ${branch}`),
    squashed: (_, branch) =>
      main.sh(`git merge --squash ${branch}; git commit -m Squash; echo later > squashed.txt; git commit -am Later`),
    elsewhere(tree, branch) {
      tree.git('push', 'origin', 'HEAD');
      project.remote
        .clone('other')
        .sh(`git merge --squash origin/${branch}; git commit -m Squash; git push origin main :${branch}`);
    },
  };
  for (const [name, land] of Object.entries(ways)) {
    const agent = await project.stopped(name, name === 'elsewhere' ? { repo: 'app' } : {});
    if (name !== 'untouched') for (const text of ['first\n', 'second\n']) agent.tree.commit({ [`${name}.txt`]: text });
    land(agent.tree, `roam/${name}`);
    expect((await agent.remove()).cleanUp, name).toMatchObject({ removed: true, rescue: null });
    expect(agent.tree.has()).toBe(false);
  }
  expect([main.branches, main.git('for-each-ref', 'refs/roam/rescue'), await roam.api.get('/worktrees')]).toEqual([
    ['main'],
    '',
    [],
  ]);
  expect(main.git('worktree', 'list').split('\n')).toHaveLength(1);
});

test('work that only looks saved is found, and rescued', { tag: '@nightly' }, async ({ project }) => {
  const { main, remote } = project;
  const traps = {
    'deleted-on-remote': (tree) => {
      tree.sh('echo $TRAP > a; git add a; git commit -m a; git push origin HEAD');
      remote.git('branch', '-D', 'roam/deleted-on-remote');
    },
    'after-squash': (tree) => {
      tree.commit({ b: 'landed\n' });
      main.sh('git merge --squash roam/after-squash; git commit -m Squash');
      tree.sh('echo $TRAP > b; git commit -am More');
    },
    'left-detached': (tree) => tree.sh('git switch --detach; echo $TRAP > c; git add c; git commit -m c; git switch -'),
    'switched-away': (tree) => tree.sh('echo $TRAP > d; git add d; git commit -m d; git switch -c other main'),
    'added-and-removed': (tree) => tree.sh('echo $TRAP > e; git add e; git commit -m e; git rm e; git commit -m no'),
    'assumed-unchanged': (tree) => tree.sh('git update-index --assume-unchanged shared.txt; echo $TRAP > shared.txt'),
    skipped: (tree) => tree.sh('git update-index --skip-worktree shared.txt; echo $TRAP > shared.txt'),
    'only-staged': (tree) => tree.sh('echo $TRAP > f; git add f; rm f'),
    'hidden-by-config': (tree) => tree.sh('git config status.showUntrackedFiles no; echo $TRAP > g'),
    'mid-rebase': (tree) =>
      tree.sh(
        'git switch -c side; echo $TRAP > shared.txt; GIT_SEQUENCE_EDITOR="echo break >" git rebase -i --autostash HEAD',
      ),
    'in-conflict': (tree) =>
      tree.sh(
        'echo x > shared.txt; git stash; echo y > shared.txt; git commit -am y; git stash pop || echo $TRAP >> shared.txt',
      ),
    'reset-on-remote': (tree) => {
      tree.sh('echo $TRAP > i; git add i; git commit -m i; git push origin HEAD');
      remote.git('branch', '-f', 'roam/reset-on-remote', 'main');
    },
    'undone-after-squash': (tree) => {
      tree.commit({ j: 'stays\n', debug: `${project.roam.env.TRAP}\n` });
      main.sh(
        `git merge --squash roam/undone-after-squash; git commit -m Squash; ${project.roam.shellCommand} show undone-after-squash`,
      );
      tree.sh('git rm debug; git commit -m Tidy');
    },
    'merge-undone': (tree) => {
      tree.sh(`echo $TRAP > k; git add k; git commit -m k; ${project.roam.shellCommand} merge merge-undone`);
      main.git('reset', '--hard', 'HEAD~');
    },
    'kept-by-a-driver': (tree) => {
      tree.sh('git config merge.ours.driver true; echo $TRAP >> src/index.js; git commit -am Mine');
      main.write({ '.git/info/attributes': '*.js merge=ours\n' }).commit({ 'src/index.js': 'theirs\n' });
    },
    'staged-and-moved': (tree) => tree.sh('echo $TRAP > l; git add l; mv "$PWD" ~/moved'),
    'folder-deleted': (tree) => tree.sh('echo $TRAP > h; git add h; git commit -m h; rm -rf "$PWD"'),
  };
  for (const [name, setTrap] of Object.entries(traps)) {
    const agent = await project.stopped(name);
    project.roam.env.TRAP = `trap-${name}`;
    setTrap(agent.tree);
    expect(await refusal(agent.remove()), name).toContain('neither pushed nor merged');
    const { ref } = (await agent.remove({ force: true })).cleanUp.rescue;
    expect(main.git('grep', '-l', `trap-${name}`, ...main.git('rev-list', ref).split('\n')), name).not.toBe('');
  }
});

/** A stopped agent whose worktree has the submodule "lib". */
function withSubmodule(project) {
  const library = Checkout.init(project.roam, 'library');
  library.commit({ 'lib.txt': 'lib\n' });
  project.main.addSubmodule(library, 'lib');
  return project.stopped('task');
}

test('commits in inner repositories are rescued, even if nothing points to them any more', { tag: '@nightly' }, async ({
  project,
}) => {
  const agent = await withSubmodule(project);
  const { tree } = agent;
  tree.at('lib').commit({ 'left.txt': 'left behind\n' }, 'Left behind');
  tree.git('submodule', 'update');
  expect(await refusal(agent.remove())).toContain('Left behind (in lib)');

  tree.sh('git submodule deinit lib; cd src; git init; git add .; git commit -m "Own history"');
  tree.sh('rm shared.txt; git init shared.txt; cd shared.txt; echo inside > a; git add a; git commit -m Replaced');
  expect(await refusal(agent.remove())).toMatch(
    /Own history \(in src\).*Replaced \(in shared.txt\).*Left behind \(in lib\)/s,
  );
  project.restore(await agent.remove({ force: true }));
  expect(project.main.git('log', '--format=%s', '--glob=refs/roam/rescue')).toMatch(
    /^(?=.*Own history)(?=.*Replaced)(?=.*Left behind)/s,
  );
});

test("a submodule's unpushed commit stops a removal and a merge, even if the branch is pushed", {
  tag: '@nightly',
}, async ({ project }) => {
  const agent = await withSubmodule(project);
  agent.tree.at('lib').commit({ 'fix.txt': 'in a submodule\n' }, 'Fix the library');
  agent.tree.commit({}, 'Use the fix');
  agent.tree.git('push', '--recurse-submodules=no', 'origin', 'HEAD');
  expect(await refusal(agent.remove())).toMatch(/Fix the library \(in lib\)/);
  expect(await refusal(agent.merge())).toContain('commits that only this worktree has');
});

test('the files of submodules, inner repositories and inner worktrees are rescued', { tag: '@nightly' }, async ({
  project,
}) => {
  const agent = await withSubmodule(project);
  const { tree } = agent;
  tree.at('lib').commit({ 'fix.txt': 'in a submodule\n' });
  tree.commit({});
  tree.at('lib').write({ 'draft.txt': 'uncommitted\n' });
  tree.sh('git init tool; echo "no commit" > tool/a.txt');
  tree.sh('git worktree add --detach sub.local; echo linked > sub.local/b.txt');

  const restored = project.restore(await agent.remove({ force: true }));
  expect(restored.sh('cat lib/fix.txt lib/draft.txt tool/a.txt sub.local/b.txt')).toBe(
    'in a submodule\nuncommitted\nno commit\nlinked\n',
  );
});

test('a worktree with work in a shallow clone is not removed, since git cannot rescue that', {
  tag: '@nightly',
}, async ({ roam, project }) => {
  const agent = await project.stopped('task');
  const long = Checkout.init(roam, 'long');
  for (const text of ['1', '2']) long.commit({ text });
  agent.tree.sh(`git clone --depth=1 file://${long.path} shallow; echo x > shallow/x`);
  expect(await refusal(agent.remove({ force: true }))).toContain('shallow or partial clone');
  expect(agent.tree.read('shallow/x')).toBe('x\n');
});

test('roam rm says that a worktree stays while another session uses it', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const agent = await project.stopped('task');
  const { tree } = agent;
  expect(await agent.cli('shell', '-d')).toMatchObject({
    name: 'task-shell',
    cwd: tree.path,
    worktree: { branch: 'roam/task' },
  });
  await roam.start('visitor', `cd ${tree.path}; echo in; exec cat`);
  await roam.shows('visitor', 'in');

  expect(await roam.ok(['rm', 'task'])).toContain('stays: the session "task-shell" uses it');
  expect(await roam.ok(['rm', 'task-shell', '--force'])).toContain('stays: the session "visitor" uses it');
  expect(await roam.ok(['worktrees', 'prune', '--force'])).toContain('Nothing to prune');
  expect(tree.has()).toBe(true);
});

/** The worktree of a removed session named "task", with one untracked file. */
async function leftWorktree(project, fields?) {
  const agent = await project.stopped('task', fields);
  await agent.remove({ keepWorktree: true });
  return agent.tree.write({ 'note.txt': 'note\n' });
}

test('roam worktrees prune keeps unsaved work, and rescues it with --force', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const tree = await leftWorktree(project);
  expect(await roam.ok(['worktrees'])).toMatch(/app +roam\/task +\(none\) +1 file \+1 -0/);
  expect(await roam.ok(['worktrees', 'prune'])).toMatch(/stays: it has work.*untracked +note.txt/s);
  expect(await roam.ok(['worktrees', 'prune', '--force'])).toContain('refs/roam/rescue/task');
  expect(tree.has()).toBe(false);
});

test('roam worktrees prune leaves a locked worktree, and goes on with the others', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const tree = await leftWorktree(project);
  const clean = await project.stopped('clean');
  await clean.remove({ keepWorktree: true });
  tree.git('worktree', 'lock', '.');
  expect(await roam.ok(['worktrees', 'prune', '--force'])).toContain('it is locked');
  expect([tree.has(), clean.tree.has()]).toEqual([true, false]);
});

test("a branch that was the user's outlasts its worktree", { tag: '@nightly' }, async ({ roam, project }) => {
  project.main.git('branch', 'mine');
  const tree = await leftWorktree(project, { branch: 'mine' });
  await roam.api.post('/worktrees/prune', { force: true });
  expect([tree.has(), project.main.branches]).toEqual([false, ['main', 'mine']]);
});

test('a worktree that has lost its repository is left as it is, until the user deletes it', {
  tag: '@nightly',
}, async ({ roam, project }) => {
  const { tree } = await project.stopped('task');
  tree.sh('rm .git; git init; git add .; git commit -m Afresh');
  expect(await roam.ok(['rm', 'task', '--force'])).toContain('stays: it has lost its repository');
  expect(tree.git('log', '--format=%s')).toBe('Afresh');

  rmSync(tree.path, { recursive: true });
  await roam.api.post('/worktrees/prune', {});
  expect(await roam.api.get('/worktrees')).toEqual([]);
});

test('a worktree whose repository has moved works again once git has repaired the link', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const agent = await project.stopped('task');
  agent.tree.write({ 'shared.txt': `${LINES}more\n` });
  const moved = new Checkout(roam, `${project.main.path}-moved`);
  renameSync(project.main.path, moved.path);
  expect(await refusal(agent.changes())).toContain('git worktree repair');

  moved.tries('worktree', 'repair');
  await agent.commit();
  await agent.merge();
  expect(moved.read('shared.txt')).toContain('more');
  await agent.remove();
  expect(await roam.api.get('/worktrees')).toEqual([]);
});

test('a worktree that was deleted by hand is checked out again when it is needed', { tag: '@nightly' }, async ({
  project,
}) => {
  const agent = await project.stopped('task');
  agent.tree.commit({ 'a.txt': 'kept\n' });
  rmSync(agent.tree.path, { recursive: true });
  expect(await refusal(agent.changes())).toContain('roam respawn');
  expect((await agent.ask('[run cat a.txt; git status --short]')).reply.trim()).toBe('kept');
  await agent.stop();
  project.main.git('worktree', 'remove', agent.tree.path);
  await agent.merge();
  expect(project.main.read('a.txt')).toBe('kept\n');
});

test('what is written while rm waits for the remote is not lost', async ({ roam, project }) => {
  const agent = await project.stopped('task');
  agent.tree.commit({ 'a.txt': 'pushed\n' });
  await agent.push();
  const slow = roam.write(
    'upload',
    `#!/bin/sh\necho late > ${agent.tree.path}/late.txt; exec git upload-pack "$@"\n`,
    0o755,
  );
  project.main.git('config', 'remote.origin.uploadpack', slow);
  expect(await refusal(agent.remove())).toContain('late.txt');
});

test('files outside a sparse checkout are reviewed, committed and rescued', { tag: '@nightly' }, async ({
  project,
}) => {
  project.main.commit({ 'docs/old.md': 'old\n' });
  project.main.git('sparse-checkout', 'set', 'src');
  const agent = await project.stopped('task');
  agent.tree.write({ 'docs/new.md': 'new\n' });
  expect((await agent.changes()).files).toMatchObject([{ path: 'docs/new.md', status: 'added' }]);
  await agent.commit();
  agent.tree.write({ 'docs/later.md': 'later\n' });
  expect(project.restore(await agent.remove({ force: true })).sh('cat docs/*')).toBe('later\nnew\nold\n');
});
