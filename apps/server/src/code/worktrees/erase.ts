// The last step of every removal. Call these in the repository's turn.

import { basename } from 'node:path';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import type { CleanUp } from '@roam/protocol/repos';
import type { TrashEntry } from '@roam/protocol/trash';
import { trashLines } from '@roam/protocol/work-text';
import type { Variables } from '../../host/git/program.ts';
import { slug } from '../repos/names.ts';
import type { Repos } from '../repos/repos.ts';
import { deleteTree, toRaw } from './trash/files.ts';
import type { Trash } from './trash/trash.ts';
import { selectForTrash } from './trash-selection.ts';
import type { Worktree } from './worktree.ts';
import type { Worktrees } from './worktrees.ts';

export interface EraseDeps {
  worktrees: Worktrees;
  repos: Repos;
  trash: Trash;
}

interface EraseChoices {
  purge?: boolean;
  /** For the entry in the trash; the folder's by default. */
  name?: string;
  wasRescued?: boolean;
}

/**
 * Moves a worktree's ignored files to the trash. Then deletes the worktree, and its branch if roam made that, with no
 * regard for the work in them. `reason` says why some files stay, as a container's may.
 */
export async function erase(
  deps: EraseDeps,
  worktree: Worktree,
  env: Variables,
  choices: EraseChoices = {},
): Promise<Pick<CleanUp, 'reason' | 'trash'>> {
  const { path, branch, ownsBranch } = worktree.record;
  const trash = choices.purge || !worktree.isIntact() ? null : await moveToTrash(deps, worktree, env, choices);
  const git = worktree.shared(env);
  await git.attempt(['worktree', 'remove', '--force', '--', path]);
  const trouble = await deleteTree(toRaw(path)).then(() => undefined, errorMessage);
  // git refuses a branch that another worktree has checked out since, and that is right.
  if (branch && ownsBranch) await git.attempt(['branch', '--delete', '--force', '--', branch]);
  deps.worktrees.forget(worktree);
  const reason = trouble ? `Some of its files could not be deleted (${trouble}). Delete the folder yourself.` : null;
  return { reason, trash };
}

async function moveToTrash(
  { repos, trash }: EraseDeps,
  worktree: Worktree,
  env: Variables,
  { name = '', wasRescued = false }: EraseChoices,
): Promise<TrashEntry | null> {
  const { path, gitDir } = worktree.record;
  try {
    const paths = await selectForTrash(worktree.git(env), wasRescued);
    if (paths.length === 0) return null;
    return await trash.add(path, paths, { name: slug(name, basename(path)), repo: repos.nameOf(gitDir) });
  } catch (error) {
    throw new RoamError(
      'refused',
      `The ignored files of ${path} could not be moved to the trash, so it stays: ${errorMessage(error)}`,
      'Mend that and try again, or add --purge to delete them for good.',
      error instanceof RoamError ? error.details : undefined,
    );
  }
}

/** Erases the worktree of a dispatch that failed. Gives that failure, with what became of the worktree's files. */
export async function abandon(deps: EraseDeps, worktree: Worktree, env: Variables, failure: unknown): Promise<unknown> {
  const notes = await erase(deps, worktree, env).then(
    ({ trash }) => trashLines(trash),
    (error) => [errorMessage(error)],
  );
  // If it had to stay, `worktrees prune` can take it.
  worktree.isInFlux = false;
  if (!(failure instanceof RoamError)) return failure;
  return new RoamError(failure.code, failure.message, failure.remedy, [...(failure.details ?? []), ...notes]);
}
