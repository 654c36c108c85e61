// The last step of removing a worktree. Callers must hold the repository's lock (`withRepoLock`).

import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { basename } from 'node:path';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import type { CleanUp } from '@roam/protocol/repos';
import type { TrashEntry } from '@roam/protocol/trash';
import { trashLines } from '@roam/protocol/work-text';
import type { Variables } from '../../host/git/program.ts';
import { slugify } from '../repos/names.ts';
import type { Repos } from '../repos/repos.ts';
import { deleteTree, toRaw } from './trash/files.ts';
import type { Trash } from './trash/trash.ts';
import { selectForTrash, type TrashSelection } from './trash-selection.ts';
import type { Worktree } from './worktree.ts';
import type { Worktrees } from './worktrees.ts';

export interface EraseDeps {
  worktrees: Worktrees;
  repos: Repos;
  trash: Trash;
}

interface EraseOptions extends TrashSelection {
  purge?: boolean;
  /** The name for the trash entry. The default is the name of the worktree's folder. */
  name?: string;
  /** The folder is first renamed to this, so that a crash leaves it either whole or gone. */
  doomedPath?: string;
}

/**
 * Moves a worktree's ignored files to the trash. Then deletes the worktree, and its branch if roam created it, without
 * checking for unsaved work. The returned `reason` is set if some files could not be deleted, such as files that a
 * container owns.
 */
export async function eraseWorktree(
  deps: EraseDeps,
  worktree: Worktree,
  env: Variables,
  options: EraseOptions = {},
): Promise<Pick<CleanUp, 'reason' | 'trash'>> {
  const { path, branch, ownsBranch } = worktree.record;
  const trash = options.purge || !worktree.isIntact() ? null : await moveToTrash(deps, worktree, env, options);
  const { doomedPath = path } = options;
  if (doomedPath !== path && existsSync(path)) await rename(path, doomedPath);
  const git = worktree.sharedGit(env);
  await git.attempt(['worktree', 'remove', '--force', '--', path]);
  const deleteError = await deleteTree(toRaw(doomedPath)).then(() => undefined, errorMessage);
  // This fails if another worktree has checked the branch out in the meantime. The branch should then stay.
  if (branch && ownsBranch) await git.attempt(['branch', '--delete', '--force', '--', branch]);
  deps.worktrees.forget(worktree);
  const reason = deleteError
    ? `Some of its files could not be deleted (${deleteError}). Delete the folder yourself.`
    : null;
  return { reason, trash };
}

async function moveToTrash(
  { repos, trash }: EraseDeps,
  worktree: Worktree,
  env: Variables,
  { name = '', ...selection }: EraseOptions,
): Promise<TrashEntry | null> {
  const { path, gitDir } = worktree.record;
  try {
    const paths = await selectForTrash(worktree.git(env), selection);
    if (paths.length === 0) return null;
    return await trash.add(path, paths, { name: slugify(name, basename(path)), repo: repos.nameOf(gitDir) });
  } catch (error) {
    throw new RoamError(
      'refused',
      `The ignored files of ${path} could not be moved to the trash, so the worktree was kept: ${errorMessage(error)}`,
      {
        cli: 'Fix that and try again, or add --purge to delete them for good.',
        web: 'Fix that and try again, or tick “Delete its ignored files for good”.',
      },
      error instanceof RoamError ? error.details : undefined,
    );
  }
}

/**
 * Erases the worktree of a failed dispatch. Returns the dispatch's error, with notes on what happened to the worktree's
 * files.
 */
export async function eraseAfterFailure(
  deps: EraseDeps,
  worktree: Worktree,
  env: Variables,
  failure: unknown,
): Promise<unknown> {
  const notes = await eraseWorktree(deps, worktree, env).then(
    ({ trash }) => trashLines(trash),
    (error) => [errorMessage(error)],
  );
  // If the worktree could not be erased, clearing this flag lets `roam worktrees prune` remove it later.
  worktree.isBusy = false;
  if (!(failure instanceof RoamError)) return failure;
  return new RoamError(failure.code, failure.message, failure.remedy, [...(failure.details ?? []), ...notes]);
}
