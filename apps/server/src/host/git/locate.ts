import { errorCode } from '@roam/protocol/errors';
import { gitFailure } from './failures.ts';
import type { Git } from './git.ts';

/** Where a folder lies in a repository. */
export interface RepoLocation {
  /** The git folder that all of the repository's checkouts share. Its path identifies the repository. */
  gitDir: string;
  /** The main checkout, or a bare repository's folder. */
  mainPath: string;
  /** The top folder of the checkout. Undefined in a bare repository. */
  root: string | undefined;
  /** The folder's path relative to `root`. */
  prefix: string;
  /** The checkout is a linked worktree, and not the main checkout. */
  isLinked: boolean;
}

export interface Checkout {
  path: string;
  branch: string | undefined;
  isLocked: boolean;
}

/** Returns the main checkout first, and then the linked worktrees. */
export async function listCheckouts(git: Git): Promise<Checkout[]> {
  const entries = (await git.text(['worktree', 'list', '--porcelain'])).split(/\n\n(?=worktree )/);
  return entries.map((entry) => ({
    path: /^worktree (.*)/.exec(entry)?.[1] ?? '',
    branch: /^branch refs\/heads\/(.*)/m.exec(entry)?.[1],
    isLocked: /^locked\b/m.test(entry),
  }));
}

/**
 * Returns undefined if the folder is not in a repository, or git is not installed. A folder that its repository ignores
 * also counts as outside, such as a project in a home folder that is itself kept in git.
 */
export async function locateRepository(git: Git): Promise<RepoLocation | undefined> {
  const queries = ['--is-inside-work-tree', '--git-dir', '--git-common-dir', '--show-prefix'];
  const outcome = await git
    .attempt(['rev-parse', '--path-format=absolute', ...queries])
    .catch((error) => (errorCode(error) === 'missing-program' ? undefined : Promise.reject(error)));
  if (!outcome || /not a git repository/.test(outcome.stderr)) return undefined;
  if (outcome.code !== 0) throw gitFailure(`read the repository at ${git.folder}`, outcome);

  const [isInside, ownDir, gitDir = '', prefix = ''] = outcome.stdout.split('\n');
  const root = isInside === 'true' ? await git.text(['rev-parse', '--show-toplevel']) : undefined;
  if (root && prefix && (await isIgnoredFolder(git.in(root), prefix))) return undefined;
  const isLinked = ownDir !== gitDir;
  const mainPath = (!isLinked && root) || (await listCheckouts(git))[0]?.path || gitDir;
  return { gitDir, mainPath, root, prefix, isLinked };
}

/** A folder that has tracked files does not count as ignored, because `check-ignore` is run without --no-index. */
async function isIgnoredFolder(git: Git, prefix: string): Promise<boolean> {
  return (await git.tryText('check-ignore', '--quiet', `./${prefix.slice(0, -1)}`)) !== undefined;
}
