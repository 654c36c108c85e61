import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import type { GuestPrincipal, Principal } from '../access/principal.ts';

/** The view as this principal may see it. */
export function viewFor(principal: Principal, view: Session): Session {
  if (principal.kind === 'owner') return view;
  return principal.kind === 'guest' ? guestView(view, principal) : agentView(view);
}

/** A shell expands variables in a command's arguments, so those may hold a secret that was never on the screen. */
function agentView(view: Session): Session {
  const { shell } = view;
  if (!shell?.command) return view;
  // A program may have put its arguments into its title, which is then its first word.
  return { ...view, shell: { ...shell, command: shell.command.join(' ').split(' ', 1) } };
}

/** Every field is named here, so that adding one to `Session` causes a type error and not a leak. */
function guestView(view: Session, { shareId, limits }: GuestPrincipal): Session {
  const { id, state, process, exitCode, cols, rows, run, createdAt, endedAt, changedAt, dormant } = view;
  const { clients, attached, present, agent, prompt, inbox, proposals, resetsAt } = view;
  // Only the owner can answer a go-ahead question, so guests do not see one.
  const dialog = prompt?.ask ? null : prompt;
  // The summary may quote a prompt or a reply from before the link, a go-ahead question, or the name of a process.
  const maySeeSummary = !limits && !prompt?.ask && view.processes === 0;
  return {
    // Guests see these as they are.
    ...{ id, state, process, exitCode, cols, rows, run, createdAt, endedAt, changedAt, dormant },
    ...{ clients, attached, present, agent, inbox, proposals, resetsAt },

    // Guests see these in part.
    name: limits?.sessionName ?? view.name,
    prompt: dialog && limits ? limits.visibleDialog(dialog) : dialog,
    summary: maySeeSummary ? view.summary : null,
    url: view.url.replace(new RegExp(`(/g/${shareId})?/s/${id}$`), `/g/${shareId}/s/${id}`),

    // Guests see none of these.
    ...{ command: [], cwd: '', group: null, pid: null, conversation: null, startedBy: null, suggestion: null },
    ...{ archivedAt: null, coordinator: null, isCoordinator: false, processes: 0, shell: null },
    ...{ machine: LOCAL_MACHINE, reachable: true, lastSeenAt: null, move: null },
    ...{ unseen: false, pinned: false, position: 0, muted: false, shares: 0, schedule: null, warnings: [] },
    ...{ repo: null, worktree: null, changes: null, readyForReview: false, merged: false, pullRequests: [] },
  };
}
