import { RoamError } from '@roam/protocol/errors';
import type { Operation } from '@roam/protocol/operations';
import type { Sessions } from '../sessions/sessions.ts';
import type { Supervised } from '../sessions/supervised.ts';
import type { Principal } from './principal.ts';

/** `read` includes mail. `control` adds interrupting, stopping and respawning. */
type Right = 'read' | 'control';

export function ownersAlone(deed: string): RoamError {
  return new RoamError(
    'refused',
    `${deed}: that is for a person, and this is an agent's credential.`,
    'Ask a person to do it.',
  );
}

/** Who may do what. The owner may do anything; an agent controls itself and what it started, and reads its group. */
export class Authority {
  private readonly sessions: Sessions;
  private readonly ancestorsOf: (sessionId: string) => string[];

  constructor(sessions: Sessions, ancestorsOf: (sessionId: string) => string[]) {
    this.sessions = sessions;
    this.ancestorsOf = ancestorsOf;
  }

  may(principal: Principal, right: Right, { id, record: { group } }: Supervised): boolean {
    if (principal.kind === 'owner') return true;
    if (id === principal.sessionId || this.ancestorsOf(id).includes(principal.sessionId)) return true;
    return right === 'read' && group !== null && group === this.sessions.find(principal.sessionId).record.group;
  }

  readable(principal: Principal): Supervised[] {
    return this.sessions.all().filter((session) => this.may(principal, 'read', session));
  }

  require(principal: Principal, right: Right, session: Supervised): void {
    if (this.may(principal, right, session)) return;
    throw new RoamError(
      'refused',
      right === 'read'
        ? 'An agent can read and message only itself, what it started, and its group.'
        : 'An agent can interrupt, stop and respawn only itself and what it started.',
      'Ask a person to do it.',
    );
  }

  /** The check that every request passes before its body is read. */
  admit(principal: Principal, { agents, summary }: Operation, params: { id?: string }): void {
    if (principal.kind === 'owner' || agents === 'any') return;
    if (!agents) throw ownersAlone(summary);
    this.require(principal, agents, this.sessions.find(params.id ?? ''));
  }
}
