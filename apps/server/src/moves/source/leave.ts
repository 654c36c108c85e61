// Deletes the source's copy of an agent that has arrived on its target.

import { errorMessage } from '@roam/protocol/errors';
import type { RemoveDeps } from '../../actions/remove.ts';
import { captureCheckpoint } from '../../code/checkpoints/capture.ts';
import { deleteTree, toRaw } from '../../code/worktrees/trash/files.ts';
import type { DepartureRecord } from '../../platform/database/records/move.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';

async function removeWorktree(
  { worktrees, worktreeRemoval }: RemoveDeps,
  session: ManagedSession,
  { id, checkpoint }: DepartureRecord,
) {
  const worktree = worktrees.of(session);
  if (!worktree?.record.isOwn) return [];
  const env = worktrees.envOf(session);
  const doomedPath = `${worktree.path}.moved-${id}`;
  const options = {
    force: true,
    // Someone may have changed a file since the package was written. That work is then rescued, as at `roam rm --force`.
    hasCopy: async () =>
      worktree.isIntact() && (await captureCheckpoint(worktree.git(env), session.id)).id === checkpoint,
    // A server that was killed here may have left that folder.
    beforeErase: () => deleteTree(toRaw(doomedPath)).then(() => doomedPath),
  };
  const { removed, reason, rescue, trash } = await worktreeRemoval.removeWorktree(worktree, env, options, session);
  return [
    ...(removed ? [] : [`Its old worktree, ${worktree.path}, was kept, because ${reason}`]),
    ...(rescue
      ? [`Its old worktree changed during the move. That work is saved on the old machine, under ${rescue.ref}.`]
      : []),
    ...(trash
      ? [`The files that git does not track in its old worktree are in the old machine's trash, as "${trash.name}".`]
      : []),
  ];
}

/** Returns notes on what is left behind. A worktree that cannot be removed stays, and `roam worktrees` lists it. */
export async function leave(deps: RemoveDeps, session: ManagedSession, departure: DepartureRecord): Promise<string[]> {
  const { uploads, checkpoints } = deps;
  const hasUploads = uploads.hasAny(session.id);
  let notes: string[] = [];
  await session.removeForMove(async () => {
    await uploads.removeOriginals(session.id);
    notes = await removeWorktree(deps, session, departure).catch((error) => [
      `Its old worktree was kept. ${errorMessage(error)}`,
    ]);
    await checkpoints.deleteAll(session);
  });
  if (hasUploads) await uploads.removeCopies(session.record);
  return notes;
}
