import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { formatAsWarning } from '../../host/git/failures.ts';
import type { Git } from '../../host/git/git.ts';
import { TRANSFER_TIMEOUT_MS } from '../../host/git/remote.ts';
import { withRepoLock } from '../../host/git/repo-lock.ts';

/**
 * Checks out a new worktree's submodules, and returns a note for each one that failed. `isOthersCode` is true for a
 * pull request or an untrusted worktree.
 */
export async function checkOutSubmodules(
  git: Git,
  source: string,
  gitDir: string,
  isOthersCode: boolean,
): Promise<string[]> {
  if (!existsSync(join(git.folder, '.gitmodules'))) return [];
  const listing = await git.tryText(
    'config',
    '--file=.gitmodules',
    '-z',
    '--get-regexp',
    String.raw`^submodule\..*\.path$`,
  );
  const notes: string[] = [];
  for (const [, name = '', path = ''] of (listing ?? '').matchAll(/submodule\.(.*)\.path\n([^\0]*)/g)) {
    const entry = await git.tryText('--literal-pathspecs', 'ls-files', '-z', '--stage', '--', path);
    if (!entry?.startsWith('160000 ') || !entry.endsWith(`\t${path}\0`) || entry.split('\0').length !== 2) continue;
    // Initialising a new submodule would write someone else's URL into the git config that all checkouts share.
    if (isOthersCode && !(await git.in(source).tryText('config', '--get', `submodule.${name}.url`))) {
      notes.push(
        `The submodule ${path} was not checked out: it is new to your checkout, and roam does not set up new submodules from a pull request.`,
      );
      continue;
    }
    const run = (...args: string[]) =>
      git.text(['--literal-pathspecs', 'submodule', ...args, '--', path], {
        action: `check out the submodule ${path}`,
        quietMs: TRANSFER_TIMEOUT_MS,
      });
    const [inner, original] = [git.in(join(git.folder, path)), git.in(join(source, path))];
    try {
      await withRepoLock(gitDir, () => run('init'));
      if (existsSync(join(original.folder, '.git'))) await cloneFromLocalCopy(git, name, path, original);
      await run('update', '--progress');
      if (existsSync(join(inner.folder, '.git')))
        notes.push(...(await checkOutSubmodules(inner, original.folder, gitDir, isOthersCode)));
    } catch (error) {
      notes.push(formatAsWarning(error));
    }
  }
  return notes;
}

/**
 * Clones a submodule from the user's own checkout of it, which needs no network and includes their unpushed commits.
 */
async function cloneFromLocalCopy(git: Git, name: string, path: string, original: Git): Promise<void> {
  const local = ['-c', 'protocol.file.allow=always', '-c', `submodule.${name}.url=${original.folder}`];
  await git.attempt([...local, '--literal-pathspecs', 'submodule', 'update', '--', path]);
  const inner = git.in(join(git.folder, path));
  if (!existsSync(join(inner.folder, '.git'))) return;

  // Make the clone look as if it came from the real remote, without any of the user's local branches.
  const tracking = '+refs/remotes/origin/*:refs/remotes/origin/*';
  const branches = [...(await inner.refs('refs/heads/')).keys()];
  if (!(await inner.branch())) for (const ref of branches) await inner.text(['update-ref', '-d', ref]);
  await inner.attempt(['remote', 'set-head', 'origin', '--delete']);
  await inner.attempt(['fetch', '--prune', '--no-recurse-submodules', '--', original.folder, tracking]);
  await inner.text(['remote', 'set-url', 'origin', await git.text(['config', '--get', `submodule.${name}.url`])]);
}
