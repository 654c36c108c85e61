// What becomes of an agent's branch and files when it moves.

import { randomBytes } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { refusal } from '../../support/api.ts';
import { expect, needs } from '../../support/fixtures.ts';
import { move, test } from '../../support/moves.ts';
import { Checkout } from '../../support/project.ts';
import { withTurns } from '../../support/turns.ts';

test.describe('@nightly', () => {
  test("an agent in the user's own checkout gets a worktree, and the checkout is left as it is", async ({
    project,
    server,
  }) => {
    const { main } = project;
    const agent = withTurns(project.roam, await project.run({ name: 'task', worktree: false }));
    await agent.works('echo one > one.txt; git add .; git commit -m One; echo two > two.txt');
    const { head, status } = main;
    const moved = await move(agent, 'server');
    expect(moved).toMatchObject({ worktree: { branch: 'roam/task', base: 'main' }, changes: { files: 2 } });
    expect({ head: main.head, status: main.status }).toEqual({ head, status });
    await server.scripted.hears(agent, 'now on the branch roam/task');
    await agent.reaches('completed');

    const clone = new Checkout(server, join(server.home, 'repos/app'));
    clone.git('switch', '--detach');
    clone.git('branch', '--force', 'main', head);
    await agent.rewind({ turn: 0, force: true });
    expect(new Checkout(server, moved.cwd).has('two.txt')).toBe(false);
    expect(clone.git('rev-parse', 'main')).toBe(head);
  });

  test('a rebase with a conflict, large and odd files, and a link arrive as they were', async ({ project, server }) => {
    const agent = await project.stopped('task');
    agent.tree.commit({ 'shared.txt': 'ours\n' });
    project.main.commit({ 'shared.txt': 'theirs\n' });
    agent.tree.tries('rebase', 'main');
    agent.tree.write({ 'large.bin': randomBytes(40 * 2 ** 20) }).write({ private: 'secret' }, 0o600);
    agent.tree.sh(`ln -s /nowhere link; printf odd > "$(printf 'caf\\351')"`);
    const describe = (tree) =>
      tree.sh('git status --porcelain; cksum large.bin caf*; readlink link; git status | head -3');
    const before = describe(agent.tree);

    const tree = new Checkout(server, (await move(agent, 'server')).cwd);
    expect(describe(tree)).toBe(before);
    expect(statSync(join(tree.path, 'private')).mode & 0o777).toBe(0o600);
    tree.sh('echo both > shared.txt; git add shared.txt; GIT_EDITOR=true git rebase --continue');
    expect(tree.git('branch', '--show-current')).toBe('roam/task');
  });

  test('a name and an unpublished branch that the target has already give way, and a published branch is refused', async ({
    roam,
    project,
    server,
  }) => {
    const agent = await project.run({ name: 'task' });
    const theirs = await roam.dispatch({ on: 'server', repo: 'app', name: 'task' });
    await theirs.reaches('idle');
    agent.tree.commit({ 'a.txt': 'a' });
    agent.tree.git('push', 'origin', 'HEAD');
    expect(await refusal(move(agent, 'server'))).toContain(
      'server cannot take "task". The branch roam/task is checked out there',
    );
    agent.tree.git('push', 'origin', '--delete', 'roam/task');
    expect(await move(agent, 'server')).toMatchObject({
      name: 'task-2',
      worktree: { branch: 'roam/task-2' },
      changes: { files: 1 },
    });
    expect(await server.show(theirs.id)).toMatchObject({ name: 'task', changes: { files: 0 } });
  });

  test("a fork's code stays untrusted", async ({ project, addMachine }) => {
    const server = await addMachine('server', 'url', `repos.app.setup = 'touch "$HOME/ran"'`);
    project.remote.git('update-ref', 'refs/pull/7/head', project.pushElsewhere({ 'theirs.txt': 'theirs' }, 'gone'));
    project.remote.git('branch', '--delete', '--force', 'gone');
    const agent = await project.run({ name: 'task', pr: 7 });
    const { warnings } = await move(agent, 'server');
    expect(warnings.join()).toContain("This worktree has a fork's code");
    expect(existsSync(join(server.folder, 'ran'))).toBe(false);
    expect(new Checkout(server, join(server.home, 'repos/app')).git('for-each-ref', 'refs/roam/untrusted')).not.toBe(
      '',
    );
  });

  test('Git LFS files that were never pushed arrive', async ({ project, server }) => {
    needs('git-lfs');
    for (const home of [project.main, new Checkout(server, server.folder)]) home.git('lfs', 'install', '--skip-repo');
    const agent = await project.stopped('task');
    agent.tree.git('lfs', 'track', '*.bin');
    agent.tree.commit({ 'committed.bin': 'committed' });
    agent.tree.write({ 'changed.bin': 'changed' });
    const tree = new Checkout(server, (await move(agent, 'server')).cwd);
    expect([tree.read('committed.bin'), tree.read('changed.bin'), tree.status]).toEqual([
      'committed',
      'changed',
      '?? changed.bin',
    ]);
  });

  test('a submodule arrives at the commit that the agent has staged, and unpushed work in it is refused', async ({
    roam,
    project,
    server,
  }) => {
    for (const home of [project.main, new Checkout(server, server.folder)])
      home.git('config', '--global', 'protocol.file.allow', 'always');
    const library = Checkout.init(roam, 'library');
    library.commit({ 'lib.txt': 'one' });
    project.main.addSubmodule(library, 'lib');
    const agent = await project.stopped('task');
    agent.tree.write({ 'lib/lib.txt': 'edited' });
    expect(await refusal(move(agent, 'server'))).toContain('have work that is not pushed');

    library.commit({ 'lib.txt': 'two' });
    agent.tree.sh('cd lib && git checkout -q . && git pull -q origin main && cd .. && git add lib');
    const { status } = agent.tree;
    const tree = new Checkout(server, (await move(agent, 'server')).cwd);
    expect([tree.read('lib/lib.txt'), tree.status]).toEqual(['two', status]);
  });
});
