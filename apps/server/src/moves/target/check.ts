// Decides whether this machine can take an agent, and gets its repository ready.

import { RoamError, type Wording } from '@roam/protocol/errors';
import type { MovePlan } from '@roam/protocol/move-steps';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import { findOrClone } from '../../code/repos/by-remote.ts';
import type { Clones } from '../../code/repos/clones.ts';
import type { Repos } from '../../code/repos/repos.ts';
import { creatorEnvironment } from '../../host/environment.ts';
import { Git } from '../../host/git/git.ts';
import { existingCommits, listCommits } from '../../host/git/history.ts';
import { listCheckouts } from '../../host/git/locate.ts';
import { Remote } from '../../host/git/remote.ts';
import type { Capacity } from '../../machines/capacity.ts';
import type { RepoRecord } from '../../platform/database/records/code.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';

export interface CheckDeps {
  sessions: SessionRegistry;
  agents: AgentRegistry;
  capacity: Capacity;
  repos: Repos;
  clones: Clones;
}

const refusal = (reason: string, remedy: Wording) => new RoamError('refused', reason, remedy);

/** Throws if the session, or its conversation, is here already. */
export function refuseDuplicate({ sessions, agents }: CheckDeps, sessionId: string, conversation: string | null): void {
  if (sessions.exists(sessionId))
    throw refusal(
      'It still has a copy of the session.',
      'If an earlier move is being cleaned up, try again in a moment. Otherwise remove that copy.',
    );
  const other = conversation && agents.all().find(({ record }) => record?.conversation.id === conversation);
  if (other)
    throw refusal(`Its session "${other.session.name}" has the same conversation.`, 'Remove that session first.');
}

/** Says why the agent cannot have this branch here. It can if that would only add commits, which `history` leads up to. */
export async function findBranchObstacle(git: Git, branch: string, history: string[]): Promise<RoamError | undefined> {
  const checkout = (await listCheckouts(git)).find((other) => other.branch === branch);
  if (checkout)
    return refusal(
      `The branch ${branch} is checked out there, in ${checkout.path}.`,
      'Switch that checkout to another branch.',
    );
  const tip = await git.commitOf(`refs/heads/${branch}`);
  if (!tip || (await listCommits(git, [tip], history)).length === 0) return undefined;
  return refusal(
    `It has a branch ${branch} too, with other commits.`,
    `Rename or delete that branch, in ${git.folder}.`,
  );
}

/** Returns the repository, and which of the plan's commits it has. */
export async function checkArrival(
  deps: CheckDeps,
  plan: MovePlan,
): Promise<{ repo: RepoRecord; commonCommits: string[] }> {
  refuseDuplicate(deps, plan.sessionId, plan.conversation);
  const problem = await deps.capacity.findSetUpProblem(plan.agent);
  if (problem) throw refusal(`There, ${problem}.`, 'Fix that on that machine, where `roam doctor` says more.');
  if (plan.isRunning) deps.sessions.checkSessionLimit();

  const env = await creatorEnvironment({});
  const repo = await findOrClone(deps, plan.remoteUrl, env);
  const git = new Git(repo.gitDir, env, { GIT_DIR: repo.gitDir });
  const remote = await Remote.of(git, repo.gitDir);
  // The package has all that the agent needs, so the move also works while the remote is down.
  for (const branch of new Set([plan.base, plan.branch])) if (branch) await remote?.fetchBranch(branch).catch(() => {});
  const commonCommits = await existingCommits(git, plan.commits);
  const obstacle = plan.branch && plan.needsSameBranch && (await findBranchObstacle(git, plan.branch, commonCommits));
  if (obstacle) throw obstacle;
  return { repo, commonCommits };
}
