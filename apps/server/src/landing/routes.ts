import { oneLine } from '@roam/agents/summary';
import type { PullRequest } from '@roam/protocol/work';
import type { Occupants } from '../agents/occupants.ts';
import type { Variables } from '../git/program.ts';
import type { Api } from '../http/api.ts';
import type { Inbox } from '../inbox/inbox.ts';
import { post } from '../inbox/post.ts';
import type { Pulls } from '../pulls/pulls.ts';
import { listChanges } from '../review/changes.ts';
import type { Reviews } from '../review/reviews.ts';
import { comparisonOf } from '../review/survey.ts';
import { inheritedVariables } from '../sessions/environment.ts';
import type { Worktrees } from '../worktrees/worktrees.ts';
import { commitAll } from './commit.ts';
import { mergeLocally } from './local-merge.ts';
import { mergePullRequest, openPullRequest } from './pull-request.ts';
import { pushBranch } from './push.ts';
import { describeSetbacks } from './setbacks.ts';
import { leftOut, notReady, uncommitted, type Work } from './work.ts';

interface LandingParts {
  occupants: Occupants;
  inbox: Inbox;
  worktrees: Worktrees;
  reviews: Reviews;
  pulls: Pulls;
}

export function landingRoutes(api: Api, { occupants, inbox, worktrees, reviews, pulls }: LandingParts): void {
  async function land(id: string, env: Variables | undefined, step: (work: Work) => Promise<string>) {
    const occupant = occupants.find(id);
    const { session } = occupant;
    const worktree = worktrees.require(session);
    const summary = await worktree.inTurn(async () => {
      const git = worktree.git(env ? inheritedVariables(env) : worktrees.envOf(session));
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

  api.route('POST /sessions/:id/commit', ({ params, body }) =>
    land(params.id, body.env, (work) => commitAll(work, body.message)),
  );

  api.route('POST /sessions/:id/push', ({ params, body }) =>
    land(params.id, body.env, async (work) => {
      const { branch, destination } = await pushBranch(work, body.force);
      return `Pushed ${branch} to ${destination}.${leftOut(work)}`;
    }),
  );

  api.route('POST /sessions/:id/pull-request', async ({ params, body }) => {
    const landed = await land(params.id, body.env, (work) => openPullRequest(work, pulls, body));
    const pullRequest = landed.session.pullRequests.findLast(({ source }) => source === 'branch') as PullRequest;
    return { ...landed, pullRequest };
  });

  api.route('POST /sessions/:id/merge', ({ params, body }) =>
    land(params.id, body.env, async (work) => {
      const { session, git, changes } = work;
      if (session.describe().state === 'working')
        throw notReady(`"${session.name}" is in the middle of a turn.`, 'Wait for its end, or use `roam interrupt`.');
      if (changes.counts.uncommitted > 0) throw uncommitted(work);
      if (body.local) return mergeLocally(work, body);

      const [failure] = await pulls.check([session], git.env);
      const open = pulls.openOf(session);
      // With GitHub out of reach, a link may be to this branch's pull request.
      if (failure && (open || pulls.of(session).some(({ status }) => status === 'unknown')))
        throw notReady(failure.message, `${failure.remedy} Or merge here, with --local.`);
      if (open) return mergePullRequest(work, pulls, open, body);
      if (work.worktree.record.seen?.isMerged && !body.push) return `The work of "${session.name}" is merged already.`;
      return mergeLocally(work, body);
    }),
  );

  api.route('POST /sessions/:id/fix', async ({ params, body, principal }) => {
    const occupant = occupants.find(params.id);
    if (!occupant.agent) throw notReady(`"${occupant.session.name}" is no agent.`, 'Name the session of the agent.');
    const { summary: text } = await land(params.id, body.env, (work) => describeSetbacks(work, pulls));
    return post(inbox, occupant, principal, { text });
  });
}
