// Gives a worktree that has come back from the archive its ignored files, such as `.env`.

import { existsSync } from 'node:fs';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import type { TrashEntry } from '@roam/protocol/trash';
import { droppedLine } from '@roam/protocol/work-text';
import type { Variables } from '../../host/git/program.ts';
import type { ArchiveRecord } from '../../platform/database/records/code.ts';
import { copyIncludedFiles } from '../worktrees/included-files.ts';
import type { Trash } from '../worktrees/trash/trash.ts';
import type { Worktree } from '../worktrees/worktree.ts';

/** An entry is found by its origin, because its name is given to another once it has expired. */
export function findInTrash(trash: Trash, { worktree, startedAt }: ArchiveRecord): TrashEntry[] {
  return trash.list().filter(({ path, removedAt }) => path === worktree?.path && removedAt >= startedAt);
}

/** Moves the entries' files into the worktree, without overwriting any file. Returns notes on what stays behind. */
export async function takeFromTrash(trash: Trash, entries: TrashEntry[], worktree: Worktree): Promise<string[]> {
  const notes = entries.flatMap(({ name, dropped }) => (dropped ? droppedLine(name, dropped) : []));
  for (const { name } of entries) {
    await trash.restore(name, worktree.path).catch((error) => {
      notes.push(errorMessage(error), ...((error instanceof RoamError && error.details) || []));
    });
  }
  return notes;
}

/** Copies what `.worktreeinclude` names and the worktree lacks, by the same rules as at a dispatch. */
export async function copyIncludedAgain(worktree: Worktree, env: Variables): Promise<string[]> {
  const { mainPath, gitDir, pullRequest } = worktree.record;
  if (worktree.isUntrusted || mainPath === gitDir || !existsSync(mainPath)) return [];
  const git = worktree.git(env);
  return copyIncludedFiles(git.in(mainPath), git, pullRequest === undefined ? [mainPath, worktree.path] : [mainPath]);
}
