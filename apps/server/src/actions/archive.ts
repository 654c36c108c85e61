// Archiving removes a session's worktree as `roam rm` does, but keeps the session's history. It has three steps:
//
//   1. Store the archive record, with a checkpoint of the worktree.
//   2. Remove the worktree. Its folder leaves its path in a single rename.
//   3. Mark the session as archived.
//
// If a server is killed after step 1, the next one finishes the job if the folder is gone, and otherwise undoes it.

import { existsSync } from 'node:fs';
import type { CleanUp, RemovedSession } from '@roam/protocol/repos';
import type { Actor } from '@roam/protocol/schemas';
import type { Conversations } from '../agents/conversation/conversations.ts';
import { findInTrash, takeFromTrash } from '../code/archive/ignored-files.ts';
import { readOwnBranch } from '../code/archive/own-branch.ts';
import { readHeadLog } from '../code/archive/reflog.ts';
import { captureCheckpoint } from '../code/checkpoints/capture.ts';
import type { ChangeCounter } from '../code/diff/change-counter.ts';
import type { Turns } from '../code/turns/turns.ts';
import { isSameWorktree } from '../code/worktrees/archives.ts';
import { type EraseDeps, eraseWorktree } from '../code/worktrees/erase.ts';
import { isSetUp, type SessionWorkdirs } from '../code/worktrees/session-workdirs.ts';
import type { Worktree } from '../code/worktrees/worktree.ts';
import { withRepoLock } from '../host/git/repo-lock.ts';
import type { Clock } from '../platform/clock.ts';
import type { ArchiveRecord, RescueRecord } from '../platform/database/records/code.ts';
import type { OnError } from '../platform/log.ts';
import { ROAM_ITSELF } from '../sessions/actor.ts';
import { eraseSecrets } from '../sessions/erased-secrets.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';
import { listUnsavedIfRunning, type RemoveDeps, unsavedWorkError } from './remove.ts';
import { type RevokeShareDeps, revokeShare } from './revoke-share.ts';

export interface ArchiveDeps extends RemoveDeps, RevokeShareDeps, EraseDeps {
  sessions: SessionRegistry;
  conversations: Conversations;
  workdirs: SessionWorkdirs;
  changeCounter: ChangeCounter;
  turns: Turns;
  clock: Clock;
  onError: OnError;
}

interface ArchiveOptions {
  /** Stop the session if it is running. */
  stop?: boolean;
  /** Stop the session, and rescue unsaved work. */
  force?: boolean;
}

const doomedPathOf = ({ path }: Worktree, { startedAt }: ArchiveRecord) => `${path}.removed-${Date.parse(startedAt)}`;

async function makeRecord(deps: ArchiveDeps, session: ManagedSession, rescue?: RescueRecord): Promise<ArchiveRecord> {
  const { agents, worktrees, workdirs, clock } = deps;
  const worktree = worktrees.of(session);
  const isWhole = worktree?.record.isOwn && worktree.isIntact();
  const checkpoint = isWhole ? await captureCheckpoint(worktree.git(worktrees.envOf(session)), session.id) : undefined;
  return {
    startedAt: clock.nowIso(),
    agent: agents.of(session).profile?.name,
    repo: workdirs.repoName(session),
    // The mark of a successful set-up is deleted with the worktree.
    worktree: worktree && { ...worktree.record, madeFor: isSetUp(worktree) ? undefined : worktree.record.madeFor },
    checkpoint: checkpoint?.id,
    headLog: isWhole ? await readHeadLog(worktree) : undefined,
    ownBranch: isWhole ? await readOwnBranch(worktree.record, worktree.git(worktrees.envOf(session))) : undefined,
    rescue,
  };
}

export type FinishDeps = Pick<
  ArchiveDeps,
  'agents' | 'turns' | 'conversations' | 'worktrees' | 'changeCounter' | 'onError'
>;

/** Stores all that is still to be stored about the session's last run, before it is archived or moved. */
export async function finishRecords(deps: FinishDeps, session: ManagedSession): Promise<void> {
  const { agents, turns, conversations, worktrees, changeCounter, onError } = deps;
  const agent = agents.of(session);
  if (agent.profile) await agent.tracker.catchUp().catch(onError);
  await turns.settled(agent);
  await conversations.catchUpIfPossible(agent);
  await agent.transcriptKeeper?.keepNow().catch(onError);
  const worktree = worktrees.of(session);
  if (worktree) await changeCounter.count(worktree);
}

/** Nothing that was meant for the session may take effect when it comes back, perhaps a year later. */
function lastStep(deps: ArchiveDeps, session: ManagedSession, record: ArchiveRecord, actor: Actor) {
  const { agents, inbox, shares, proposals, worktrees, audit } = deps;
  const agent = agents.of(session);
  return {
    env: eraseSecrets(session.record.env),
    inTransaction() {
      for (const id of shares.idsFor(session.id)) revokeShare(deps, id, actor);
      for (const proposal of proposals.list(session.id))
        if (proposal.status === 'open') proposals.save({ ...proposal, status: 'dropped' });
      for (const { id, status } of inbox.open(agent)) if (status === 'queued') inbox.cancel(id);
      agent.updateBestEffort({ resumesAtBoot: false });
      worktrees.archives.set(session.id, record);
      audit.record(session.id, actor, 'archived');
    },
  };
}

/** For a server or a removal that stopped before the folder was gone, or after it had come back. */
async function dropRecord({ trash, worktrees }: ArchiveDeps, session: ManagedSession, worktree: Worktree) {
  const record = worktrees.archives.get(session.id);
  if (!record) return;
  await takeFromTrash(trash, findInTrash(trash, record), worktree);
  worktrees.archives.delete(session.id);
  session.markChanged();
}

/** Returns the record to store, and what happened to the worktree. */
async function putWorktreeAway(deps: ArchiveDeps, session: ManagedSession, force: boolean) {
  const { worktrees, worktreeRemoval } = deps;
  const worktree = worktrees.of(session);
  let cleanUp: CleanUp | null = null;
  async function beforeErase(rescue: RescueRecord | undefined): Promise<string> {
    const record = await makeRecord(deps, session, rescue);
    worktrees.archives.set(session.id, record);
    return doomedPathOf(worktree as Worktree, record);
  }
  if (worktree?.record.isOwn) {
    try {
      cleanUp = await worktreeRemoval.removeWorktree(
        worktree,
        worktrees.envOf(session),
        { force, beforeErase },
        session,
      );
    } catch (error) {
      if (existsSync(worktree.path)) await dropRecord(deps, session, worktree);
      throw error;
    }
    if (!cleanUp.removed && cleanUp.unsaved.length > 0)
      throw unsavedWorkError(session, 'archive', true, cleanUp.unsaved);
  }
  // A worktree that stays gets a checkpoint too, since it may be removed before this session comes back.
  const stored = (!worktree || cleanUp?.removed) && worktrees.archives.get(session.id);
  const record = stored || (await makeRecord(deps, session));
  return { cleanUp, record: cleanUp?.trash ? { ...record, hasTrash: true } : record };
}

/** It refuses if the worktree has unsaved work, unless `force` is set. Archiving a session twice does no harm. */
export async function archiveSession(
  deps: ArchiveDeps,
  session: ManagedSession,
  actor: Actor,
  { force = false, stop = false }: ArchiveOptions,
): Promise<RemovedSession> {
  const { sessions, processes, directory } = deps;
  session.refuseIfFrozen();
  const unsaved = force ? [] : await listUnsavedIfRunning(deps, session);
  if (unsaved.length > 0) throw unsavedWorkError(session, 'archive', stop, unsaved);

  let cleanUp: CleanUp | null = null;
  await session.archive(force || stop, async () => {
    await processes.killOwnedBy(session.id);
    await finishRecords(deps, session);
    const result = await putWorktreeAway(deps, session, force);
    cleanUp = result.cleanUp;
    return lastStep(deps, session, result.record, actor);
  });
  return { ...directory.view(sessions.find(session.id)), cleanUp };
}

async function finishErasing(deps: ArchiveDeps, session: ManagedSession, worktree: Worktree, record: ArchiveRecord) {
  const env = deps.worktrees.envOf(session);
  const { gitDir, branch } = worktree.record;
  // Someone may have committed to the branch while no server ran.
  const isSaved =
    record.checkpoint &&
    (await worktree
      .sharedGit(env)
      .isAncestor(`refs/heads/${branch}`, record.checkpoint)
      .catch(() => false));
  if (!isSaved) worktree.update({ ownsBranch: false });
  await withRepoLock(gitDir, () => eraseWorktree(deps, worktree, env, { doomedPath: doomedPathOf(worktree, record) }));
}

async function finishOrUndo(deps: ArchiveDeps, session: ManagedSession, record: ArchiveRecord): Promise<void> {
  const worktree = deps.worktrees.of(session);
  if (worktree && existsSync(worktree.path)) return dropRecord(deps, session, worktree);
  await session.archive(false, async () => {
    if (worktree && isSameWorktree(worktree.record, record.worktree))
      await finishErasing(deps, session, worktree, record);
    return lastStep(deps, session, record, ROAM_ITSELF);
  });
}

/** Deals with what a killed server left half archived or half unarchived. Call this before any session can start. */
export async function recoverArchiving(deps: ArchiveDeps): Promise<void> {
  const { sessions, worktrees, onError } = deps;
  for (const id of worktrees.archives.unfinished()) {
    const [session, record] = [sessions.get(id), worktrees.archives.get(id)];
    if (session && record) await finishOrUndo(deps, session, record).catch(onError);
  }
}
