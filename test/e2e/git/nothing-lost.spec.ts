// Whatever an agent has done with git, and whatever `rm` then does, all content can be recovered, from git or from
// the trash. Every write has content of its own, so a blob's id shows whether that very version has survived.

import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect } from '../../support/fixtures.ts';
import { Checkout, test } from '../../support/project.ts';

const SEED = Number(process.env.SEED ?? 1);
const RUNS = Number(process.env.RUNS ?? 40);

const FILES = ['shared.txt', 'a.txt', 'deep/er/b c.txt', 'ü.bin', 'cache.local', 'deep/all.local/x', 'src/.env'];

const write = (text: string) => `mkdir -p "$(dirname "$FILE")"; echo "${text}" > "$FILE"`;

/** The steps that an agent might take. Any may fail. `$ID` keeps each run's branches apart, and `$FILE` is the step's file. */
const STEPS = {
  write: write('$TEXT'),
  'stage and write over': `${write('$TEXT staged')}; git add -- "$FILE"; ${write('$TEXT')}`,
  stage: 'git add -- "$FILE"',
  'stage all': 'git add --all',
  unstage: 'git reset',
  delete: 'rm "$FILE"',
  rename: 'git mv "$FILE" "moved-$TEXT"',
  hide: 'git update-index --assume-unchanged -- "$FILE"',
  ignore: 'echo "/$FILE" >> .gitignore',
  'ignore its folder': 'echo "/$(dirname "$FILE")/" >> .gitignore',
  'stage though ignored': 'git add --force -- "$FILE"',
  untrack: 'git rm --cached -- "$FILE"',
  'commit in an ignored repository': 'git init own.local; cd own.local; echo "$TEXT" > a; git add a; git commit -m a',
  commit: 'git commit -m "$TEXT"',
  'write and commit': `${write('$TEXT')}; git add --all; git commit -m "$TEXT"`,
  amend: 'git commit --all --amend -m "$TEXT"',
  'reset hard': 'git reset --hard HEAD~',
  stash: 'git stash',
  'stash untracked': 'git stash --include-untracked',
  pop: 'git stash pop',
  'new branch': 'git switch -c "side-$ID-$TEXT"',
  'switch back': 'git switch -',
  'switch home': 'git switch "roam/$ID"',
  detach: 'git switch --detach',
  'merge previous': 'git merge --no-edit -',
  push: 'git push origin "HEAD:refs/heads/$ID"',
  'delete remote branch': 'git -C "$REMOTE" branch -D "$ID"',
  squash: 'tip=$(git rev-parse HEAD); cd "$MAIN"; git merge --squash $tip && git commit -m "$TEXT" || git reset --hard',
};

const kind = fc.oneof(fc.constantFrom('write', 'stage and write over', 'write and commit'), {
  arbitrary: fc.constantFrom(...Object.keys(STEPS)),
  weight: 2,
});
const steps = fc.array(fc.tuple(kind, fc.constantFrom(...FILES)), { minLength: 1, maxLength: 14, size: 'max' });

const blobId = (bytes: Buffer) => createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
const objectsOf = (tree: Checkout, ...roots: string[]) =>
  tree.git('rev-list', '--objects', '--no-object-names', ...roots).split('\n');

/** The blob id of every file under a folder, whatever git thinks of it, and with the files of inner repositories. */
const filesUnder = (folder: string) =>
  (existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [])
    .filter((name) => name !== '.git' && statSync(join(folder, name)).isFile())
    .map((name) => blobId(readFileSync(join(folder, name))));

/** What the worktree holds now: in files, in its index, in stashes, and in the commits of its HEAD and its branch. */
function presentContent(tree: Checkout, branch: string) {
  const names = tree.git('ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0').filter(Boolean);
  const files = names
    .map((name) => join(tree.path, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  const staged = tree
    .git('ls-files', '--stage')
    .split('\n')
    .flatMap((line) => line.split(' ')[1] ?? []);
  const stashes = tree.git('stash', 'list', '--format=%H').split('\n').filter(Boolean);
  return {
    files: [...files.map((path) => blobId(readFileSync(path))), ...staged],
    tips: ['HEAD', branch, ...stashes].map((tip) => tree.git('rev-parse', tip)),
  };
}

test('whatever rm does, all content can be recovered', { tag: '@nightly' }, async ({ roam, project }) => {
  test.setTimeout(RUNS * 15_000);
  const { main, remote } = project;
  const begin = main.head;
  const outcomes = { removed: 0, rescued: 0, trashed: 0 };
  let runs = 0;

  const property = fc.asyncProperty(steps, async (script) => {
    const id = `run${++runs}`;
    main.sh(`git stash clear; git reset --hard ${begin}`);
    const agent = await project.dispatch({ name: id });
    const session = agent.dispatched;
    await agent.stop();
    const tree = new Checkout(roam, session.worktree.path);
    const visited = new Set<string>();
    for (const [index, [name, file]] of script.entries()) {
      Object.assign(roam.env, { ID: id, FILE: file, TEXT: `${id}-${index}`, MAIN: main.path, REMOTE: remote.path });
      visited.add(tree.sh(`(${STEPS[name]}) >&2 || true; git rev-parse HEAD`).trim());
    }
    const before = presentContent(tree, session.worktree.branch);
    const wanted = [...before.files, ...objectsOf(tree, ...before.tips, ...visited)];
    const onDisk = filesUnder(tree.path);

    const reason = await agent.remove().then(
      () => undefined,
      ({ message }) => message,
    );
    if (reason === undefined) outcomes.removed++;
    else {
      expect(reason).toMatch(/neither pushed nor merged:\n\w+ +\S/);
      expect(presentContent(tree, session.worktree.branch), 'a refusal changes nothing').toEqual(before);
      const { ref } = (await agent.remove({ force: true })).cleanUp.rescue;
      const rescued = new Set(objectsOf(main, ref));
      expect(
        before.files.filter((blob) => !rescued.has(blob)),
        'missing from the rescue ref',
      ).toEqual([]);
      outcomes.rescued++;
    }
    expect(tree.has()).toBe(false);

    // Only what a ref or a ref's log reaches is safe from git's own clean-up.
    main.git('fetch', '--prune');
    const kept = new Set(objectsOf(main, '--all', '--reflog'));
    expect(
      wanted.filter((object) => !kept.has(object)),
      'lost',
    ).toEqual([]);

    if ((await roam.api.get('/trash')).some(({ name }) => name === id)) {
      await project.restoreTrash(id, `restored-${id}`);
      outcomes.trashed++;
    }
    const fromTrash = new Set(filesUnder(join(roam.folder, `restored-${id}`)));
    expect(
      onDisk.filter((blob) => !kept.has(blob) && !fromTrash.has(blob)),
      'neither in git nor in the trash',
    ).toEqual([]);
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS });
  expect(Math.min(...Object.values(outcomes)), JSON.stringify(outcomes)).toBeGreaterThan(0);
});
