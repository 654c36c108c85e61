import { messageOf, RoamError } from '@roam/protocol/errors';
import type { Removed } from '@roam/protocol/repos';
import type { Session } from '@roam/protocol/schemas';
import type { Reviews } from '../code/diff/reviews.ts';
import type { Pulls } from '../code/pull-requests/pulls.ts';
import type { Removal } from '../code/worktrees/removal.ts';
import type { Worktrees } from '../code/worktrees/worktrees.ts';
import type { Sessions } from '../sessions/session-registry.ts';

export interface ClearingParts {
  sessions: Sessions;
  worktrees: Worktrees;
  reviews: Reviews;
  pulls: Pulls;
  removal: Removal;
}

/** Why a session is not cleared with the others. */
export function stillWanted({ state, pinned, schedule, inbox, processes }: Session): string | undefined {
  if (processes > 0) return 'A process of its is running.';
  if (pinned) return 'It is pinned.';
  if (schedule?.nextRunAt) return 'It has a schedule.';
  if (inbox.waiting > 0) return 'A message waits for it.';
  return ['running', 'working', 'needs-input', 'waiting'].includes(state) ? `Its state is ${state}.` : undefined;
}

export function refusalOf(error: unknown): string {
  const example = error instanceof RoamError ? error.details?.[0] : undefined;
  return example ? `${messageOf(error)} ${example.replace(/ +/, ' ')}` : messageOf(error);
}

/** Removes each agent whose work is merged, by the latest word of GitHub and the remotes. */
export async function clearMerged({ sessions, worktrees, reviews, pulls, removal }: ClearingParts) {
  const agents = sessions.all().filter((session) => worktrees.of(session) && session.describe().agent);
  await pulls.check(agents);
  await reviews.catchUp(agents.flatMap((session) => worktrees.of(session) ?? []));

  const removed: Removed[] = [];
  const kept: { id: string; name: string; reason: string }[] = [];
  for (const session of agents) {
    const now = sessions.all().includes(session) ? session.describe() : undefined;
    if (!now?.merged) continue;
    const remove = () => removal.removeSession(session, {}, true).then((gone) => void removed.push(gone), refusalOf);
    const reason = stillWanted(now) ?? (await remove());
    if (reason) kept.push({ id: now.id, name: now.name, reason });
  }
  return { removed, kept };
}
