// Checkpoints in real repositories: random work first, and then the set-ups that random work does not reach.
// Set SEED and RUNS to try more.

import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { captureCheckpoint } from '../../apps/server/src/code/checkpoints/capture.ts';
import {
  captureBeforeRestore,
  fillFromCheckpoint,
  restoreCheckpoint,
} from '../../apps/server/src/code/checkpoints/restore.ts';
import { Git } from '../../apps/server/src/host/git/git.ts';
import { MAX_CHECKPOINT_FILE_BYTES, MAX_CHECKPOINT_FILES } from '../../packages/protocol/src/limits.ts';
import { Random } from '../server/simulation/random.ts';
import { describeCheckout, randomEdit, SET_UP } from '../support/random-edits.ts';

function repository(setUp = SET_UP) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'roam-checkpoints-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const root = join(folder, 'repo');
  mkdirSync(root);
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    GIT_CONFIG_NOSYSTEM: '1',
    EMAIL: 'test@example.com',
    GIT_EDITOR: 'true',
  };
  const attempt = (line: string) => spawnSync('sh', ['-c', line], { cwd: root, env, encoding: 'utf8' });
  const sh = (line: string) => {
    const { status, stdout, stderr } = attempt(`set -e\n${line}`);
    expect(status, stderr).toBe(0);
    return stdout.trimEnd();
  };
  sh(`git init -qb main; git config user.name Test\n${setUp}`);
  const git = new Git(root, env);
  const capture = async () => (await captureCheckpoint(git, 'session')).id;
  async function restore(to: string) {
    const { id: from } = await captureBeforeRestore(git, 'session', to);
    return { undo: from, ...(await restoreCheckpoint(git, 'session', { from, to, head: 'restore' })) };
  }
  const describe = (path = root) => describeCheckout(path, env);

  /** Checks that a restore takes back what `line` does, and that the restore can be undone. */
  async function expectReversible(line: string) {
    const [before, checkpoint] = [describe(), await capture()];
    sh(line);
    const after = describe();
    expect(after).not.toEqual(before);
    const { undo } = await restore(checkpoint);
    expect(describe()).toEqual(before);
    await restore(undo);
    expect(describe()).toEqual(after);
    await restore(checkpoint);
  }
  return { folder, root, git, sh, attempt, capture, restore, describe, expectReversible };
}

const firstSeed = Number(process.env.SEED ?? 1);
const seeds = Array.from({ length: Number(process.env.RUNS ?? 3) }, (_, index) => firstSeed + index);

test.each(seeds)(
  'seed %i: a restore gives exactly that checkpoint, and its undo exactly what was there',
  async (seed) => {
    const random = new Random(seed);
    const { attempt, capture, restore, describe } = repository();
    const saved = [];
    const steps = [];
    for (let round = 0; round < 10; round++) {
      for (let count = 1 + random.upTo(3); count > 0; count--) attempt(steps[steps.push(randomEdit(random)) - 1]);
      const state = describe();
      saved.push({ id: await capture(), state });
      expect(describe(), 'a checkpoint changes nothing').toEqual(state);
      if (random.upTo(1) === 0) continue;

      const index = random.upTo(saved.length - 1);
      steps.push(`# restore ${index} of ${saved.length}`);
      const { undo } = await restore(saved[index].id);
      expect(describe(), steps.join('\n')).toEqual(saved[index].state);
      if (random.upTo(1) === 0) continue;
      steps.push('# undo');
      await restore(undo);
      expect(describe(), steps.join('\n')).toEqual(state);
    }
  },
);

test('a checkpoint of an unchanged checkout is the previous one, and one ref keeps them all through a garbage collection', async () => {
  const { sh, capture, restore, describe } = repository();
  sh('echo one > a.txt; git commit -qam One; echo new > new.txt');
  const [first, state] = [await capture(), describe()];
  expect(await capture()).toBe(first);
  sh('git commit -q --amend -m Other; rm new.txt');
  await capture();
  sh('git reflog expire --expire=now --all; git gc -q --prune=now; git fsck --strict');
  expect(sh("git for-each-ref --format='%(refname)' refs/roam")).toBe('refs/roam/turns/session');
  await restore(first);
  expect(describe()).toEqual(state);
});

test('a checkpoint runs no hook, leaves the index file as it is, and works while git holds its lock', async () => {
  const { root, sh, capture } = repository();
  sh(`for hook in reference-transaction post-index-change; do printf '#!/bin/sh\\ntouch ran.log\\n' > .git/hooks/$hook; chmod +x .git/hooks/$hook; done
    echo changed > a.txt; touch b.sh .git/index.lock`);
  const index = readFileSync(join(root, '.git/index'));
  expect(sh(`git show ${await capture()}:files/a.txt; test ! -e ran.log`)).toBe('changed');
  expect(readFileSync(join(root, '.git/index'))).toEqual(index);
});

test('a repository without a commit goes back to having none', async () => {
  const { sh, expectReversible } = repository('');
  await expectReversible('echo one > a.txt');
  sh('echo one > a.txt; git add a.txt');
  await expectReversible('echo two > b.txt; git add b.txt; git commit -qm First');
});

test('a rebase that has stopped at a conflict comes back, and can be finished', async () => {
  const { sh, attempt, expectReversible } = repository();
  attempt('echo ours > a.txt; git commit -qam Ours; git rebase side');
  await expectReversible('echo solved > a.txt; git add a.txt; git rebase --continue');
  expect(sh('echo again > a.txt; git add a.txt; git rebase --continue >/dev/null; git log --format=%s main')).toBe(
    'Ours\nSide\nFirst',
  );
});

test('a private file comes back private, and a name that is not UTF-8 comes back', async () => {
  const { sh, capture, restore } = repository();
  const name = String.raw`"$(printf 'caf\351')"`;
  sh(`echo key > secret; chmod 600 secret; echo text > ${name}`);
  const checkpoint = await capture();
  sh(`rm secret ${name}`);
  await restore(checkpoint);
  expect(sh(`ls -l secret | cut -c1-10; cat ${name}`)).toBe('-rw-------\ntext');
});

test("a private file is left out if other users can read the repository's objects", async () => {
  const { git, sh, capture, restore } = repository();
  sh('chmod 755 .. . .git .git/objects');
  const start = await capture();
  sh('echo key > secret; echo key >> a.txt; chmod 600 secret a.txt');
  const { manifest } = await captureCheckpoint(git, 'session');
  expect(manifest.leftOut).toEqual(['a.txt', 'secret']);
  expect((await restore(start)).leftAlone).toEqual(['a.txt', 'secret']);
  expect(sh('git cat-file --batch-all-objects --batch')).not.toMatch(/^key$/m);
  expect(sh('cat secret')).toBe('key');
});

test('a file that a filter strips comes back with all of its bytes', async () => {
  const { sh, expectReversible } = repository();
  sh(
    `git config filter.strip.clean 'grep -v output'; echo '*.nb filter=strip' >> .gitattributes; printf 'code\\noutput 1\\n' > a.nb`,
  );
  await expectReversible(`printf 'code\\noutput 2\\n' > a.nb`);
});

test.each([
  'git config core.autocrlf input',
  'git config core.autocrlf true',
  ...['text', 'text=auto', 'crlf', 'eol=lf', 'eol=crlf'].map((value) => `echo '*.dos ${value}' > .git/info/attributes`),
])('line ends come back as they were after: %s', async (setting) => {
  const { sh, expectReversible } = repository();
  sh(String.raw`${setting}; printf 'one\r\ntwo\n' > mixed.dos; printf 'one\n' > plain.dos`);
  await expectReversible('rm *.dos');
});

test('a stripped file that git reports as unchanged comes back whole, and a private one stays private', async () => {
  const { sh, expectReversible } = repository();
  sh(`git config filter.strip.clean 'grep -v output'; echo '*.nb filter=strip' >> .gitattributes
    printf 'code\\noutput\\n' > a.nb; git add --all; git commit -qm Notebook; chmod 600 a.txt`);
  await expectReversible('rm a.nb; echo more >> a.txt');
});

test('the text of a file that a filter encrypts is not stored', async () => {
  const { sh, expectReversible } = repository();
  sh(`for step in clean smudge; do git config filter.crypt.$step 'tr a-z n-za-m'; done; echo '*.key filter=crypt' >> .gitattributes
    echo password > a.key`);
  await expectReversible('echo password two > a.key');
  expect(sh('git cat-file --batch-all-objects --batch')).not.toContain('password');
});

test.each(['assume-unchanged', 'skip-worktree'])('a change to a file that is marked %s is taken back', async (flag) => {
  const { sh, expectReversible } = repository();
  sh(`git update-index --${flag} a.txt; echo local > a.txt`);
  await expectReversible('echo clobbered > a.txt');
});

test('a sparse checkout stays sparse', async () => {
  const { sh, expectReversible } = repository();
  sh(
    'git sparse-checkout set other; git checkout -qb far; git sparse-checkout disable; echo far > src/c.txt; git commit -qam Far; git checkout -q main; git sparse-checkout set other',
  );
  await expectReversible('git merge -q far; echo edited > a.txt');
});

test('a file that was ignored then is kept, although a later change has stopped ignoring it', async () => {
  const { sh, capture, restore } = repository();
  sh('printf ".env\\ndeps/\\n" > .gitignore; echo key > .env; mkdir deps; echo code > deps/a');
  const checkpoint = await capture();
  sh('rm .gitignore');
  await restore(checkpoint);
  expect(sh('cat .env deps/a .gitignore')).toBe('key\ncode\n.env\ndeps/');
});

test('a file that is ignored now is saved before it is overwritten', async () => {
  const { sh, expectReversible } = repository();
  sh('echo old > .env; mkdir out; echo old > out/a; echo old > out/b');
  await expectReversible('printf ".env\\nout/\\n" >> .gitignore; echo new > .env; echo new > out/a; rm out/b');
});

test('a file is not put back over a folder of ignored files, and nothing is written through a link', async () => {
  const { folder, sh, capture, restore } = repository();
  const checkpoint = await capture();
  sh(
    `rm a.txt; mkdir a.txt; echo kept > a.txt/x.log; rm -r src; mkdir ../outside; echo theirs > ../outside/c.txt; ln -s ${folder}/outside src`,
  );
  expect((await restore(checkpoint)).leftAlone).toEqual(['a.txt']);
  expect(sh('cat a.txt/x.log ../outside/c.txt src/c.txt')).toBe('kept\ntheirs\nfirst src/c.txt');
});

test('large untracked files and nested repositories are named, and left alone', async () => {
  const { git, sh, capture, restore } = repository();
  sh('echo small > grows.bin');
  const checkpoint = await capture();
  sh(
    `for file in grows.bin new.bin; do head -c ${MAX_CHECKPOINT_FILE_BYTES + 1} /dev/zero > $file; done; git init -q nested; echo work > nested/a`,
  );
  expect((await captureCheckpoint(git, 'session')).manifest.leftOut).toEqual(['grows.bin', 'nested/', 'new.bin']);
  expect((await restore(checkpoint)).leftAlone).toEqual(['grows.bin', 'nested/', 'new.bin']);
  expect(sh('cat grows.bin new.bin nested/a | wc -c').trim()).toBe(`${2 * (MAX_CHECKPOINT_FILE_BYTES + 1) + 5}`);
});

test('a huge folder that nobody has ignored is left out, and the new files beside it are not', async () => {
  const { git, sh } = repository();
  sh(`mkdir src/deps; cd src; echo new > new.txt; cd deps; seq ${MAX_CHECKPOINT_FILES} | xargs touch`);
  const { id, manifest } = await captureCheckpoint(git, 'session');
  expect(manifest.leftOut).toEqual(['src/deps/']);
  expect(sh(`git show ${id}:files/src/new.txt`)).toBe('new');
});

test("a submodule's work is named, and left alone", async () => {
  const { sh, capture, restore } = repository();
  sh('git clone -q . ../lib; git -c protocol.file.allow=always submodule add -q ../lib lib; git commit -qm Lib');
  const checkpoint = await capture();
  sh('echo work > lib/a.txt; echo changed > a.txt');
  expect((await restore(checkpoint)).leftAlone).toEqual(['lib/']);
  expect(sh('cat lib/a.txt a.txt')).toBe('work\nfirst a.txt');
});

test('a new worktree gets the commit, the index, the files and the merge of a checkpoint, on its own branch', async () => {
  const { folder, git, sh, attempt, capture, describe } = repository();
  attempt('echo ours > a.txt; git commit -qam Ours; git merge side; echo new > new.txt');
  const [checkpoint, state] = [await capture(), describe()];
  sh('git worktree add -qb copy ../copy HEAD~');
  await fillFromCheckpoint(git.in(join(folder, 'copy')), 'other', checkpoint);
  expect(describe(join(folder, 'copy'))).toEqual({ ...state, head: state.head.replace('main', 'copy') });
  expect(describe()).toEqual(state);
});
