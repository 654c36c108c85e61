import { codeOf } from '@roam/protocol/errors';
import { gitFailure } from './failures.ts';
import type { Git } from './git.ts';

/** Where a folder lies in a repository. */
export interface Location {
  /** What all of the repository's checkouts share, and so its identity. */
  gitDir: string;
  /** The main checkout, or a bare repository's folder. */
  mainPath: string;
  /** The top of the checkout that the folder is in. A bare repository has none. */
  root: string | undefined;
  /** The folder, from there. */
  prefix: string;
  isLinked: boolean;
}

export interface Checkout {
  path: string;
  branch: string | undefined;
  isLocked: boolean;
}

/** The main one is first. */
export async function listCheckouts(git: Git): Promise<Checkout[]> {
  const entries = (await git.text(['worktree', 'list', '--porcelain'])).split(/\n\n(?=worktree )/);
  return entries.map((entry) => ({
    path: /^worktree (.*)/.exec(entry)?.[1] ?? '',
    branch: /^branch refs\/heads\/(.*)/m.exec(entry)?.[1],
    isLocked: /^locked\b/m.test(entry),
  }));
}

/** Gives nothing outside git. A folder that its repository ignores is outside too, as under a home kept in git. */
export async function locate(git: Git): Promise<Location | undefined> {
  const questions = ['--is-inside-work-tree', '--git-dir', '--git-common-dir', '--show-prefix'];
  const outcome = await git
    .attempt(['rev-parse', '--path-format=absolute', ...questions])
    .catch((error) => (codeOf(error) === 'missing-program' ? undefined : Promise.reject(error)));
  if (!outcome || /not a git repository/.test(outcome.stderr)) return undefined;
  if (outcome.code !== 0) throw gitFailure(`read the repository at ${git.folder}`, outcome);

  const [isInside, ownDir, gitDir = '', prefix = ''] = outcome.stdout.split('\n');
  const root = isInside === 'true' ? await git.text(['rev-parse', '--show-toplevel']) : undefined;
  if (root && prefix && (await isIgnoredFolder(git.in(root), prefix))) return undefined;
  const isLinked = ownDir !== gitDir;
  const mainPath = (!isLinked && root) || (await listCheckouts(git))[0]?.path || gitDir;
  return { gitDir, mainPath, root, prefix, isLinked };
}

/** Without --no-index, a folder that has tracked files is never ignored. */
async function isIgnoredFolder(git: Git, prefix: string): Promise<boolean> {
  return (await git.answer('check-ignore', '--quiet', `./${prefix.slice(0, -1)}`)) !== undefined;
}
