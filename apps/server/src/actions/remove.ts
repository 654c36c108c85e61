import { RoamError } from '@roam/protocol/errors';
import type { RemovedSession } from '@roam/protocol/repos';
import { quote } from 'shlex';
import type { Uploads } from '../agents/inbox/uploads.ts';
import { findInTrash } from '../code/archive/ignored-files.ts';
import type { SessionCheckpoints } from '../code/turns/session-checkpoints.ts';
import { keptResult, type RemovalOptions, type WorktreeRemoval } from '../code/worktrees/removal.ts';
import type { Trash } from '../code/worktrees/trash/trash.ts';
import type { Worktrees } from '../code/worktrees/worktrees.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { Processes } from '../teams/processes/processes.ts';
import type { Directory } from '../view/directory.ts';

export interface RemoveDeps {
  worktrees: Worktrees;
  worktreeRemoval: WorktreeRemoval;
  trash: Trash;
  checkpoints: SessionCheckpoints;
  processes: Processes;
  uploads: Uploads;
  directory: Directory;
}

export function unsavedWorkError(
  { name, isAlive }: ManagedSession,
  verb: 'remove' | 'archive',
  stopIfAlive: boolean,
  unsaved: string[],
): RoamError {
  const command = verb === 'remove' ? 'rm' : verb;
  return new RoamError(
    'unsaved-work',
    `"${name}" ${isAlive && !stopIfAlive ? 'is still running, and ' : ''}has work that is neither pushed nor merged:`,
    {
      cli: `Keep the work with \`roam commit\` and then \`roam push\` or \`roam merge\`, or sort it out in \`roam shell ${quote(name)}\`. \`roam ${command} --force\` ${verb}s the session anyway, and saves the work under a rescue ref in git.`,
      web: `Commit the work, and then push or merge it, under Changes. Or choose “Rescue and ${verb}”.`,
    },
    unsaved,
  );
}

/** Looks for unsaved work before anything is stopped, so that a removal which will be refused ends no process. */
export async function listUnsavedIfRunning({ worktreeRemoval, processes }: RemoveDeps, session: ManagedSession) {
  const hasProcesses = session.isAlive || processes.runningFor(session.id).length > 0;
  return hasProcesses ? worktreeRemoval.listUnsavedWork(session) : [];
}

/** An archived session's ignored files are in the trash already. They stay if another archived session shared them. */
async function purgeArchived({ worktrees: { archives }, trash }: RemoveDeps, session: ManagedSession): Promise<void> {
  const record = archives.get(session.id);
  if (!record?.worktree || archives.atPath(record.worktree.path).length > 1) return;
  for (const { name } of findInTrash(trash, record)) await trash.empty(name);
}

/**
 * Removes a session with its background processes, its uploads and the worktree that roam made for it.
 * It refuses if that would lose unsaved work, unless `force` is set. With `stopIfAlive`, a running session is stopped first.
 */
export async function removeSession(
  deps: RemoveDeps,
  session: ManagedSession,
  { force = false, keepWorktree, purge }: RemovalOptions,
  stopIfAlive = force,
): Promise<RemovedSession> {
  const { worktrees, worktreeRemoval, processes, uploads, directory } = deps;
  session.refuseIfFrozen();
  const worktree = worktrees.of(session);
  const unsaved = force || keepWorktree ? [] : await listUnsavedIfRunning(deps, session);
  if (unsaved.length > 0) throw unsavedWorkError(session, 'remove', stopIfAlive, unsaved);

  const hasUploads = uploads.hasAny(session.id);
  let removed: RemovedSession | undefined;
  await session.remove(stopIfAlive, async () => {
    await uploads.removeOriginals(session.id);
    await processes.killOwnedBy(session.id);
    // The view is taken now, while it still shows the worktree.
    removed = { ...directory.view(session), cleanUp: null };
    if (worktree?.record.isOwn) {
      const cleanUp = keepWorktree
        ? keptResult(worktree, 'you asked to keep it.')
        : await worktreeRemoval.removeWorktree(worktree, worktrees.envOf(session), { force, purge }, session);
      if (!cleanUp.removed && cleanUp.unsaved.length > 0)
        throw unsavedWorkError(session, 'remove', stopIfAlive, cleanUp.unsaved);
      removed.cleanUp = cleanUp;
    }
    if (purge && session.isArchived) await purgeArchived(deps, session);
    await deps.checkpoints.deleteAll(session);
  });
  if (hasUploads) await uploads.removeCopies(session.record);
  return removed as RemovedSession;
}
