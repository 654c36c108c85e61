import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Dispatch } from '@roam/protocol/agents';
import { pluralize } from '@roam/protocol/work-text';
import type { Git } from '../../host/git/git.ts';
import type { RepoLocation } from '../../host/git/locate.ts';
import { copyChanges } from './copy-changes.ts';
import { copyIncludedFiles } from './included-files.ts';
import type { StartingPoint } from './starting-point.ts';
import { checkOutSubmodules } from './submodules.ts';
import { UNTRUSTED_NOTE } from './trust.ts';
import type { Worktree } from './worktree.ts';

/**
 * Adds copied changes, submodules and included files to a new worktree. Returns the agent's folder, and notes on what is missing there.
 * `fill` puts a checkpoint's files in first.
 */
export async function populateWorktree(
  worktree: Worktree,
  git: Git,
  location: RepoLocation,
  point: StartingPoint,
  request: Dispatch,
  fill?: (inside: Git) => Promise<string[]>,
): Promise<{ cwd: string; notes: string[] }> {
  const inside = worktree.git(git.env);
  const source = git.in(location.root ?? location.mainPath);
  const { isUntrusted } = worktree;
  const notes = [
    ...(isUntrusted ? [UNTRUSTED_NOTE] : []),
    ...point.notes,
    ...((await fill?.(inside)) ?? []),
    ...(request.copyChanges && location.root ? await copyChanges(source, inside, point.start, isUntrusted) : []),
    ...(await checkOutSubmodules(inside, source.folder, location.gitDir, isUntrusted || request.pr !== undefined)),
  ];
  if (location.root && !isUntrusted) {
    // A pull request's own `.worktreeinclude` is never used, even with --trust: it could ask for the user's secrets.
    const listFolders = request.pr === undefined ? [source.folder, worktree.path] : [source.folder];
    notes.push(...(await copyIncludedFiles(source, inside, listFolders)));
  }
  if (
    location.root &&
    request.repo === undefined &&
    !request.copyChanges &&
    !fill &&
    point.start === (await source.commitOf('HEAD'))
  ) {
    const { length } = await source.fields(['status', '--porcelain', '-z', '--no-renames', '--untracked-files=normal']);
    const remedy = 'Commit them first, or use --no-worktree, if the agent needs them.';
    if (length > 0)
      notes.push(`Uncommitted changes to ${pluralize(length, 'path')} stay behind in ${source.folder}. ${remedy}`);
  }

  const subfolder = request.repo === undefined ? location.prefix : (request.cwd ?? '');
  const cwd = resolve(worktree.path, subfolder);
  if (!existsSync(cwd)) {
    await mkdir(cwd, { recursive: true });
    notes.push(`The worktree's starting commit has no folder ${subfolder}, so the agent starts in an empty folder.`);
  }
  return { cwd, notes };
}
