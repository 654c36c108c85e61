import type { SocketPath } from '@roam/protocol/client-frames';
import { RoamError } from '@roam/protocol/errors';
import type { Operation } from '@roam/protocol/operation';
import { includesRole, ROLE_DEEDS, type Role } from '@roam/protocol/roles';
import type { Session } from '@roam/protocol/schemas';
import type { Supervised } from '../sessions/managed-session.ts';
import type { Sessions } from '../sessions/session-registry.ts';
import { asGuestSees } from '../view/guest-view.ts';
import { isOpenToConversationLinks, noTerminal } from './conversation-link.ts';
import { type GuestPrincipal, limitsOf, type Principal } from './principal.ts';

/** `read` includes mail. `control` adds interrupting, and for an agent stopping and respawning. */
type Right = 'read' | 'control' | 'self';

const BOUNDS = {
  read: 'An agent can read and message only itself, what it started, and its group.',
  control: 'An agent can interrupt, stop and respawn only itself and what it started.',
  self: 'An agent can do that only for itself.',
};

export function ownersAlone(deed: string): RoamError {
  return new RoamError(
    'refused',
    `${deed}: that is for a person, and this is an agent's credential.`,
    'Ask a person to do it.',
  );
}

export function notAllowed(principal: Principal, deed: string, needed?: Role): RoamError {
  if (principal.kind !== 'guest') return ownersAlone(deed);
  const cause = `${deed}: this link only lets you ${ROLE_DEEDS[principal.role]}.`;
  return new RoamError(
    'refused',
    cause,
    needed ? `Ask for a link with the role ${needed}.` : 'Ask the owner to do it.',
  );
}

/** An agent has no role. */
export function hasRole(principal: Principal, needed: Role): boolean {
  return principal.kind === 'owner' || (principal.kind === 'guest' && includesRole(principal.role, needed));
}

function requireShown(principal: Principal, target: Operation | SocketPath): void {
  if (limitsOf(principal)?.shows === 'conversation' && !isOpenToConversationLinks(target)) throw noTerminal();
}

const beyondTheLink = () =>
  new RoamError('refused', 'This link is for one session, and that is not it.', '`roam ls` shows which.');

/**
 * Who may do what. The owner may do anything. An agent controls itself and what it started, and reads its group. A
 * guest has one session, and there a role.
 */
export class Authority {
  private readonly sessions: Sessions;
  private readonly ancestorsOf: (sessionId: string) => string[];

  constructor(sessions: Sessions, ancestorsOf: (sessionId: string) => string[]) {
    this.sessions = sessions;
    this.ancestorsOf = ancestorsOf;
  }

  may(principal: Principal, right: Right, { id, record: { group } }: Supervised): boolean {
    if (principal.kind === 'owner') return true;
    if (principal.kind === 'guest')
      return id === principal.sessionId && (right === 'read' || hasRole(principal, 'drive'));
    if (right === 'self') return id === principal.sessionId;
    if (id === principal.sessionId || this.ancestorsOf(id).includes(principal.sessionId)) return true;
    return right === 'read' && group !== null && group === this.sessions.find(principal.sessionId).record.group;
  }

  readable(principal: Principal): Supervised[] {
    return this.sessions.all().filter((session) => this.may(principal, 'read', session));
  }

  require(principal: Principal, right: Right, session: Supervised): void {
    if (this.may(principal, right, session)) return;
    if (principal.kind === 'guest') throw beyondTheLink();
    throw new RoamError('refused', BOUNDS[right], 'Ask a person to do it.');
  }

  find(principal: Principal, right: Right, reference: string): Supervised {
    const session = principal.kind === 'guest' ? this.sharedAs(principal, reference) : this.sessions.find(reference);
    this.require(principal, right, session);
    return session;
  }

  /** What of a session this principal is told. */
  show(principal: Principal, session: Session): Session {
    return principal.kind === 'guest' ? asGuestSees(session, principal) : session;
  }

  /** Errors name the session, so they too must use the name that a guest is shown. */
  showError(principal: Principal | undefined, error: unknown): unknown {
    if (principal?.kind !== 'guest' || !principal.limits || !(error instanceof RoamError)) return error;
    return principal.limits.withShownName(error);
  }

  /**
   * The check that every request passes before its body is read. Gives the session that `reference` means to this
   * principal, if it had to find one.
   */
  admit(principal: Principal, operation: Operation, reference?: string): Supervised | undefined {
    const { agents, guests, summary } = operation;
    if (principal.kind === 'owner') return undefined;
    if (principal.kind === 'agent') {
      if (!agents) throw ownersAlone(summary);
      return agents === 'any' ? undefined : this.find(principal, agents, reference ?? '');
    }
    if (!guests || !hasRole(principal, guests)) throw notAllowed(principal, summary, guests);
    requireShown(principal, operation);
    return reference === undefined ? undefined : this.sharedAs(principal, reference);
  }

  /** The check that every socket passes before its handler gets it. */
  admitSocket(principal: Principal, path: SocketPath): void {
    requireShown(principal, path);
  }

  /** No other session is looked up, so a refusal does not tell whether one exists. */
  private sharedAs({ sessionId, limits }: GuestPrincipal, reference: string): Supervised {
    const session = this.sessions.find(sessionId);
    const isNamed = reference === session.name || reference === limits?.sessionName;
    if (isNamed || (reference !== '' && sessionId.startsWith(reference))) return session;
    throw beyondTheLink();
  }
}
