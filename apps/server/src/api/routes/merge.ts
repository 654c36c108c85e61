import { oneLine } from '@roam/agents/summary';
import { type PostParts, post, postedEarlier } from '../../actions/send.ts';
import type { Occupants } from '../../agents/agent-registry.ts';
import { comparisonOf } from '../../code/diff/change-stats.ts';
import { listChanges } from '../../code/diff/changes.ts';
import type { Reviews } from '../../code/diff/reviews.ts';
import { commitAll } from '../../code/merge/commit.ts';
import { changeBase, merge } from '../../code/merge/merge.ts';
import { describeSetbacks } from '../../code/merge/merge-blockers.ts';
import { openPullRequest } from '../../code/merge/pull-request.ts';
import { pushBranch } from '../../code/merge/push.ts';
import { leftOut, notReady, type Work } from '../../code/merge/work.ts';
import type { Pulls } from '../../code/pull-requests/pulls.ts';
import { restoreIfDeleted } from '../../code/worktrees/restore.ts';
import type { Worktrees } from '../../code/worktrees/worktrees.ts';
import { inheritedVariables } from '../../host/environment.ts';
import type { Variables } from '../../host/git/program.ts';
import { Remote } from '../../host/git/remote.ts';
import type { Api } from '../api.ts';
import type { RequestKey } from '../request-keys.ts';
import { earlierSummary, findCommit, type Step, takeOnce } from '../step-once.ts';

interface LandingParts extends PostParts {
  occupants: Occupants;
  worktrees: Worktrees;
  reviews: Reviews;
  pulls: Pulls;
}

interface StepCall {
  params: { id: string };
  body: { env?: Variables };
  key: RequestKey;
}

export function landingRoutes(api: Api, parts: LandingParts): void {
  const { occupants, inbox, worktrees, reviews, pulls } = parts;

  async function land(id: string, env: Variables | undefined, step: (work: Work) => Promise<string>, into?: string) {
    const occupant = occupants.find(id);
    const { session } = occupant;
    const worktree = worktrees.require(session);
    const summary = await worktree.inTurn(async () => {
      const variables = env ? inheritedVariables(env) : worktrees.envOf(session);
      await restoreIfDeleted(worktree, variables);
      const git = worktree.git(variables);
      // The repository may have been given its first remote since the dispatch.
      if (worktree.record.remote === null)
        worktree.update({ remote: (await Remote.of(git, worktree.record.gitDir))?.name ?? null });
      if (into !== undefined) await changeBase(worktree, git, into);
      await reviews.count(worktree);
      const comparison = await comparisonOf(worktree, git);
      const prompt = inbox.list(occupant)[0]?.text ?? occupant.observer.evidence.turn?.prompt;
      const task = oneLine(prompt?.trim().split('\n')[0] ?? '') || session.name;
      const work = { session, worktree, git, head: comparison.head, changes: await listChanges(comparison), task };
      return step(work).finally(() => reviews.count(worktree));
    });
    pulls.checkSoon(session);
    return { session: session.describe(), summary };
  }

  /** The same for a step that changes something, which a repeat of the request must not do again. */
  async function landOnce({ params, body, key }: StepCall, step: Step, into?: string) {
    const summary = earlierSummary(key);
    if (summary !== undefined) return { session: occupants.find(params.id).session.describe(), summary };
    return land(params.id, body.env, (work) => takeOnce(key, work, step), into);
  }

  api.routeOnce('POST /sessions/:id/commit', (call) =>
    landOnce(call, { take: (work) => commitAll(work, call.body.message), findDone: findCommit }),
  );

  api.routeOnce('POST /sessions/:id/push', (call) =>
    landOnce(call, {
      async take(work) {
        const { branch, destination } = await pushBranch(work, call.body.force, call.body.confirm);
        return `Pushed ${branch} to ${destination}.${leftOut(work)}`;
      },
    }),
  );

  api.routeOnce('POST /sessions/:id/pull-request', async (call) => {
    const landed = await landOnce(call, { take: (work) => openPullRequest(work, pulls, call.body) });
    const pullRequest = pulls.openOf(occupants.find(landed.session.id).session);
    if (pullRequest) return { ...landed, pullRequest };
    throw notReady('The pull request was opened, but is no longer open.', '`roam show` lists it.');
  });

  api.routeOnce('POST /sessions/:id/merge', (call) => {
    const { params, body, key } = call;
    const { session, observer } = occupants.find(params.id);
    const { state } = session.describe();
    const isInTurn = state === 'working' || (state === 'needs-input' && observer.evidence.isInTurn);
    if (isInTurn && earlierSummary(key) === undefined)
      throw notReady(`"${session.name}" is in the middle of a turn.`, 'Wait for its end, or use `roam interrupt`.');
    return landOnce(call, { take: (work) => merge(work, pulls, body) }, body.into);
  });

  api.routeOnce('POST /sessions/:id/fix', async ({ params, body, principal, key }) => {
    const occupant = occupants.find(params.id);
    const { session } = occupant;
    if (key.earlier) return postedEarlier(parts, occupant, principal, key.earlier);
    if (!occupant.agent) throw notReady(`"${session.name}" is no agent.`, 'Name the session of the agent.');
    const { summary: text } = await land(params.id, body.env, (work) => describeSetbacks(work, pulls));
    return post(parts, occupant, principal, { text, alongside: (id) => key.store(id, session.id) });
  });
}
