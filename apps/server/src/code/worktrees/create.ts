import { existsSync } from 'node:fs';
import { mkdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import type { Git } from '../../host/git/git.ts';
import { type Checkout, listCheckouts, type RepoLocation } from '../../host/git/locate.ts';
import { withRepoLock } from '../../host/git/repo-lock.ts';
import type { Clock } from '../../platform/clock.ts';
import { firstFree } from '../../platform/ids.ts';
import { slugify } from '../repos/names.ts';
import { type EraseDeps, eraseAfterFailure } from './erase.ts';
import type { StartingPoint } from './starting-point.ts';
import type { Worktree } from './worktree.ts';
import type { Worktrees } from './worktrees.ts';

export interface NewWorktree {
  /** Runs git in the folder that the agent was dispatched from. */
  git: Git;
  location: RepoLocation;
  point: StartingPoint;
  /** The folder that holds this repository's worktrees. */
  parent: string;
  task: string;
  isUntrusted: boolean;
}

/** Whether a folder, a worktree of roam's or one of the repository's checkouts has this path. */
export const isPathInUse = (worktrees: Worktrees, checkouts: Checkout[], path: string) =>
  existsSync(path) || worktrees.containing(path)?.path === path || checkouts.some((other) => other.path === path);

/**
 * Creates a worktree on its own branch. The record is stored first, so that a crash never leaves a worktree that roam
 * does not know about.
 */
export function createWorktree(deps: EraseDeps & { clock: Clock }, request: NewWorktree): Promise<Worktree> {
  const { worktrees } = deps;
  const { git, location, point, task, isUntrusted } = request;
  const { gitDir, mainPath } = location;
  return withRepoLock(gitDir, async () => {
    await mkdir(request.parent, { recursive: true });
    const parent = await realpath(request.parent);
    const refs = [...(await git.refs('refs/heads/', 'refs/remotes/')).keys()];
    const takenBranches = [
      ...refs.map((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, '')),
      ...point.remoteBranches,
    ];
    // git cannot create `roam/x` if a branch is named `roam`.
    const prefix = takenBranches.includes('roam') ? 'roam-' : 'roam/';
    const checkouts = await listCheckouts(git);
    // An archived session keeps its claim to its path, and with that to the branch of the same name.
    const isPathTaken = (path: string) =>
      worktrees.archives.atPath(path).length > 0 || isPathInUse(worktrees, checkouts, path);
    const isBranchTaken = (name: string) =>
      takenBranches.some((other) => `${other}/`.toLowerCase().startsWith(`${name}/`.toLowerCase()));
    const name = firstFree(
      slugify(task, 'task'),
      (other) => isPathTaken(join(parent, other)) || (point.branch === undefined && isBranchTaken(prefix + other)),
    );
    const branch = point.branch ?? prefix + name;
    const checkedOutIn = checkouts.find((other) => other.branch === branch)?.path;
    if (checkedOutIn) {
      const remedy = {
        cli: `Start a new branch from it with --base ${branch}, or work in that folder with --cwd.`,
        web: `In Options, give ${branch} as Base to start a new branch from it, or work in that folder itself.`,
      };
      throw new RoamError('refused', `The branch ${branch} is checked out in ${checkedOutIn}.`, remedy);
    }

    const existing = await git.commitOf(`refs/heads/${branch}`);
    if (existing && !(await git.isAncestor(existing, point.start)))
      throw new RoamError('not-ready', `The branch ${branch} has just moved.`, 'Try again.');

    const { remoteBranches: _, notes: __, isFork: ___, ...origin } = point;
    const worktree = worktrees.add({
      ...{ ...origin, path: join(parent, name), gitDir, adminDir: '', mainPath, isOwn: true },
      ...{ branch, ownsBranch: !existing, merges: [], isUntrusted, isUnused: true },
      createdAt: deps.clock.nowIso(),
    });
    try {
      await git
        .guardedIf(isUntrusted)
        .text(['worktree', 'add', '--quiet', '--no-track', '-B', branch, worktree.path, point.start], {
          action: 'make a worktree',
        });
      worktree.update({ adminDir: await git.in(worktree.path).text(['rev-parse', '--absolute-git-dir']) });
      return worktree;
    } catch (error) {
      throw await eraseAfterFailure(deps, worktree, git.env, error);
    }
  });
}
