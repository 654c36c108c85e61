import { errorMessage } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { CleanUp } from '@roam/protocol/repos';
import { type ClearMergedDeps, clearMerged } from '../../actions/clear-merged.ts';
import { removeSession } from '../../actions/remove.ts';
import type { Repos } from '../../code/repos/repos.ts';
import { keptResult } from '../../code/worktrees/removal.ts';
import { inheritedVariables } from '../../host/environment.ts';
import { loginEnvironment } from '../../host/login-shell.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import type { Api } from '../api.ts';

export function worktreeRoutes(api: Api, deps: ClearMergedDeps & { sessions: SessionRegistry; repos: Repos }): void {
  const { sessions, repos, worktrees, changeCounter, worktreeRemoval } = deps;

  api.route('GET /sessions/:id/unsaved', async ({ params }) => ({
    unsaved: await worktreeRemoval.listUnsavedWork(sessions.find(params.id)),
  }));

  api.route('GET /worktrees', async () => {
    const listed = worktrees.listCreatedByRoam().map(async (worktree) => {
      await changeCounter.count(worktree);
      const { path, gitDir, seen, createdAt } = worktree.record;
      const users = (await worktrees.usersOf(worktree)).map(({ id, name }) => ({ id, name }));
      const work = { changes: seen?.counts ?? null, merged: seen?.isMerged ?? false };
      const place = { path, machine: LOCAL_MACHINE, repo: repos.nameOf(gitDir) };
      return { ...place, branch: worktree.branch, sessions: users, ...work, createdAt };
    });
    return Promise.all(listed);
  });

  api.route('POST /worktrees/prune', async ({ body }) => {
    const env = inheritedVariables(body.env ?? (await loginEnvironment()));
    const results: CleanUp[] = [];
    for (const worktree of worktrees.listCreatedByRoam()) {
      if ((await worktrees.usersOf(worktree)).length > 0) continue;
      const failed = (error: unknown) => keptResult(worktree, errorMessage(error));
      results.push(await worktreeRemoval.removeWorktree(worktree, env, body).catch(failed));
    }
    return results;
  });

  api.route('POST /worktrees/clear-merged', () =>
    clearMerged(deps, (session) => removeSession(deps, session, {}, true)),
  );
}
