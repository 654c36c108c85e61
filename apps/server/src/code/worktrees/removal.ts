import { existsSync } from 'node:fs';
import type { CleanUp } from '@roam/protocol/repos';
import { listCheckouts } from '../../host/git/locate.ts';
import type { Variables } from '../../host/git/program.ts';
import { inTurnAt } from '../../host/git/turns.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import { type EraseDeps, erase } from './erase.ts';
import { pushedCommits } from './pushed.ts';
import { keepLeftovers, rescue } from './rescue.ts';
import { restoreIfDeleted } from './restore.ts';
import { findUnsaved, findUnsavedCommits } from './unsaved.ts';
import { unsavedLines } from './unsaved-lines.ts';
import type { Worktree } from './worktree.ts';
import type { Worktrees } from './worktrees.ts';

export interface RemovalChoices {
  /** Stop the session, and rescue unsaved work. */
  force?: boolean;
  keepWorktree?: boolean;
  /** Keep no ignored files in the trash. */
  purge?: boolean;
}

const UNSAVED = 'it has work that is neither pushed nor merged:';

interface RemovalDeps extends EraseDeps {
  /** The commits that GitHub keeps because they are in one of the session's pull requests. */
  commitsOnGitHub(session: ManagedSession): Promise<string[]>;
}

/** Removes worktrees, and never the only copy of any work. */
export class WorktreeRemoval {
  private readonly worktrees: Worktrees;
  private readonly deps: RemovalDeps;

  constructor(deps: RemovalDeps) {
    this.deps = deps;
    this.worktrees = deps.worktrees;
  }

  /** What removing the session would be refused for. */
  async unsavedBy(session: ManagedSession): Promise<string[]> {
    const worktree = this.worktrees.of(session);
    if (!worktree?.record.isOwn) return [];
    const env = this.worktrees.envOf(session);
    if (await this.reasonToStay(worktree, env, session)) return [];
    if (!existsSync(worktree.record.gitDir)) return [];
    return unsavedLines(await findUnsaved(worktree, env, await this.pushedFrom(worktree, env, session)));
  }

  removeWorktree(
    worktree: Worktree,
    env: Variables,
    choices: RemovalChoices,
    leaving?: ManagedSession,
  ): Promise<CleanUp> {
    return worktree.inTurn(async () => {
      if (worktree.isForgotten) return { ...stays(worktree, ''), removed: true, reason: null };
      if (worktree.isInFlux) return stays(worktree, 'it is being made or removed.');
      await restoreIfDeleted(worktree, env);
      const reason = await this.reasonToStay(worktree, env, leaving);
      if (reason) return stays(worktree, reason);
      worktree.isInFlux = true;
      try {
        return await this.removeUnused(worktree, env, choices, leaving);
      } finally {
        worktree.isInFlux = false;
      }
    });
  }

  private async removeUnused(
    worktree: Worktree,
    env: Variables,
    { force, purge }: RemovalChoices,
    leaving?: ManagedSession,
  ): Promise<CleanUp> {
    const { path, gitDir } = worktree.record;
    const hasRepository = existsSync(gitDir);
    const pushed = hasRepository ? await this.pushedFrom(worktree, env, leaving) : [];

    // The remote and this turn can take minutes, so the worktree is looked at only now.
    return inTurnAt(gitDir, async () => {
      const reason = await this.reasonToStay(worktree, env, leaving);
      if (reason) return stays(worktree, reason);
      const found = hasRepository ? await findUnsaved(worktree, env, pushed) : [];
      const unsaved = unsavedLines(found);
      if (unsaved.length > 0 && !force) return { ...stays(worktree, UNSAVED), unsaved };
      const saved = unsaved.length > 0 ? await rescue(worktree, found, env) : null;
      if (hasRepository) await keepLeftovers(worktree, env);
      const erased = await erase(this.deps, worktree, env, { purge, name: leaving?.name, wasRescued: saved !== null });
      return { path, removed: true, unsaved, rescue: saved, ...erased };
    });
  }

  /** Asks the remote and GitHub, unless everything is merged here. */
  private async pushedFrom(worktree: Worktree, env: Variables, session: ManagedSession | undefined): Promise<string[]> {
    const { tips } = await findUnsavedCommits(worktree, env, []);
    if (tips.length === 0) return [];
    return [
      ...(session ? await this.deps.commitsOnGitHub(session) : []),
      ...(await pushedCommits(worktree, env, tips)),
    ];
  }

  private async reasonToStay(
    worktree: Worktree,
    env: Variables,
    leaving?: ManagedSession,
  ): Promise<string | undefined> {
    const { path } = worktree;
    const [user] = (await this.worktrees.usersOf(worktree)).filter((other) => other !== leaving);
    if (user) return `the session "${user.name}" uses it.`;
    if (existsSync(path) && !worktree.isIntact())
      return 'it has lost its repository. If that was moved, run `git worktree repair` there; otherwise see to this folder yourself.';
    const checkouts = existsSync(worktree.record.gitDir) ? await listCheckouts(worktree.shared(env)) : [];
    return checkouts.some((other) => other.path === path && other.isLocked)
      ? 'it is locked, with `git worktree lock`.'
      : undefined;
  }
}

export function stays({ path }: Worktree, reason: string): CleanUp {
  return { path, removed: false, reason, unsaved: [], rescue: null, trash: null };
}
