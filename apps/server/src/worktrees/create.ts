import { existsSync } from 'node:fs';
import { mkdir, realpath, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import type { Git } from '../git/git.ts';
import { type Location, listCheckouts } from '../git/locate.ts';
import type { Variables } from '../git/program.ts';
import { inTurnAt } from '../git/turns.ts';
import { slug } from '../repos/names.ts';
import { firstFree } from '../store/references.ts';
import type { StartingPoint } from './starting-point.ts';
import type { Worktree } from './worktree.ts';
import type { Worktrees } from './worktrees.ts';

export interface Order {
  /** In the folder that the agent was dispatched from. */
  git: Git;
  location: Location;
  point: StartingPoint;
  /** The folder of the repository's worktrees. */
  parent: string;
  task: string;
}

/** Makes a worktree on a branch of its own. It is stored first, so that a crash leaves none unaccounted for. */
export function createWorktree(worktrees: Worktrees, order: Order): Promise<Worktree> {
  const { git, location, point, task } = order;
  const { gitDir, mainPath } = location;
  return inTurnAt(gitDir, async () => {
    await mkdir(order.parent, { recursive: true });
    const parent = await realpath(order.parent);
    const refs = [...(await git.refs('refs/heads/', 'refs/remotes/')).keys()];
    const taken = [...refs.map((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, '')), ...point.remoteBranches];
    // A branch cannot be a folder of branches too.
    const prefix = taken.includes('roam') ? 'roam-' : 'roam/';
    const checkouts = await listCheckouts(git);
    const isUsed = (path: string) =>
      existsSync(path) || worktrees.holding(path)?.path === path || checkouts.some((other) => other.path === path);
    const isBranch = (name: string) =>
      taken.some((other) => `${other}/`.toLowerCase().startsWith(`${name}/`.toLowerCase()));
    const name = firstFree(
      slug(task, 'task'),
      (other) => isUsed(join(parent, other)) || (point.branch === undefined && isBranch(prefix + other)),
    );
    const branch = point.branch ?? prefix + name;
    const occupied = checkouts.find((other) => other.branch === branch)?.path;
    if (occupied) {
      const remedy = `Start a new branch from it with --base ${branch}, or work in that folder with --cwd.`;
      throw new RoamError('refused', `The branch ${branch} is checked out in ${occupied}.`, remedy);
    }

    const { remoteBranches: _, notes: __, ...origin } = point;
    const worktree = worktrees.add({
      ...{ ...origin, path: join(parent, name), gitDir, adminDir: '', mainPath, isOwn: true },
      ...{ branch, ownsBranch: !refs.includes(`refs/heads/${branch}`), merges: [] },
      createdAt: new Date().toISOString(),
    });
    try {
      // A branch that exists is at the start already, or behind it.
      await git.text(['worktree', 'add', '--quiet', '--no-track', '-B', branch, worktree.path, point.start], {
        deed: 'make a worktree',
      });
      worktree.update({ adminDir: await git.in(worktree.path).text(['rev-parse', '--absolute-git-dir']) });
      return worktree;
    } catch (error) {
      await erase(worktrees, worktree, git.env);
      throw error;
    }
  });
}

/** Deletes a worktree, and its branch if roam made that, with no regard for what is in them. Call it in turn. */
export async function erase(worktrees: Worktrees, worktree: Worktree, env: Variables): Promise<void> {
  const { path, branch, ownsBranch } = worktree.record;
  const git = worktree.shared(env);
  const removal = await git.attempt(['worktree', 'remove', '--force', '--', path]);
  if (removal.code !== 0) await removeFolder(path);
  // git refuses a branch that another worktree has checked out since, and that is right.
  if (branch && ownsBranch) await git.attempt(['branch', '--delete', '--force', '--', branch]);
  worktrees.forget(worktree);
}

async function removeFolder(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true, maxRetries: 3 }).catch((error) => {
    const cause = `The work is safe, but ${path} could not be deleted (${error.message}).`;
    throw new RoamError('git-failed', cause, 'Delete that folder yourself, and try again.');
  });
}
