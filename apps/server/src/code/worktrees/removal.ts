import { existsSync } from 'node:fs';
import type { CleanUp } from '@roam/protocol/repos';
import { listCheckouts } from '../../host/git/locate.ts';
import type { Variables } from '../../host/git/program.ts';
import { withRepoLock } from '../../host/git/repo-lock.ts';
import type { RescueRecord } from '../../platform/database/records/code.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import { type EraseDeps, eraseWorktree } from './erase.ts';
import { findPushedCommits } from './pushed.ts';
import { keepReplacedCommits, rescueRefOf, rescueWork } from './rescue.ts';
import { restoreIfDeleted } from './restore.ts';
import type { UnsavedWork } from './uncommitted.ts';
import { findUnsaved, findUnsavedCommits } from './unsaved.ts';
import { formatUnsavedWork } from './unsaved-lines.ts';
import type { Worktree } from './worktree.ts';
import type { Worktrees } from './worktrees.ts';

export interface RemovalOptions {
  /** Stop the session, and rescue unsaved work. */
  force?: boolean;
  keepWorktree?: boolean;
  /** Delete the ignored files instead of moving them to the trash. */
  purge?: boolean;
  /**
   * For a worktree that may come back. It runs once nothing stands in the way, and before anything is deleted. It returns
   * the `doomedPath` for the erasure.
   */
  beforeErase?(rescue: RescueRecord | undefined): Promise<string>;
  /** Whether another machine has the worktree's work as it is now, so that none of it counts as unsaved. */
  hasCopy?(): Promise<boolean>;
}

const UNSAVED_REASON = 'it has work that is neither pushed nor merged:';

interface RemovalDeps extends EraseDeps {
  /** The commits that GitHub keeps because they are in one of the session's pull requests. */
  commitsOnGitHub(session: ManagedSession): Promise<string[]>;
}

/** Removes worktrees, but never deletes the only copy of any work. */
export class WorktreeRemoval {
  private readonly worktrees: Worktrees;
  private readonly deps: RemovalDeps;

  constructor(deps: RemovalDeps) {
    this.deps = deps;
    this.worktrees = deps.worktrees;
  }

  /** Describes the unsaved work that would make roam refuse to remove the session. */
  async listUnsavedWork(session: ManagedSession): Promise<string[]> {
    const worktree = this.worktrees.of(session);
    if (!worktree?.record.isOwn) return [];
    const env = this.worktrees.envOf(session);
    if (await this.findReasonToKeep(worktree, env, session)) return [];
    if (!existsSync(worktree.record.gitDir)) return [];
    return formatUnsavedWork(await findUnsaved(worktree, env, await this.findPushed(worktree, env, session)));
  }

  removeWorktree(
    worktree: Worktree,
    env: Variables,
    options: RemovalOptions,
    removedSession?: ManagedSession,
  ): Promise<CleanUp> {
    return worktree.withLock(async () => {
      if (worktree.isForgotten) return { ...keptResult(worktree, ''), removed: true, reason: null };
      if (worktree.isBusy) return keptResult(worktree, 'it is being made or removed.');
      await restoreIfDeleted(worktree, env);
      const reason = await this.findReasonToKeep(worktree, env, removedSession);
      if (reason) return keptResult(worktree, reason);
      worktree.isBusy = true;
      try {
        return await this.removeUnused(worktree, env, options, removedSession);
      } finally {
        worktree.isBusy = false;
      }
    });
  }

  private async removeUnused(
    worktree: Worktree,
    env: Variables,
    { force, purge, beforeErase, hasCopy }: RemovalOptions,
    removedSession?: ManagedSession,
  ): Promise<CleanUp> {
    const { path, gitDir } = worktree.record;
    const hasRepository = existsSync(gitDir);
    const pushed = hasRepository && !hasCopy ? await this.findPushed(worktree, env, removedSession) : [];

    // Asking the remote and waiting for this lock can take minutes, so the worktree is inspected only afterwards.
    return withRepoLock(gitDir, async () => {
      const reason = await this.findReasonToKeep(worktree, env, removedSession);
      if (reason) return keptResult(worktree, reason);
      const found = hasRepository && !(await hasCopy?.()) ? await findUnsaved(worktree, env, pushed) : [];
      const unsaved = formatUnsavedWork(found);
      if (unsaved.length > 0 && !force) return { ...keptResult(worktree, UNSAVED_REASON), unsaved };
      const saved = unsaved.length > 0 ? await rescueWork(worktree, found, env) : null;
      if (hasRepository) await keepReplacedCommits(worktree, env);
      const doomedPath = await beforeErase?.(saved ? describeRescue(saved.ref, found) : undefined);
      const erased = await eraseWorktree(this.deps, worktree, env, {
        doomedPath,
        purge,
        name: removedSession?.name,
        wasRescued: saved !== null,
        keepsRepositories: beforeErase !== undefined,
      });
      return { path, removed: true, unsaved, rescue: saved, ...erased };
    });
  }

  /** Returns the commits that the remote and GitHub hold. The network is not used if all work is merged locally. */
  private async findPushed(worktree: Worktree, env: Variables, session: ManagedSession | undefined): Promise<string[]> {
    const { tips } = await findUnsavedCommits(worktree, env, []);
    if (tips.length === 0) return [];
    return [
      ...(session ? await this.deps.commitsOnGitHub(session) : []),
      ...(await findPushedCommits(worktree, env, tips)),
    ];
  }

  private async findReasonToKeep(
    worktree: Worktree,
    env: Variables,
    removedSession?: ManagedSession,
  ): Promise<string | undefined> {
    const { path } = worktree;
    const [user] = (await this.worktrees.usersOf(worktree)).filter((other) => other !== removedSession);
    if (user) return `the session "${user.name}" uses it.`;
    if (existsSync(path) && !worktree.isIntact())
      return 'it has lost its repository. If the repository was moved, run `git worktree repair` there. Otherwise, save what you need and delete this folder yourself.';
    const checkouts = existsSync(worktree.record.gitDir) ? await listCheckouts(worktree.sharedGit(env)) : [];
    return checkouts.some((other) => other.path === path && other.isLocked)
      ? 'it is locked, with `git worktree lock`.'
      : undefined;
  }
}

function describeRescue(ref: string, found: UnsavedWork[]): RescueRecord {
  const nested = found.flatMap(({ path, head, overlapsWorktreeFiles }, index) =>
    index === 0 || overlapsWorktreeFiles ? [] : { path, head, ref: rescueRefOf(ref, index) },
  );
  return { ref, nested };
}

export function keptResult({ path }: Worktree, reason: string): CleanUp {
  return { path, removed: false, reason, unsaved: [], rescue: null, trash: null };
}
