import { earlierSummary, findEarlierCommit, type GitStep, runStepOnce } from '../../actions/git-step-once.ts';
import type { RequestKey } from '../../actions/request-key.ts';
import { finishEarlierSend, type SendDeps, sendMessage } from '../../actions/send.ts';
import { type WorkDeps, withWork } from '../../actions/with-work.ts';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import type { SessionAgent } from '../../agents/session-agent.ts';
import { commitAll } from '../../code/merge/commit.ts';
import { merge } from '../../code/merge/merge.ts';
import { describeMergeBlockers } from '../../code/merge/merge-blockers.ts';
import { openPullRequest } from '../../code/merge/pull-request.ts';
import { pushBranch } from '../../code/merge/push.ts';
import { describeLeftOutFiles, notReady } from '../../code/merge/work.ts';
import type { Variables } from '../../host/git/program.ts';
import type { Directory } from '../../view/directory.ts';
import { currentState, type StateSources } from '../../view/state-facts.ts';
import type { Api } from '../api.ts';

interface MergeRouteDeps extends WorkDeps, SendDeps, StateSources {
  agents: AgentRegistry;
  directory: Directory;
}

export function mergeRoutes(api: Api, deps: MergeRouteDeps): void {
  const { agents, directory, pulls } = deps;

  /** Runs a step that changes something, unless an earlier try of the same request has finished it. */
  async function runOnce(
    agent: SessionAgent,
    key: RequestKey,
    options: { env?: Variables; into?: string },
    step: GitStep,
  ) {
    const summary =
      earlierSummary(key) ?? (await withWork(deps, agent, options, (work) => runStepOnce(key, work, step)));
    return { session: directory.view(agent.session), summary };
  }

  api.routeOnce('POST /sessions/:id/commit', ({ params, body, key }) =>
    runOnce(agents.find(params.id), key, body, {
      run: (work) => commitAll(work, body.message),
      findEarlierResult: findEarlierCommit,
    }),
  );

  api.routeOnce('POST /sessions/:id/push', ({ params, body, key }) =>
    runOnce(agents.find(params.id), key, body, {
      async run(work) {
        const { branch, destination } = await pushBranch(work, body.force, body.confirm);
        return `Pushed ${branch} to ${destination}.${describeLeftOutFiles(work)}`;
      },
    }),
  );

  api.routeOnce('POST /sessions/:id/pull-request', async ({ params, body, key }) => {
    const agent = agents.find(params.id);
    const result = await runOnce(agent, key, body, { run: (work) => openPullRequest(work, pulls, body) });
    const pullRequest = pulls.openOf(agent.session);
    if (pullRequest) return { ...result, pullRequest };
    throw notReady('The pull request was opened, but is no longer open.', {
      cli: '`roam show` lists it.',
      web: 'Refresh to see its status.',
    });
  });

  api.routeOnce('POST /sessions/:id/merge', ({ params, body, key }) => {
    const agent = agents.find(params.id);
    const { state } = currentState(deps, agent);
    const isInTurn = state === 'working' || (state === 'needs-input' && agent.tracker.signals.isInTurn);
    if (isInTurn && earlierSummary(key) === undefined)
      throw notReady(`"${agent.session.name}" is in the middle of a turn.`, {
        cli: 'Wait for the turn to end, or use `roam interrupt`.',
        web: 'Wait for the turn to end, or interrupt it under Conversation.',
      });
    return runOnce(agent, key, body, { run: (work) => merge(work, pulls, body) });
  });

  // Sends the agent a message that lists what keeps its work from being merged, such as conflicts and failed checks.
  api.routeOnce('POST /sessions/:id/fix', async ({ params, body, principal, key }) => {
    const agent = agents.find(params.id);
    const { session } = agent;
    if (key.earlier) return finishEarlierSend(deps, agent, principal, key.earlier);
    if (!agent.profile) throw notReady(`"${session.name}" is not an agent.`, 'Name the session of the agent.');
    const text = await withWork(deps, agent, body, (work) => describeMergeBlockers(work, pulls));
    return sendMessage(deps, agent, principal, { text, inTransaction: (id) => key.store(id, session.id) });
  });
}
