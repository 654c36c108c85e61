import { TYPING_MS } from '@roam/protocol/limits';
import type { Person } from '@roam/protocol/schemas';
import type { Occupants } from '../agents/agent-registry.ts';
import type { Audit } from '../sessions/audit.ts';
import type { Supervised } from '../sessions/managed-session.ts';
import type { Sessions } from '../sessions/session-registry.ts';
import { type Principal, personOf } from './principal.ts';

interface Stay {
  person: Omit<Person, 'typing'>;
  /** How many of the person's connections are there. */
  connections: number;
  typingTimer?: NodeJS.Timeout;
}

export const linkText = (role: string, shareId: string) => `${role} link ${shareId}`;

/** Who is at each session, and who of them is typing. */
export class Presence {
  private readonly stays = new Map<string, Map<string, Stay>>();
  private readonly occupants: Occupants;
  private readonly audit: Audit;

  constructor(sessions: Sessions, occupants: Occupants, audit: Audit) {
    this.occupants = occupants;
    this.audit = audit;
    sessions.on('removed', (id) => this.stays.delete(id));
    sessions.extend({
      describe: ({ id }) => ({
        present: [...(this.stays.get(id)?.values() ?? [])].map(({ person, typingTimer }) => ({
          ...person,
          typing: typingTimer !== undefined,
        })),
      }),
    });
  }

  /** Returns the function with which the connection leaves. */
  enter(session: Supervised, principal: Principal): () => void {
    const person = personOf(principal);
    const stays = this.stays.get(session.id) ?? new Map<string, Stay>();
    const stay = stays.get(person.id) ?? { person, connections: 0 };
    this.stays.set(session.id, stays.set(person.id, stay));
    this.arrived(session.id, principal);
    if (++stay.connections === 1) session.emit('changed');
    return () => {
      if (--stay.connections > 0) return;
      clearTimeout(stay.typingTimer);
      stays.delete(person.id);
      session.emit('changed');
    };
  }

  arrived(sessionId: string, principal: Principal): void {
    const link = principal.kind === 'guest' ? linkText(principal.role, principal.shareId) : '';
    this.audit.recordOnce(sessionId, principal, 'joined', link);
  }

  /** In the terminal, or in a box beside it. */
  typed(session: Supervised, principal: Principal): void {
    const stay = this.stays.get(session.id)?.get(personOf(principal).id);
    if (!stay || stay.typingTimer?.refresh()) return;
    stay.typingTimer = setTimeout(() => {
      stay.typingTimer = undefined;
      session.emit('changed');
    }, TYPING_MS);
    session.emit('changed');
  }

  /** Keys can approve too, so each dialog that they go into gets an entry of its own. */
  drove(session: Supervised, principal: Principal): void {
    const { dialog } = this.occupants.get(session.id)?.observer.view?.verdict ?? {};
    this.audit.recordOnce(session.id, principal, 'drove', dialog ? `in the dialog: ${dialog.text}` : '', dialog?.id);
    this.typed(session, principal);
  }
}
