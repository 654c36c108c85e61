import { RoamError } from '@roam/protocol/errors';
import type { Scope } from '@roam/protocol/repos';
import type { Authority } from '../../access/authority.ts';
import type { Principal } from '../../access/principal.ts';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import type { ChangeCounter } from '../../code/diff/change-counter.ts';
import { compareWithBase } from '../../code/diff/change-stats.ts';
import { type Comparison, listChanges, streamPatch } from '../../code/diff/changes.ts';
import { readImage } from '../../code/diff/image.ts';
import { findProject } from '../../code/github/project.ts';
import type { PullRequests } from '../../code/pull-requests/pull-requests.ts';
import {
  type ComparisonDeps,
  compareArchived,
  compareSessions,
  compareSince,
  compareTurn,
} from '../../code/turns/comparisons.ts';
import type { Worktree } from '../../code/worktrees/worktree.ts';
import { Git } from '../../host/git/git.ts';
import { locateRepository } from '../../host/git/locate.ts';
import { Remote } from '../../host/git/remote.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import type { Directory } from '../../view/directory.ts';
import type { Api } from '../api.ts';

interface DiffRouteDeps extends ComparisonDeps {
  agents: AgentRegistry;
  authority: Authority;
  sessions: SessionRegistry;
  changeCounter: ChangeCounter;
  pulls: PullRequests;
  directory: Directory;
}

interface Call {
  params: { id: string };
  query: Scope;
  principal: Principal;
}

export function diffRoutes(api: Api, deps: DiffRouteDeps): void {
  const { sessions, agents, authority, worktrees, changeCounter, pulls, directory } = deps;

  async function compare({ params, query: { turn, since, against }, principal }: Call): Promise<Comparison> {
    if ([turn, since, against].filter((choice) => choice !== undefined).length > 1)
      throw new RoamError(
        'bad-request',
        'Changes are shown for a turn, since a look, or against another session.',
        'Choose one of these.',
      );
    const agent = agents.find(params.id);
    if (turn !== undefined) return compareTurn(deps, agent, turn);
    if (since !== undefined) return compareSince(deps, agent, since);
    if (against !== undefined)
      return compareSessions(deps, agent, agents.of(authority.find(principal, 'read', against)));
    return agent.session.isArchived ? compareArchived(deps, agent) : compareAll(agent.session);
  }

  /** A worktree is compared with its base. Any other checkout is compared with its last commit. */
  async function compareAll(session: ManagedSession): Promise<Comparison> {
    const { cwd, env } = session.record;
    const worktree = worktrees.of(session);
    if (worktree) return compareWithBase(worktree, worktree.git(env));

    const root = (await locateRepository(new Git(cwd, env)))?.root;
    if (!root) {
      const cause = `"${session.name}" works in ${cwd}, which is not in a git repository.`;
      throw new RoamError('no-worktree', cause, {
        cli: 'Dispatch agents from a repository, or with --repo, to review their changes.',
        web: 'Choose a repository when you dispatch an agent, to review its changes here.',
      });
    }
    const git = new Git(root, env);
    const head = await git.commitOf('HEAD');
    return { git, head, base: head ?? (await git.emptyTree()) };
  }

  /** Looks at the remote afresh, since it decides which steps a review offers, and the user may have changed it. */
  async function checkRemote(session: ManagedSession, worktree: Worktree): Promise<void> {
    const { gitDir } = worktree.record;
    const git = worktree.sharedGit(worktrees.envOf(session));
    try {
      const remote = await Remote.of(git, gitDir);
      if (!remote || worktree.record.remote === null) worktree.update({ remote: remote?.name ?? null });
      worktree.isOnGitHub = remote && (await findProject(git, gitDir)) !== undefined;
    } catch (error) {
      // The repository may be gone. The steps themselves then say what is wrong.
      if (!(error instanceof RoamError)) throw error;
    }
    for (const user of worktrees.sessionsIn(worktree)) user.markChanged();
  }

  api.route('GET /sessions/:id/work', async ({ params, principal }) => {
    const session = sessions.find(params.id);
    if (principal.kind === 'guest') return directory.view(session);
    const worktree = worktrees.of(session);
    await Promise.all([
      worktree && changeCounter.count(worktree),
      worktree && checkRemote(session, worktree),
      pulls.waitForScan(session),
    ]);
    return directory.view(session);
  });
  api.route('GET /sessions/:id/changes', async (call) =>
    listChanges({ ...(await compare(call)), paths: call.query.path }),
  );
  api.route('GET /sessions/:id/image', async (call) =>
    readImage(await compare(call), call.query.path, call.query.version),
  );
  api.route('GET /sessions/:id/diff', async (call) =>
    streamPatch({ ...(await compare(call)), paths: call.query.path }, call.query.binary ?? false),
  );
}
