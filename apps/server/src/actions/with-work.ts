import { oneLine } from '@roam/agents/state/summary';
import type { Inbox } from '../agents/inbox/inbox.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { ChangeCounter } from '../code/diff/change-counter.ts';
import { compareWithBase } from '../code/diff/change-stats.ts';
import { listChanges } from '../code/diff/changes.ts';
import { changeBase } from '../code/merge/merge.ts';
import type { Work } from '../code/merge/work.ts';
import type { PullRequests } from '../code/pull-requests/pull-requests.ts';
import { restoreIfDeleted } from '../code/worktrees/restore.ts';
import type { Worktrees } from '../code/worktrees/worktrees.ts';
import { inheritedVariables } from '../host/environment.ts';
import type { Variables } from '../host/git/program.ts';
import { Remote } from '../host/git/remote.ts';

export interface WorkDeps {
  inbox: Inbox;
  worktrees: Worktrees;
  changeCounter: ChangeCounter;
  pulls: PullRequests;
}

interface WorkOptions {
  /** The caller's environment, for git. The session's own is the default. */
  env?: Variables;
  /** A new base branch for the worktree. */
  into?: string;
}

/** Locks an agent's worktree, gathers its current changes, and runs `step` on them. A commit, a push and a merge all start here. */
export async function withWork(
  { inbox, worktrees, changeCounter, pulls }: WorkDeps,
  agent: SessionAgent,
  { env, into }: WorkOptions,
  step: (work: Work) => Promise<string>,
): Promise<string> {
  const { session } = agent;
  const worktree = worktrees.require(session);
  const summary = await worktree.withLock(async () => {
    session.refuseIfFrozen();
    const variables = env ? inheritedVariables(env) : worktrees.envOf(session);
    await restoreIfDeleted(worktree, variables);
    const git = worktree.git(variables);
    // The repository may have got its first remote since the dispatch.
    if (worktree.record.remote === null)
      worktree.update({ remote: (await Remote.of(git, worktree.record.gitDir))?.name ?? null });
    if (into !== undefined) await changeBase(worktree, git, into);
    await changeCounter.count(worktree);

    const comparison = await compareWithBase(worktree, git);
    // A fork's first message may be roam's own, which says nothing about the task.
    const { turn, delivery } = agent.tracker.signals;
    const firstPrompt =
      inbox.first(agent, ({ sender }) => sender.kind !== 'roam')?.text ??
      (delivery?.turn === turn ? undefined : turn?.prompt);
    const task = oneLine(firstPrompt?.trim().split('\n')[0] ?? '') || session.name;
    const work = { session, worktree, git, head: comparison.head, changes: await listChanges(comparison), task };
    return step(work).finally(() => changeCounter.count(worktree));
  });
  pulls.checkSoon(session);
  return summary;
}
