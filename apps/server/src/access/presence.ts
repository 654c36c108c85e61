import { TYPING_MS } from '@roam/protocol/limits';
import type { Person } from '@roam/protocol/schemas';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import type { Clock, Timer } from '../platform/clock.ts';
import type { Audit } from '../sessions/audit.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import { actorOf, type Principal, personOf } from './principal.ts';

interface Visit {
  person: Omit<Person, 'typing'>;
  /** How many connections the person has to the session. */
  connections: number;
  /** Set while the person counts as typing. */
  typingTimer?: Timer;
}

/** How the audit trail names a share link. */
export const linkLabel = (role: string, shareId: string) => `${role} link ${shareId}`;

interface PresenceDeps {
  agents: AgentRegistry;
  audit: Audit;
  clock: Clock;
}

/** Who has each session open, and which of those people are typing. */
export class Presence {
  /** For each session, by person id. */
  private readonly visits = new WeakMap<ManagedSession, Map<string, Visit>>();
  private readonly deps: PresenceDeps;

  constructor(deps: PresenceDeps) {
    this.deps = deps;
  }

  peopleAt(session: ManagedSession): Person[] {
    const visits = [...(this.visits.get(session)?.values() ?? [])];
    return visits.map(({ person, typingTimer }) => ({ ...person, typing: typingTimer !== undefined }));
  }

  /** Adds one connection of this principal. Returns the function to call when that connection leaves. */
  enter(session: ManagedSession, principal: Principal): () => void {
    const person = personOf(principal);
    const visits = this.visits.get(session) ?? new Map<string, Visit>();
    const visit = visits.get(person.id) ?? { person, connections: 0 };
    this.visits.set(session, visits.set(person.id, visit));
    this.auditJoin(session.id, principal);
    if (++visit.connections === 1) session.markChanged();

    return () => {
      if (--visit.connections > 0) return;
      visit.typingTimer?.cancel();
      visits.delete(person.id);
      session.markChanged();
    };
  }

  auditJoin(sessionId: string, principal: Principal): void {
    const link = principal.kind === 'guest' ? linkLabel(principal.role, principal.shareId) : '';
    this.deps.audit.recordUnlessRepeated(sessionId, actorOf(principal), 'joined', link);
  }

  /** Shows the person as typing for a moment, whether in the terminal or in a message box. */
  markTyping(session: ManagedSession, principal: Principal): void {
    const visit = this.visits.get(session)?.get(personOf(principal).id);
    if (!visit) return;
    const wasTyping = visit.typingTimer !== undefined;
    visit.typingTimer?.cancel();
    visit.typingTimer = this.deps.clock.after(TYPING_MS, () => {
      visit.typingTimer = undefined;
      session.markChanged();
    });
    if (!wasTyping) session.markChanged();
  }

  /** Records that the principal sent keys to the terminal. Keys can approve a request, so each dialog gets its own entry. */
  recordKeys(session: ManagedSession, principal: Principal): void {
    const { agents, audit } = this.deps;
    const dialog = agents.of(session).tracker.observation?.detected.dialog;
    const detail = dialog ? `in the dialog: ${dialog.text}` : '';
    audit.recordUnlessRepeated(session.id, actorOf(principal), 'drove', detail, dialog?.id);
    this.markTyping(session, principal);
  }
}
