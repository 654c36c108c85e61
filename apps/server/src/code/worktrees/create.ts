import { existsSync } from 'node:fs';
import { mkdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import type { Git } from '../../host/git/git.ts';
import { type Location, listCheckouts } from '../../host/git/locate.ts';
import { inTurnAt } from '../../host/git/turns.ts';
import { firstFree } from '../../platform/ids.ts';
import { slug } from '../repos/names.ts';
import { abandon, type EraseDeps } from './erase.ts';
import type { StartingPoint } from './starting-point.ts';
import type { Worktree } from './worktree.ts';

export interface Order {
  /** In the folder that the agent was dispatched from. */
  git: Git;
  location: Location;
  point: StartingPoint;
  /** The folder of the repository's worktrees. */
  parent: string;
  task: string;
  isUntrusted: boolean;
}

/** Makes a worktree on a branch of its own. It is stored first, so that a crash leaves none unaccounted for. */
export function createWorktree(deps: EraseDeps, order: Order): Promise<Worktree> {
  const { worktrees } = deps;
  const { git, location, point, task, isUntrusted } = order;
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

    const existing = await git.commitOf(`refs/heads/${branch}`);
    if (existing && !(await git.isAncestor(existing, point.start)))
      throw new RoamError('not-ready', `The branch ${branch} has just moved.`, 'Try again.');

    const { remoteBranches: _, notes: __, isFork: ___, ...origin } = point;
    const worktree = worktrees.add({
      ...{ ...origin, path: join(parent, name), gitDir, adminDir: '', mainPath, isOwn: true },
      ...{ branch, ownsBranch: !existing, merges: [], isUntrusted, isUnused: true },
      createdAt: new Date().toISOString(),
    });
    try {
      await git
        .guarded(isUntrusted)
        .text(['worktree', 'add', '--quiet', '--no-track', '-B', branch, worktree.path, point.start], {
          deed: 'make a worktree',
        });
      worktree.update({ adminDir: await git.in(worktree.path).text(['rev-parse', '--absolute-git-dir']) });
      return worktree;
    } catch (error) {
      throw await abandon(deps, worktree, git.env, error);
    }
  });
}
