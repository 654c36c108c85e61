// Archiving removes a worktree as `rm` does, and unarchiving brings it back as it was.

import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { findProgram } from '../../../scripts/programs.ts';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { isAlive } from '../../support/processes.ts';
import { Checkout, test } from '../../support/project.ts';
import { Roam } from '../../support/roam.ts';

const archive = (roam: Roam, name = 'task') => roam.api.post(`/sessions/${name}/archive?force=true`);
const unarchive = (roam: Roam, name = 'task') => roam.api.post(`/sessions/${name}/unarchive`, { env: roam.env });

/** The commit, the branch, the index, and every file with its mode and its contents. */
const stateOf = (tree: Checkout) =>
  tree.sh(`git rev-parse HEAD; git branch --show-current; git ls-files --stage; git status --porcelain
    find . -name .git -prune -o -type f -exec cksum {} + | sort; find . -name .git -prune -o -perm -100 -type f -print`);

function leaveUnsavedWork(tree: Checkout) {
  tree.commit({ 'done.txt': 'committed\n' }, 'Do the first half');
  tree.write({ 'both.txt': 'staged\n' }).git('add', 'both.txt');
  tree.write({ 'both.txt': 'edited\n', 'new folder/a.txt': 'untracked\n', 'env.local': 'ignored\n' });
  tree.write({ 'run.sh': 'true\n' }, 0o755).sh('rm shared.txt');
  return stateOf(tree);
}

const filesWith = (folder: string, text: string) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path).includes(text));

test('an agent is archived with unsaved work, read, brought back as it was, and resumed', async ({
  roam,
  project,
  scripted,
}) => {
  const agent = await project.run({
    name: 'task',
    prompt: '[run echo first >turn.txt]',
    env: { ACME_TOKEN: 'hunter2' },
  });
  const before = leaveUnsavedWork(agent.tree);
  expect(await roam.refused(['archive', 'task'])).toMatch(/untracked +run.sh.*`roam archive --force`/s);
  expect(await roam.ok(['archive', 'task', '--force'])).toContain('after saving this under refs/roam/rescue/task');
  expect([agent.tree.has(), project.main.branches, await roam.sessions()]).toEqual([false, ['main'], []]);

  await roam.restart();
  project.main.git('gc', '--prune=now');
  expect(filesWith(roam.home, 'hunter2')).toEqual([]);
  expect(await roam.ok(['ls', 's:archived'])).toMatch(/task +archived just now/);
  expect(await agent.diff({ turn: 1 })).toContain('+first');
  expect(await roam.refused(['send', 'task', 'Go on'])).toContain('`roam unarchive task` brings it back');

  expect(await roam.ok(['unarchive', 'task'], { env: { ACME_TOKEN: 'fresh' } })).toContain(agent.tree.path);
  expect(stateOf(agent.tree)).toBe(before);
  expect(await refusal(agent.remove()), 'its work is still unsaved').toContain('neither pushed nor merged');
  expect((await agent.push()).summary, 'its commit is still its own').not.toContain('other commit');
  await agent.ask('Go on');
  const { args, env } = scripted.launches(agent).at(-1);
  expect([args.join(' '), env.ACME_TOKEN]).toEqual([
    expect.stringContaining(`--resume ${agent.session.conversation}`),
    'fresh',
  ]);
});

test('roam archive --merged takes merged agents, and rm then deletes all of one', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const agent = await project.run({ name: 'task', prompt: '[run echo done >a.txt]' });
  await project.run({ name: 'other' });
  await agent.commit();
  await agent.merge();
  expect(await roam.json(['archive', '--merged'])).toMatchObject({
    archived: [{ name: 'task', merged: true }],
    kept: [],
  });
  expect(await unarchive(roam)).toMatchObject({ merged: true, notes: [] });
  await roam.ok(['archive', 's:merged']);
  expect(await roam.ok(['rm', 's:archived'])).toContain('Removed "task"');
  expect(project.main.git('for-each-ref', `refs/roam/turns/${agent.id}`)).toBe('');
  expect(existsSync(join(roam.home, 'sessions', agent.id))).toBe(false);
});

test('the same task gets another worktree, and a taken folder or branch is left alone', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const { id, tree } = await project.stopped('task');
  await roam.session(id).ask('[run echo old >old.txt; git add old.txt; git commit -qm Old]');
  await archive(roam);
  const again = await project.stopped('task');
  expect(again.session.worktree).toMatchObject({ path: `${tree.path}-2`, branch: 'roam/task-2' });

  project.main.git('worktree', 'add', '-b', 'roam/task', tree.path);
  const squatter = await project.stopped('squatter', { cwd: tree.path });
  expect(await roam.show(id)).toMatchObject({ worktree: null });
  squatter.tree.write({ 'squatter.txt': 'private\n' });
  expect(await roam.session(id).diff()).toMatch(/^diff --git a\/old.txt[^$]*\+old\n$/);
  const back = await unarchive(roam, id);
  expect(back).toMatchObject({ cwd: `${tree.path}-3`, worktree: { branch: 'roam/task-3' } });
  expect(back.notes).toHaveLength(2);
  expect([new Checkout(roam, back.cwd).has('old.txt'), squatter.tree.has('old.txt')]).toEqual([true, false]);
  await roam.ok(['rewind', id, '0']);
  expect([new Checkout(roam, back.cwd).has('old.txt'), squatter.tree.has('squatter.txt')]).toEqual([false, true]);
});

test('large files, nested repositories and changes in submodules come back from the rescue', {
  tag: '@nightly',
}, async ({ roam, project }) => {
  const library = Checkout.init(roam, 'library');
  library.commit({ 'lib.txt': 'one\n' });
  project.main.addSubmodule(library, 'lib');
  const { tree } = await project.stopped('task');
  tree.write({ 'big.bin': Buffer.alloc(11 * 2 ** 20, 'x'), 'lib/lib.txt': 'two\n' }).git('init', 'inner');
  tree.at('inner').commit({ 'a.txt': 'a\n' });
  tree.write({ 'inner/b.txt': 'b\n' });
  const state = () => [stateOf(tree), tree.at('inner').head, tree.at('inner').status];
  const before = state();
  await archive(roam);
  await roam.api.delete('/trash');
  expect((await unarchive(roam)).notes).toEqual([expect.stringContaining('no longer in the trash')]);
  expect(state()).toEqual(before);
});

test('nested repositories come back whole from the trash', { tag: '@nightly' }, async ({ roam, project }) => {
  const { tree } = await project.stopped('task');
  for (const name of ['clean', 'changed']) tree.git('clone', project.remote.path, name);
  tree.at('changed').git('switch', '-c', 'feature');
  tree.at('changed').write({ 'staged.txt': 'staged\n' }).git('add', '.');
  const state = () => ['clean', 'changed'].map((name) => stateOf(tree.at(name)) + tree.at(name).git('remote', '-v'));
  const before = state();
  await archive(roam);
  expect((await unarchive(roam)).notes).toEqual([]);
  expect([state(), await roam.api.get('/trash')]).toEqual([before, []]);

  await archive(roam);
  await roam.api.delete('/trash');
  expect((await unarchive(roam)).notes).toContain('These did not come back: clean/');
  expect(tree.read('changed/staged.txt')).toBe('staged\n');
});

test("rm --purge deletes an archived session's ignored files, and no others", { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  for (const name of ['task', 'other']) {
    (await project.stopped(name)).tree.write({ 'env.local': `the key of ${name}\n` });
    await archive(roam, name);
  }
  await roam.ok(['rm', 'task', '--purge']);
  await roam.ok(['rm', 'other']);
  expect(filesWith(roam.home, 'the key of')).toEqual([join(roam.home, 'trash/other/files/env.local')]);
});

test('archiving erases the secrets at once, also from a home that a restore moved aside', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  await project.stopped('task', { env: { ACME_TOKEN: 'hunter2' } });
  await roam.ok(['backup', 'saved.tar.gz']);
  await roam.down();
  await roam.ok(['restore', 'saved.tar.gz', '--force']);
  await roam.ok(['archive', 'task']);
  expect(filesWith(roam.home, 'hunter2')).toEqual([]);
});

test('a name that another session took still does not show a guest the first prompt', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const { id } = await project.run({ prompt: 'Secret plan' });
  await archive(roam, id);
  await roam.start('secret-plan', 'true');
  const { name } = await unarchive(roam, id);
  const guest = await roam.guest(id, 'Sam');
  expect([name, (await guest.get(`/sessions/${id}`)).name]).toEqual([`secret-plan-${id}`, 'scripted']);
});

test('its branch comes back with its upstream, even if another was checked out', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const { tree } = await project.stopped('task');
  tree.commit({ 'a.txt': 'a\n' });
  tree.git('push', '-u', 'origin', 'HEAD');
  for (const branch of ['roam/task', 'other']) {
    tree.git('switch', '-C', branch);
    const before = tree.git('branch', '-vv');
    await archive(roam);
    expect(project.main.branches).not.toContain('roam/task');
    await unarchive(roam);
    expect(tree.git('branch', '-vv')).toBe(before);
  }
});

test('a merge in progress comes back', { tag: '@nightly' }, async ({ roam, project }) => {
  const { tree } = await project.stopped('task');
  tree.commit({ 'shared.txt': 'ours\n' });
  project.main.commit({ 'shared.txt': 'theirs\n' });
  tree.tries('merge', 'main');
  const before = stateOf(tree);
  await archive(roam);
  await unarchive(roam);
  expect([stateOf(tree), tree.git('rev-parse', 'MERGE_HEAD')]).toEqual([before, project.main.head]);
});

test('the included files and the set-up take the place of ignored files that have left the trash', {
  tag: '@nightly',
}, async ({ roam, project, scripted }) => {
  scripted.configure('', '[repos.app]\nsetup = "echo ran >>set-up.local"');
  project.main.write({ 'env.local': 'original\n' }).commit({ '.worktreeinclude': 'env.local\n' });
  const agent = await project.run({ name: 'task' });
  async function ignoredFilesAfterRespawn() {
    await agent.respawn();
    await agent.reaches('idle');
    return agent.tree.sh('cat env.local set-up.local');
  }
  agent.tree.write({ 'env.local': 'edited\n' });
  await archive(roam);
  await unarchive(roam);
  expect(await ignoredFilesAfterRespawn()).toBe('edited\nran\n');

  await archive(roam);
  await roam.api.delete('/trash');
  expect((await unarchive(roam)).notes).toEqual([expect.stringContaining('no longer in the trash')]);
  expect(await ignoredFilesAfterRespawn()).toBe('original\nran\n');
});

test('sessions that shared a worktree share it again, with its latest files', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const { tree } = await project.stopped('task');
  await project.stopped('helper', { cwd: tree.path, worktree: false });
  expect((await archive(roam)).cleanUp).toMatchObject({ removed: false });
  tree.write({ 'later.txt': 'later\n' });
  expect((await archive(roam, 'helper')).cleanUp).toMatchObject({ removed: true });
  const both = await Promise.all([unarchive(roam), unarchive(roam, 'helper')]);
  expect([both.map(({ worktree }) => worktree.path), tree.has('later.txt')]).toEqual([[tree.path, tree.path], true]);
});

test('a server that is killed in the middle of archiving or unarchiving loses nothing', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  test.slow();
  // This git kills the server in place of running the command that the file names.
  const fuse = join(roam.folder, 'fuse');
  const line = `if read pid words 2>/dev/null <${fuse}; then
    case "$*" in *"$words"*) rm ${fuse}; kill -9 "$pid"; exit 1;; esac
  fi; exec ${findProgram('git')} "$@"`;
  const PATH = `${dirname(roam.write('bin/git', `#!/bin/sh\n${line}`, 0o755))}:${roam.env.PATH}`;
  const { tree } = await project.stopped('task', { env: { PATH } });
  const before = leaveUnsavedWork(tree);

  for (const [step, command, isArchived] of [
    [archive, 'update-ref refs/roam/rescue', false],
    [archive, 'status --porcelain=v2', false],
    [archive, 'ls-files -z --cached', false],
    [archive, 'worktree remove', true],
    [archive, 'branch --delete', true],
    [unarchive, 'worktree add', true],
    [unarchive, 'rev-parse --absolute-git-dir', true],
    [unarchive, 'read-tree', true],
    [unarchive, 'update-index -q', true],
    [unarchive, 'merge-base', false],
  ]) {
    await test.step(`${step.name}, at git ${command}`, async () => {
      if (step === unarchive) await archive(roam);
      const { pid } = await roam.status();
      roam.write('fuse', `${pid} ${command}\n`);
      await expect(step(roam)).rejects.toThrow();
      await expect.poll(() => isAlive(pid)).toBe(false);
      expect(Boolean((await roam.show('task')).archivedAt)).toBe(isArchived);
      expect([readdirSync(dirname(tree.path)), project.main.branches]).toEqual(
        isArchived ? [[], ['main']] : [['task'], ['main', 'roam/task']],
      );
      await unarchive(roam);
      expect(stateOf(tree)).toBe(before);
    });
  }
});

test('an archived session stays archived when the database is lost', { tag: '@nightly' }, async ({ roam, project }) => {
  const { tree } = await project.stopped('task');
  const before = leaveUnsavedWork(tree);
  await archive(roam);
  await roam.killServer();
  for (const name of ['roam.db', 'roam.db-wal', 'roam.db-shm']) rmSync(join(roam.home, name), { force: true });
  expect([await roam.sessions(), await roam.api.get('/worktrees')]).toEqual([[], []]);
  await unarchive(roam);
  expect(stateOf(tree)).toBe(before);
});

test("damage to an archived session's rows in a large database is found soon after the start", {
  tag: '@nightly',
}, async ({ roam, project }) => {
  await project.stopped('task');
  await archive(roam);
  await roam.down();
  const database = new Sqlite(join(roam.home, 'roam.db'));
  database.exec(`UPDATE agents SET value = json_object('junk', hex(zeroblob(2000000)))`).close();
  const { pid, alerts } = await roam.status();
  expect(alerts).toEqual([]);
  await expect.poll(() => roam.log().map(({ msg }) => msg), { timeout: 30_000 }).toContain('the database is damaged');
  await roam.replaces(pid);
  expect((await roam.status()).alerts).toEqual([expect.stringContaining('table agents is broken')]);
  expect(await roam.sessions('s:archived')).toMatchObject([{ name: 'task', agent: 'scripted' }]);
});

for (const [fate, change] of Object.entries({
  'is gone': ({ main }) => rmSync(main.path, { recursive: true }),
  'was cloned again': ({ main, remote }) => [rmSync(main.path, { recursive: true }), remote.clone('app')],
})) {
  test(`a backup brings archived sessions and turns to another home, although its repository ${fate}`, {
    tag: '@nightly',
  }, async ({ roam, project }) => {
    const before = leaveUnsavedWork((await project.stopped('task')).tree);
    await archive(roam);
    const listed = await project.run({ name: 'listed', prompt: '[run echo first >turn.txt]' });
    await listed.ask('[run echo second >turn.txt]');
    await listed.stop();
    await roam.ok(['backup', 'saved.tar.gz']);
    change(project);
    const other = new Roam();
    roam.cleanUps.push(() => other.dispose());
    await other.ok(['restore', join(roam.folder, 'saved.tar.gz')]);
    expect([await other.sessions(), await other.sessions('s:archived')]).toMatchObject([
      [{ name: 'listed' }],
      [{ name: 'task' }],
    ]);
    expect(await other.session('listed').diff({ turn: 1 })).toContain('+first');
    const { cwd } = await unarchive(other);
    expect([cwd.startsWith(other.home), stateOf(new Checkout(roam, cwd))]).toEqual([true, before]);
  });
}
