import type { Session } from '@roam/protocol/schemas';
import type { GuestPrincipal } from '../access/principal.ts';

/** Names each field that passes, so that a new one is a type error here and not a leak. */
export function asGuestSees(session: Session, { shareId, limits }: GuestPrincipal): Session {
  const { id, state, process, exitCode, cols, rows, run, createdAt, endedAt, changedAt, dormant } = session;
  const { clients, attached, present, agent, prompt, inbox, proposals, resetsAt } = session;
  return {
    ...{ id, state, process, exitCode, cols, rows, run, createdAt, endedAt, changedAt, dormant },
    ...{ clients, attached, present, agent, inbox, proposals, resetsAt },
    name: limits?.sessionName ?? session.name,
    // A go-ahead is the owner's to give.
    prompt: !prompt || prompt.ask ? null : limits ? limits.dialog(prompt) : prompt,
    ...{ coordinator: null, processes: 0 },
    url: session.url.replace(new RegExp(`(/g/${shareId})?/s/${id}$`), `/g/${shareId}/s/${id}`),
    // It may quote a prompt or a reply from long ago, or name a process.
    summary: limits || prompt?.ask || session.processes > 0 ? null : session.summary,
    ...{ command: [], cwd: '', group: null, pid: null, conversation: null, startedBy: null, suggestion: null },
    ...{ unseen: false, pinned: false, position: 0, muted: false, shares: 0, schedule: null, warnings: [] },
    ...{ repo: null, worktree: null, changes: null, readyForReview: false, merged: false, pullRequests: [] },
  };
}
