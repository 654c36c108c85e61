import { inheritedVariables } from '../host/environment.ts';
import { loginEnvironment } from '../host/login-shell.ts';
import type { OnError } from '../platform/log.ts';
import type { Clones } from './repos/clones.ts';
import type { WorktreeRemoval } from './worktrees/removal.ts';
import type { Worktrees } from './worktrees/worktrees.ts';

interface UnfinishedWorkDeps {
  clones: Clones;
  worktrees: Worktrees;
  worktreeRemoval: WorktreeRemoval;
  onError: OnError;
}

/** Removes the clones and worktrees that a killed server left half made. A retry of the dispatch needs their names and branches. */
export async function removeUnfinishedWork({
  clones,
  worktrees,
  worktreeRemoval,
  onError,
}: UnfinishedWorkDeps): Promise<void> {
  await clones.removePartialClones().catch(onError);
  for (const worktree of worktrees.listCreatedByRoam().filter(({ record }) => record.isUnused)) {
    // A worktree that was coming back from the archive has a copy of the archived session's unsaved work.
    const force = worktrees.archives.atPath(worktree.path).length > 0;
    await worktreeRemoval
      .removeWorktree(worktree, inheritedVariables(await loginEnvironment()), { force })
      .catch(onError);
  }
}
