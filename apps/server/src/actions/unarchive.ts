// Unarchiving makes the session's worktree again, lists the session, and only then moves the ignored files out of the
// trash. So a worktree that a killed server left half made holds the only copy of nothing.

import { mkdir } from 'node:fs/promises';
import { join, relative } from 'node:path';
import type { UnarchivedSession } from '@roam/protocol/archive-operations';
import { RoamError } from '@roam/protocol/errors';
import type { Actor } from '@roam/protocol/schemas';
import { withProfileVariables } from '../agents/agent-launch.ts';
import { copyIncludedAgain, findInTrash, takeFromTrash } from '../code/archive/ignored-files.ts';
import { recreateWorktree } from '../code/archive/recreate-worktree.ts';
import { findSetUpCommand } from '../code/repos/set-up.ts';
import { isSameWorktree } from '../code/worktrees/archives.ts';
import { rollBackWorktree } from '../code/worktrees/choose-workdir.ts';
import { Worktree } from '../code/worktrees/worktree.ts';
import { creatorEnvironment } from '../host/environment.ts';
import type { Variables } from '../host/git/program.ts';
import { withRepoLock } from '../host/git/repo-lock.ts';
import type { ArchiveRecord, WorktreeRecord } from '../platform/database/records/code.ts';
import { isWithin, realFolder } from '../platform/folders.ts';
import type { Settings } from '../platform/settings.ts';
import { refillSecrets } from '../sessions/erased-secrets.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { ArchiveDeps } from './archive.ts';

export interface UnarchiveDeps extends ArchiveDeps {
  settings: Settings;
}

/** Lists the session again, with this folder. */
type Relist = (cwd: string, inTransaction: () => void) => void;

type WithWorktree = ArchiveRecord & { worktree: WorktreeRecord };

/** Two agents in one conversation would overwrite each other's history. */
function refuseAdoptedConversation({ agents }: UnarchiveDeps, session: ManagedSession): void {
  const id = agents.of(session).record?.conversation.id;
  const other = id && agents.all().find(({ record }) => record?.conversation.id === id);
  if (!other) return;
  const cause = `The session "${other.session.name}" has taken over the conversation of "${session.name}".`;
  throw new RoamError('refused', cause, 'Go on in that session, or archive it first.');
}

/** Sessions can share a worktree. The last of them to be archived saw its latest files. */
function latestRecordOf({ worktrees }: UnarchiveDeps, own: WithWorktree): WithWorktree {
  const sharers = worktrees.archives
    .atPath(own.worktree.path)
    .filter(({ worktree }) => isSameWorktree(own.worktree, worktree));
  return sharers.reduce<WithWorktree>(
    (latest, other) => (other.startedAt > latest.startedAt ? (other as WithWorktree) : latest),
    own,
  );
}

/** Returns the same folder within `worktree` that the session had within its old worktree. */
async function makeFolderIn(session: ManagedSession, old: WorktreeRecord, worktree: Worktree) {
  const { cwd: oldCwd } = session.record;
  const inside = [oldCwd, realFolder(oldCwd)].find((folder) => isWithin(folder, old.path)) ?? old.path;
  const cwd = join(worktree.path, relative(old.path, inside));
  await mkdir(cwd, { recursive: true });
  return cwd;
}

/** Returns the worktree if it is still there, because another session uses it or because it is the user's own. */
function findSurviving({ worktrees }: UnarchiveDeps, old: WorktreeRecord): Worktree | undefined {
  const known = worktrees.all().find(({ record }) => isSameWorktree(record, old) && !record.isUnused);
  if (known?.isBusy)
    throw new RoamError('not-ready', `The worktree ${known.path} is being made or removed.`, 'Try again in a moment.');
  if (known || old.isOwn || worktrees.containing(old.path)?.path === old.path) return known;
  if (!new Worktree(old, () => {}).isIntact()) return undefined;
  const adopted = worktrees.add(old);
  adopted.isBusy = false;
  return adopted;
}

async function unarchiveIntoNewWorktree(
  deps: UnarchiveDeps,
  session: ManagedSession,
  record: WithWorktree,
  env: Variables,
  relist: Relist,
): Promise<string[]> {
  const { sessions, worktrees, workdirs, trash, repos, settings } = deps;
  const { worktree, notes } = await recreateWorktree(deps, session.id, record, env);
  const entries = findInTrash(trash, record);
  const hasAllIgnored = entries.length > 0 && entries.every(({ dropped }) => !dropped);
  // A set-up command often writes files such as `.env`, so it must not run over the ones that come back.
  const runsSetUp = !hasAllIgnored || record.worktree.madeFor !== undefined;
  try {
    if (entries.length === 0) notes.push(...(await copyIncludedAgain(worktree, env)));
    const cwd = await makeFolderIn(session, record.worktree, worktree);
    relist(cwd, () => {
      workdirs.storeCheckout(session, worktree.path);
      worktree.update({ isUnused: undefined, madeFor: runsSetUp ? session.id : undefined });
      worktrees.archives.set(session.id, record);
    });
  } catch (error) {
    throw await rollBackWorktree(deps, worktree, env, error);
  }
  worktree.isBusy = false;
  await sessions.find(session.id).whileStopped(null, async () => {
    notes.push(...(await takeFromTrash(trash, entries, worktree)));
    if (entries.length > 0 && !hasAllIgnored) notes.push(...(await copyIncludedAgain(worktree, env)));
    worktrees.archives.delete(session.id);
  });
  if (record.hasTrash && entries.length === 0)
    notes.push('Its ignored files are no longer in the trash, so it has only those that a new worktree gets.');
  const { gitDir, mainPath } = worktree.record;
  const setUp = findSetUpCommand(settings.config, { name: repos.nameOf(gitDir), path: mainPath });
  if (setUp && !runsSetUp && !worktree.isUntrusted)
    notes.push(
      `The ignored files are back, apart from caches such as node_modules. The set-up command makes those: ${setUp}`,
    );
  return notes;
}

async function bringBack(
  deps: UnarchiveDeps,
  session: ManagedSession,
  env: Variables,
  relist: Relist,
): Promise<string[]> {
  const { archives } = deps.worktrees;
  const record = archives.get(session.id);
  const old = record?.worktree;
  const surviving = old && findSurviving(deps, old);
  if (record && old?.isOwn && !surviving)
    return unarchiveIntoNewWorktree(deps, session, latestRecordOf(deps, { ...record, worktree: old }), env, relist);
  relist(old && surviving ? await makeFolderIn(session, old, surviving) : session.record.cwd, () => {
    if (surviving) deps.workdirs.storeCheckout(session, surviving.path);
    archives.delete(session.id);
  });
  return [];
}

/** The session comes back stopped. `givenEnv` is where its secrets come from. Unarchiving a session twice does no harm. */
export async function unarchiveSession(
  deps: UnarchiveDeps,
  session: ManagedSession,
  actor: Actor,
  givenEnv: Variables | undefined,
): Promise<UnarchivedSession> {
  const { sessions, agents, worktrees, changeCounter, directory, audit } = deps;
  if (!session.isArchived) return { ...directory.view(session), notes: ['It was not archived.'] };
  const source = withProfileVariables(
    await creatorEnvironment({ env: givenEnv }),
    agents.of(session).dispatchedProfile?.env,
  );
  const { env, missing } = refillSecrets(session.record.env, source);
  const notes: string[] = [];

  await session.unarchive(async (commit) => {
    refuseAdoptedConversation(deps, session);
    const relist: Relist = (cwd, store) => {
      refuseAdoptedConversation(deps, session);
      commit({ env, cwd, inTransaction: store });
    };
    // Two sessions that shared a worktree must not both make it again.
    const lock = `unarchive ${worktrees.archives.get(session.id)?.worktree?.path ?? session.id}`;
    notes.push(...(await withRepoLock(lock, () => bringBack(deps, session, env, relist))));
  });
  audit.record(session.id, actor, 'unarchived');
  if (missing.length > 0) {
    const remedy = 'If it needs them, archive it again, and unarchive it from a shell that has them.';
    notes.push(
      `These secrets were erased when it was archived, and could not be taken from your environment: ${missing.join(', ')}. ${remedy}`,
    );
  }
  const listed = sessions.find(session.id);
  listed.markChanged();
  const worktree = worktrees.of(listed);
  if (worktree) await changeCounter.count(worktree);
  return { ...directory.view(listed), notes };
}
