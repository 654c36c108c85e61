import { RoamError } from '@roam/protocol/errors';
import { comparisonOf } from '../../code/diff/change-stats.ts';
import { type Comparison, listChanges, patchOf } from '../../code/diff/changes.ts';
import type { Reviews } from '../../code/diff/reviews.ts';
import type { Pulls } from '../../code/pull-requests/pulls.ts';
import type { Worktrees } from '../../code/worktrees/worktrees.ts';
import { Git } from '../../host/git/git.ts';
import { locate } from '../../host/git/locate.ts';
import type { Sessions } from '../../sessions/session-registry.ts';
import type { Api } from '../api.ts';

interface ReviewRouteParts {
  sessions: Sessions;
  worktrees: Worktrees;
  reviews: Reviews;
  pulls: Pulls;
}

export function reviewRoutes(api: Api, { sessions, worktrees, reviews, pulls }: ReviewRouteParts): void {
  /** A session with no worktree is compared with its checkout's last commit. */
  async function compare(id: string, paths: string[] | undefined): Promise<Comparison> {
    const session = sessions.find(id);
    const { cwd, env } = session.record;
    const worktree = worktrees.of(session);
    if (worktree) return { ...(await comparisonOf(worktree, worktree.git(env))), paths };

    const root = (await locate(new Git(cwd, env)))?.root;
    if (!root) {
      const cause = `"${session.name}" works in ${cwd}, which is not in a git repository.`;
      throw new RoamError(
        'no-worktree',
        cause,
        'Dispatch agents from a repository, or with --repo, to review their changes.',
      );
    }
    const git = new Git(root, env);
    const head = await git.commitOf('HEAD');
    return { git, head, base: head ?? (await git.emptyTree()), paths };
  }

  api.route('GET /sessions/:id/work', async ({ params, principal }) => {
    const session = sessions.find(params.id);
    if (principal.kind === 'guest') return session.describe();
    const worktree = worktrees.of(session);
    await Promise.all([worktree && reviews.count(worktree), pulls.settled(session)]);
    return session.describe();
  });
  api.route('GET /sessions/:id/changes', async ({ params, query }) =>
    listChanges(await compare(params.id, query.path)),
  );
  api.route('GET /sessions/:id/diff', async ({ params, query }) =>
    patchOf(await compare(params.id, query.path), query.binary ?? false),
  );
}
