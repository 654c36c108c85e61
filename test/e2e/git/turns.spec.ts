// Turns and their checkpoints: listing them, their diffs, and rewinding them.

import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_CHECKPOINT_FILE_BYTES } from '../../../packages/protocol/src/limits.ts';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { Checkout } from '../../support/project.ts';
import { test, withTurns } from '../../support/turns.ts';

const NIGHTLY = { tag: '@nightly' };

test('work that a later turn deleted comes back with a rewind, which can be undone', async ({
  roam,
  task,
  scripted,
}) => {
  expect(await roam.ok(['turns', 'task'])).toMatch(/\n2 .*echo two.* 1 file \+1 .*two\.txt\n3 .*one\.txt, two\.txt\n$/);
  expect(await roam.ok(['diff', 'task', '--turn', '3'])).toMatch(/\n one\n\+three\n.*deleted file.*\n-two\n$/s);

  const printed = await roam.ok(['rewind', 'task', '2']);
  expect(printed).toMatch(
    /back to the end of turn 2: 2 files changed\.\n.*cannot be cut.*\nIgnored files are not undone/,
  );
  expect([task.tree.read('one.txt'), task.tree.read('two.txt')]).toEqual(['one\n', 'two\n']);
  expect(await scripted.hears(task, 'was undone')).toMatch(
    /\n\| .*rm two\.txt.*\n\| modified: one\.txt\n\| added: two\.txt\n/s,
  );
  await task.reaches('completed');
  expect((await task.cli('turns')).map(({ undone }) => undone)).toEqual([false, false, true, false]);

  await roam.ok(['rewind', 'task', '--undo']);
  expect([task.tree.read('one.txt'), task.tree.has('two.txt')]).toEqual(['one\nthree\n', false]);
  await scripted.hears(task, 'is back');
  await task.reaches('completed');
  expect(await roam.refused(['rewind', 'task', '--undo'])).toContain('no rewind to undo');
});

test('a rewind reaches the start, and a turn that is undone', NIGHTLY, async ({ task }) => {
  await task.stop();
  await task.rewind({ turn: 0 });
  expect(task.tree.status).toBe('');
  await task.rewind({ turn: 2 });
  expect(task.tree.status).toBe('?? one.txt\n?? two.txt');
  expect((await task.turns()).map(({ undone }) => undone)).toEqual([false, false, true]);
  await task.rewind({ undo: true });
  await task.rewind({ undo: true });
  expect(task.tree.read('one.txt')).toBe('one\nthree\n');
  expect((await task.show()).state).toBe('stopped');
});

test('a rewind is refused during a turn, and for a turn that does not exist', NIGHTLY, async ({ roam, task }) => {
  expect(await roam.refused(['rewind', 'task', '9'])).toContain('it has had 3 turns');
  expect((await roam.run(['rewind', 'task', 'last'])).stderr).toContain('Give the number of a turn');
  await task.send('[hold go]');
  task.tree.write({ 'half.txt': 'half\n' });
  expect(await refusal(task.rewind({ turn: 1 }))).toContain('in the middle of a turn');
  expect((await task.turns()).at(-1)).toMatchObject({ prompt: '[hold go]', endedAt: null });
  expect(await task.changesOf({ turn: 4 })).toEqual(['added half.txt']);
});

test(
  'what a person changes between turns belongs to no turn, whether the prompt is sent or typed',
  NIGHTLY,
  async ({ task }) => {
    task.tree.write({ 'mine.txt': 'mine\n' });
    expect((await task.works('echo four > four.txt')).changes.paths).toEqual(['four.txt']);
    await task.keys('[run rm four.txt; echo five > five.txt]', 'Enter');
    await expect.poll(async () => (await task.turns())[4]?.changes?.paths).toEqual(['five.txt', 'four.txt']);
  },
);

test('commits go back too, but never one that was pushed', NIGHTLY, async ({ project, task }) => {
  const start = task.tree.head;
  await task.works('git add --all; git commit -qm Local');
  expect((await task.rewind({ turn: 3 })).summary).toContain('1 commit left the branch');
  expect(task.tree.head).toBe(start);

  await task.works('git add --all; git commit -qm Public; git push -q origin HEAD');
  const pushed = task.tree.head;
  expect((await task.rewind({ turn: 2 })).notes.join()).toContain(`${pushed.slice(0, 8)} has been pushed`);
  expect([task.tree.head, task.tree.status]).toEqual([pushed, ' M one.txt\n?? two.txt']);
  expect(project.remote.git('for-each-ref', 'refs/roam')).toBe('');
});

test('a commit that was pushed only through a tag stays', NIGHTLY, async ({ task }) => {
  await task.works('git add --all; git commit -qm Release; git tag -am Release v1; git push -q origin v1');
  const released = task.tree.head;
  await task.rewind({ turn: 2 });
  expect(task.tree.head).toBe(released);
});

test("a commit that only rewords the base's last one does not count as merged", NIGHTLY, async ({ roam, project }) => {
  const start = project.main.commit({ 'more.txt': 'more\n' });
  const task = withTurns(roam, await project.run());
  await task.works('git commit -q --amend -m Reworded');
  await expect.poll(async () => (await task.show()).merged).toBe(true);
  await task.rewind({ turn: 0 });
  expect(task.tree.head).toBe(start);
});

test(
  "a teammate's commits that a turn pulled in leave the branch again, and are not reverted",
  NIGHTLY,
  async ({ project, task }) => {
    const start = task.tree.head;
    project.pushElsewhere({ 'theirs.txt': 'theirs\n' });
    await task.works('git pull -q origin main');
    await task.rewind({ turn: 3 });
    expect([task.tree.head, task.tree.status]).toEqual([start, '?? one.txt']);
  },
);

test(
  'a commit that was merged stays, and one that was rewound does not keep the rest from counting as merged',
  NIGHTLY,
  async ({ task }) => {
    await task.works('git add --all; git commit -qm Good');
    await task.works('echo bad > bad.txt; git add --all; git commit -qm Bad');
    await task.rewind({ turn: 4 });
    await task.merge();
    expect((await task.show()).merged).toBe(true);
    expect((await task.rewind({ turn: 3 })).notes.join()).toContain('pushed, merged or tagged');
  },
);

test('the undo of a rewind to another branch puts both branches back', NIGHTLY, async ({ task }) => {
  const branch = task.tree.git('branch', '--show-current');
  await task.works('git add --all; git commit -qm One; git checkout -qb other; git commit -q --allow-empty -m Two');
  const tips = () => task.tree.git('rev-parse', branch, 'other', '--symbolic-full-name', 'HEAD');
  const before = tips();
  await task.rewind({ turn: 3 });
  expect(task.tree.git('status', '--short', '--branch')).toBe(`## ${branch}\n?? one.txt`);
  await task.rewind({ undo: true });
  expect(tips()).toBe(before);
});

test('in your own folder, a rewind first shows what it would change', NIGHTLY, async ({ roam, project }) => {
  const agent = withTurns(roam, await project.run({ name: 'here', worktree: false }));
  await agent.works('echo one > one.txt');
  await agent.stop();
  project.main.write({ 'mine.txt': 'mine\n' });
  expect(await roam.refused(['rewind', 'here', '0'])).toMatch(
    /your own folder.*delete mine\.txt.*delete one\.txt.*--yes/s,
  );

  const { checkpoint } = await agent.cli('rewind', '0', '--dry-run');
  project.main.write({ 'later.txt': 'later\n' });
  expect(await refusal(agent.rewind({ turn: 0, confirm: checkpoint }))).toContain('changed since the preview');
  expect(project.main.has('mine.txt')).toBe(true);

  const terminal = roam.inTerminal(['rewind', 'here', '0']);
  await terminal.shows(/delete later\.txt.*Rewind\? \[y\/N\]/s);
  terminal.type('y\r');
  await terminal.shows('is back to the start');
  expect(project.main.status).toBe('');
});

test('a rewind waits for another agent in the same worktree, and names it', NIGHTLY, async ({ project, task }) => {
  const other = await project.run({ name: 'other', cwd: task.tree.path, worktree: false });
  await other.send('[hold go]');
  expect(await refusal(task.rewind({ turn: 1, force: true }))).toContain('"other", which works in the same folder');
  await other.interrupt();
  expect(await refusal(task.rewind({ turn: 1 }))).toContain('is shared with "other"');
});

test(
  'an agent that was started in a shell has checkpoints where it works',
  NIGHTLY,
  async ({ roam, project, scripted }) => {
    const shell = withTurns(roam, roam.session((await roam.shell('shell')).id));
    await shell.keys(`cd ${project.main.path}/src; ${scripted.command.join(' ')}`, 'Enter');
    await shell.becomes({ agent: 'scripted', state: 'idle' });
    await shell.works('echo one > one.txt');
    await shell.works('rm *');
    await shell.rewind({ turn: 1, force: true });
    expect(project.main.status).toBe('?? src/one.txt');
    await scripted.hears(shell, 'was undone');
  },
);

test(
  'a turn that ends while no server runs gets its checkpoint, and one that was overtaken says why it has none',
  NIGHTLY,
  async ({ roam, task, scripted }) => {
    await task.send('[hold go]');
    await roam.killServer();
    task.tree.write({ 'four.txt': 'four\n' });
    roam.write('go', '');
    await expect.poll(async () => (await task.turns())[3].changes?.paths).toEqual(['four.txt']);

    await task.keys('[run until test -e ~/next; do sleep 0.02; done; echo five > five.txt]', 'Enter');
    await scripted.hears(task, 'five.txt');
    await task.keys('[run echo six > six.txt]', 'Enter');
    await roam.killServer();
    roam.write('next', '');
    await expect.poll(() => task.tree.has('six.txt')).toBe(true);
    await expect.poll(async () => (await task.turns())[5]?.changes?.paths).toEqual(['five.txt', 'six.txt']);
    expect(await refusal(task.rewind({ turn: 5 }))).toContain(
      'The next turn began before roam could take a checkpoint',
    );
  },
);

/** Kills the server as a rewind to turn 2 writes two.txt. */
async function killDuringRewind(roam, task) {
  task.tree.git('config', 'filter.hold.smudge', 'touch ~/entered; until test -e ~/go; do sleep 0.02; done; false');
  task.tree.git('config', 'filter.hold.required', 'true');
  const attributes = roam.write('.config/git/attributes', 'two.txt filter=hold\n');
  const rewinding = task.rewind({ turn: 2 }).catch(() => {});
  await expect.poll(() => existsSync(join(roam.folder, 'entered'))).toBe(true);
  await roam.killServer();
  rmSync(attributes);
  roam.write('go', '');
  await rewinding;
}

test("a killed server's rewind is not finished over an edit that was made since", NIGHTLY, async ({ roam, task }) => {
  await killDuringRewind(roam, task);
  task.tree.write({ 'one.txt': 'my own\n' });
  await task.works('true');
  expect(task.tree.read('one.txt')).toBe('my own\n');
});

test("a killed server's rewind is not finished over a commit that was made since", NIGHTLY, async ({ roam, task }) => {
  await killDuringRewind(roam, task);
  const commit = task.tree.commit({ 'one.txt': 'my own\n' });
  await task.works('true');
  expect([task.tree.head, task.tree.status]).toEqual([commit, '']);
});

test('a large untracked file is named and left alone, and so is an ignored file', NIGHTLY, async ({ roam, task }) => {
  await task.works(`head -c ${MAX_CHECKPOINT_FILE_BYTES + 1} /dev/zero > big.bin; echo key > key.local`);
  expect((await roam.run(['turns', 'task'])).stderr).toContain('leaves out big.bin');
  expect((await task.rewind({ turn: 0 })).notes.join()).toContain('no checkpoint holds them: big.bin');
  expect(task.tree.git('status', '--porcelain', '--ignored')).toBe('?? big.bin\n!! key.local');
});

test('`diff --new` shows what has changed since the last look', NIGHTLY, async ({ roam, task }) => {
  const newFiles = async () => (await task.cli('diff', '--new')).files.map(({ path }) => path);
  expect(await newFiles()).toEqual(['one.txt']);
  await task.works('echo four > four.txt');
  await roam.restart();
  expect(await newFiles()).toEqual(['four.txt']);
  expect(await refusal(task.changesOf({ since: task.tree.head }))).toContain('checkpoint');
});

test('`rm` deletes the checkpoints, and archiving keeps them readable', NIGHTLY, async ({ roam, project, task }) => {
  await roam.ok(['archive', 'task', '--force']);
  expect(await task.changesOf({ turn: 2 })).toEqual(['added two.txt']);
  expect(await task.changesOf({})).toEqual(['added one.txt']);
  expect(await roam.refused(['rewind', 'task', '2'])).toContain('archived');
  await roam.ok(['unarchive', 'task']);
  await task.rewind({ turn: 2 });
  expect(task.tree.read('two.txt')).toBe('two\n');
  await task.remove({ force: true });
  expect(project.main.git('for-each-ref', 'refs/roam/turns')).toBe('');
});

test(
  'turns are listed without checkpoints outside a repository, in a home folder that is one, and when they are turned off',
  NIGHTLY,
  async ({ roam, project, scripted }) => {
    const problemIn = async (fields) => (await withTurns(roam, await project.run(fields)).works('true')).problem;
    expect(await problemIn({ cwd: roam.folder })).toContain('not in a git repository');
    const home = Checkout.init(roam, '');
    expect(await problemIn({ cwd: roam.folder })).toContain('your whole home folder');
    expect(home.git('count-objects')).toMatch(/^0 objects/);
    scripted.configure('checkpoints = false');
    await roam.restart();
    expect(await problemIn({})).toContain('turned off');
  },
);

test(
  'a guest without history learns nothing about earlier turns from a rewind',
  NIGHTLY,
  async ({ roam, task, scripted }) => {
    const guest = await roam.guest(task.id, 'Guest');
    await task.rewind({ turn: 1 });
    await scripted.hears(task, 'Your work on 2 requests was undone');
    const read = (what: string) => guest.get(`/sessions/${task.id}/${what}`);
    const seen = JSON.stringify([await read('conversation'), await read('messages')]);
    expect(seen).toContain('was undone');
    expect(seen).not.toContain('.txt');
    expect(await refusal(read('turns'))).toContain('only lets you');
  },
);
