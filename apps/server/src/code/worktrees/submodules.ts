import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { inOneLine } from '../../host/git/failures.ts';
import type { Git } from '../../host/git/git.ts';
import { TRANSFER_MS } from '../../host/git/remote.ts';
import { inTurnAt } from '../../host/git/turns.ts';

/** Checks out a new worktree's submodules, and gives a note on each that it could not. */
export async function fillSubmodules(
  git: Git,
  source: string,
  gitDir: string,
  isStrangers: boolean,
): Promise<string[]> {
  if (!existsSync(join(git.folder, '.gitmodules'))) return [];
  const listing = await git.answer(
    'config',
    '--file=.gitmodules',
    '-z',
    '--get-regexp',
    String.raw`^submodule\..*\.path$`,
  );
  const notes: string[] = [];
  for (const [, name = '', path = ''] of (listing ?? '').matchAll(/submodule\.(.*)\.path\n([^\0]*)/g)) {
    const entry = await git.answer('--literal-pathspecs', 'ls-files', '-z', '--stage', '--', path);
    if (!entry?.startsWith('160000 ') || !entry.endsWith(`\t${path}\0`) || entry.split('\0').length !== 2) continue;
    // Its URL would go into settings that all of the repository's checkouts share.
    if (isStrangers && !(await git.in(source).answer('config', '--get', `submodule.${name}.url`))) {
      notes.push(`The submodule ${path} is new to your checkout, so a pull request does not get it checked out.`);
      continue;
    }
    const run = (...args: string[]) =>
      git.text(['--literal-pathspecs', 'submodule', ...args, '--', path], {
        deed: `check out the submodule ${path}`,
        quietMs: TRANSFER_MS,
      });
    const [inner, original] = [git.in(join(git.folder, path)), git.in(join(source, path))];
    try {
      await inTurnAt(gitDir, () => run('init'));
      if (existsSync(join(original.folder, '.git'))) await borrow(git, name, path, original);
      await run('update', '--progress');
      if (existsSync(join(inner.folder, '.git')))
        notes.push(...(await fillSubmodules(inner, original.folder, gitDir, isStrangers)));
    } catch (error) {
      notes.push(inOneLine(error));
    }
  }
  return notes;
}

/** Clones from the copy that the user has, which needs no network and has their unpushed commits. */
async function borrow(git: Git, name: string, path: string, original: Git): Promise<void> {
  const local = ['-c', 'protocol.file.allow=always', '-c', `submodule.${name}.url=${original.folder}`];
  await git.attempt([...local, '--literal-pathspecs', 'submodule', 'update', '--', path]);
  const inner = git.in(join(git.folder, path));
  if (!existsSync(join(inner.folder, '.git'))) return;

  // From here on it is a clone of the real remote, with no branch of the user's own.
  const tracking = '+refs/remotes/origin/*:refs/remotes/origin/*';
  const branches = [...(await inner.refs('refs/heads/')).keys()];
  if (!(await inner.branch())) for (const ref of branches) await inner.text(['update-ref', '-d', ref]);
  await inner.attempt(['remote', 'set-head', 'origin', '--delete']);
  await inner.attempt(['fetch', '--prune', '--no-recurse-submodules', '--', original.folder, tracking]);
  await inner.text(['remote', 'set-url', 'origin', await git.text(['config', '--get', `submodule.${name}.url`])]);
}
