import type { RemovedSession } from '@roam/protocol/repos';
import type { ChangeCounter } from '../code/diff/change-counter.ts';
import type { PullRequests } from '../code/pull-requests/pull-requests.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import { type KeepReasonDeps, reasonFromError, reasonInUse } from './keep-reason.ts';
import type { RemoveDeps } from './remove.ts';

export interface ClearMergedDeps extends RemoveDeps, KeepReasonDeps {
  changeCounter: ChangeCounter;
  pulls: PullRequests;
}

/**
 * Removes or archives each agent whose work has been merged. It first asks GitHub and the remotes, to find merges made
 * elsewhere.
 */
export async function clearMerged(deps: ClearMergedDeps, clear: (session: ManagedSession) => Promise<RemovedSession>) {
  const { agents, worktrees, changeCounter, pulls } = deps;
  const candidates = agents.all().flatMap(({ session, profile }) => (profile && worktrees.of(session) ? session : []));
  await pulls.check(candidates);
  await changeCounter.fetchAndCount(candidates.flatMap((session) => worktrees.of(session) ?? []));

  const removed: RemovedSession[] = [];
  const kept: { id: string; name: string; reason: string }[] = [];
  for (const session of candidates) {
    if (session.removed.aborted || !worktrees.of(session)?.record.seen?.isMerged) continue;
    const keep = (reason: string) => kept.push({ id: session.id, name: session.name, reason });
    const reason = reasonInUse(deps, session);
    try {
      if (reason) keep(reason);
      else removed.push(await clear(session));
    } catch (error) {
      keep(reasonFromError(error));
    }
  }
  return { removed, kept };
}
