import { messageOf, RoamError } from '@roam/protocol/errors';
import type { CleanUp, Removed } from '@roam/protocol/repos';
import type { Session } from '@roam/protocol/schemas';
import type { Api } from '../http/api.ts';
import type { Pulls } from '../pulls/pulls.ts';
import type { Repos } from '../repos/repos.ts';
import type { Reviews } from '../review/reviews.ts';
import { inheritedVariables } from '../sessions/environment.ts';
import { loginEnvironment } from '../sessions/login-shell.ts';
import type { Sessions } from '../sessions/sessions.ts';
import type { Removal } from './removal.ts';
import type { Worktrees } from './worktrees.ts';

interface WorktreeRouteParts {
  sessions: Sessions;
  repos: Repos;
  worktrees: Worktrees;
  reviews: Reviews;
  pulls: Pulls;
  removal: Removal;
}

/** Why a session whose work is merged is not cleared with the others. */
function stillWanted({ state, pinned, schedule, inbox }: Session): string | undefined {
  if (pinned) return 'It is pinned.';
  if (schedule?.nextRunAt) return 'It has a schedule.';
  if (inbox.waiting > 0) return 'A message waits for it.';
  return ['running', 'working', 'needs-input', 'waiting'].includes(state) ? `Its state is ${state}.` : undefined;
}

export function worktreeRoutes(
  api: Api,
  { sessions, repos, worktrees, reviews, pulls, removal }: WorktreeRouteParts,
): void {
  api.route('GET /sessions/:id/unsaved', async ({ params }) => ({
    unsaved: await removal.unsavedBy(sessions.find(params.id)),
  }));
  api.route('DELETE /sessions/:id', ({ params, query }) => removal.removeSession(sessions.find(params.id), query));

  api.route('GET /worktrees', async () => {
    const listed = worktrees.own().map(async (worktree) => {
      await reviews.count(worktree);
      const { path, gitDir, seen, createdAt } = worktree.record;
      const users = (await worktrees.usersOf(worktree)).map(({ id, name }) => ({ id, name }));
      const work = { changes: seen?.counts ?? null, merged: seen?.isMerged ?? false };
      return { path, repo: repos.nameOf(gitDir), branch: worktree.branch, sessions: users, ...work, createdAt };
    });
    return Promise.all(listed);
  });

  api.route('POST /worktrees/prune', async ({ body }) => {
    const env = inheritedVariables(body.env ?? (await loginEnvironment()));
    const results: CleanUp[] = [];
    for (const worktree of worktrees.own()) {
      if ((await worktrees.usersOf(worktree)).length > 0) continue;
      const failed = (error: unknown) => ({
        path: worktree.path,
        removed: false,
        reason: messageOf(error),
        unsaved: [],
        rescue: null,
      });
      results.push(await removal.removeWorktree(worktree, env, body.force ?? false).catch(failed));
    }
    return results;
  });

  api.route('POST /worktrees/clear-merged', async () => {
    const agents = sessions.all().filter((session) => worktrees.of(session) && session.describe().agent);
    await pulls.check(agents);
    await reviews.catchUp(agents.map((session) => worktrees.require(session)));

    const removed: Removed[] = [];
    const kept: { id: string; name: string; reason: string }[] = [];
    for (const session of agents) {
      const { id, name, merged, ...rest } = session.describe();
      if (!merged) continue;
      const reason = stillWanted({ id, name, merged, ...rest });
      if (reason) kept.push({ id, name, reason });
      else {
        await removal.removeSession(session, {}, true).then(
          (gone) => removed.push(gone),
          (error) =>
            kept.push({
              id,
              name,
              reason: [messageOf(error), error instanceof RoamError && error.details?.[0]?.replace(/ +/, ' ')]
                .filter(Boolean)
                .join(' '),
            }),
        );
      }
    }
    return { removed, kept };
  });
}
