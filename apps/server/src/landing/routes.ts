import { oneLine } from '@roam/agents/summary';
import type { Occupants } from '../agents/occupants.ts';
import type { Variables } from '../git/program.ts';
import { Remote } from '../git/remote.ts';
import type { Api } from '../http/api.ts';
import { type PostParts, post } from '../inbox/post.ts';
import type { Pulls } from '../pulls/pulls.ts';
import { listChanges } from '../review/changes.ts';
import type { Reviews } from '../review/reviews.ts';
import { comparisonOf } from '../review/survey.ts';
import { inheritedVariables } from '../sessions/environment.ts';
import { restoreIfDeleted } from '../worktrees/restore.ts';
import type { Worktrees } from '../worktrees/worktrees.ts';
import { commitAll } from './commit.ts';
import { changeBase, merge } from './merge.ts';
import { openPullRequest } from './pull-request.ts';
import { pushBranch } from './push.ts';
import { describeSetbacks } from './setbacks.ts';
import { leftOut, notReady, type Work } from './work.ts';

interface LandingParts extends PostParts {
  occupants: Occupants;
  worktrees: Worktrees;
  reviews: Reviews;
  pulls: Pulls;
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
    const pullRequest = pulls.openOf(occupants.find(landed.session.id).session);
    if (pullRequest) return { ...landed, pullRequest };
    throw notReady('The pull request was opened, but is no longer open.', '`roam show` lists it.');
  });

  api.route('POST /sessions/:id/merge', ({ params, body }) => {
    const { session, observer } = occupants.find(params.id);
    const { state } = session.describe();
    if (state === 'working' || (state === 'needs-input' && observer.evidence.isInTurn))
      throw notReady(`"${session.name}" is in the middle of a turn.`, 'Wait for its end, or use `roam interrupt`.');
    return land(params.id, body.env, (work) => merge(work, pulls, body), body.into);
  });

  api.route('POST /sessions/:id/fix', async ({ params, body, principal }) => {
    const occupant = occupants.find(params.id);
    if (!occupant.agent) throw notReady(`"${occupant.session.name}" is no agent.`, 'Name the session of the agent.');
    const { summary: text } = await land(params.id, body.env, (work) => describeSetbacks(work, pulls));
    return post(parts, occupant, principal, { text });
  });
}
