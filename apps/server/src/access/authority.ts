import type { SocketPath } from '@roam/protocol/client-frames';
import { RoamError } from '@roam/protocol/errors';
import type { Operation } from '@roam/protocol/operation';
import { includesRole, ROLE_ABILITIES, type Role } from '@roam/protocol/roles';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import { ownerOnlyError } from '../sessions/actor.ts';
import { sessionArchivedError } from '../sessions/errors.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';
import { isOpenToConversationLinks, noTerminalError } from './conversation-link.ts';
import { type GuestPrincipal, invalidCredentialError, isHubItself, linkLimitsOf, type Principal } from './principal.ts';

/**
 * What a principal wants to do with a session. `read` includes sending it messages. `control` adds interrupting it and,
 * for an agent, stopping and respawning it. `self` is for what an agent may do only to its own session.
 */
type Right = 'read' | 'control' | 'self';

const AGENT_REFUSALS = {
  read: 'An agent can read and message only itself, what it started, and its group.',
  control: 'An agent can interrupt, stop and respawn only itself and what it started.',
  self: 'An agent can do that only for itself.',
};

/** The error for an agent or a guest that tries an action which it may not do. `needed` is the role that would allow it. */
export function notAllowedError(principal: Principal, action: string, needed?: Role): RoamError {
  if (principal.kind !== 'guest') return ownerOnlyError(action);
  const cause = `${action}: this link only lets you ${ROLE_ABILITIES[principal.role]}.`;
  return new RoamError(
    'refused',
    cause,
    needed ? `Ask for a link with the role ${needed}.` : 'Ask the owner to do it.',
  );
}

/** The owner has every role, and an agent has none. */
export function hasRole(principal: Principal, needed: Role): boolean {
  return principal.kind === 'owner' || (principal.kind === 'guest' && includesRole(principal.role, needed));
}

function checkConversationLink(principal: Principal, target: Operation | SocketPath): void {
  if (linkLimitsOf(principal)?.shows === 'conversation' && !isOpenToConversationLinks(target)) throw noTerminalError();
}

export const hubOnlyError = (action: string) =>
  new RoamError(
    'refused',
    `${action}: only a hub may do that, on one of its machines.`,
    'Send the request to the hub.',
  );

export const otherSessionError = () =>
  new RoamError('refused', 'This link is for a different session.', '`roam ls` shows the session that it is for.');

/**
 * Decides who may do what. The owner may do anything. An agent controls itself and the agents that it started, and reads
 * its group. A guest reaches one session, and may do there what the link's role allows. Of the archived sessions, an agent
 * reads only those that it started.
 */
export class Authority {
  private readonly sessions: SessionRegistry;
  private readonly agents: AgentRegistry;

  constructor({ sessions, agents }: { sessions: SessionRegistry; agents: AgentRegistry }) {
    this.sessions = sessions;
    this.agents = agents;
  }

  may(principal: Principal, right: Right, session: ManagedSession): boolean {
    if (principal.kind === 'owner') return true;
    const isOwnSession = session.id === principal.sessionId;
    if (principal.kind === 'guest')
      return (
        isOwnSession && !principal.isRemote && !session.isArchived && (right === 'read' || hasRole(principal, 'drive'))
      );
    if (right === 'self') return isOwnSession;
    if (isOwnSession || this.agents.of(session).record?.ancestors.includes(principal.sessionId)) return true;
    // A group's name can be used again, and the new group must not read what the old one did.
    if (session.isArchived) return false;
    const { group } = session.record;
    return right === 'read' && group !== null && group === this.sessions.get(principal.sessionId)?.record.group;
  }

  readable(principal: Principal): ManagedSession[] {
    return this.sessions.all().filter((session) => this.may(principal, 'read', session));
  }

  require(principal: Principal, right: Right, session: ManagedSession): void {
    if (this.may(principal, right, session)) return;
    if (principal.kind === 'guest') throw otherSessionError();
    throw new RoamError('refused', AGENT_REFUSALS[right], 'Ask a person to do it.');
  }

  /** Finds a session by id or name, and throws unless the principal has this right to it. */
  find(principal: Principal, right: Right, reference: string): ManagedSession {
    const session =
      principal.kind === 'guest'
        ? this.findForGuest(principal, reference)
        : this.sessions.find(reference, (other) => this.may(principal, 'read', other));
    this.require(principal, right, session);
    return session;
  }

  /**
   * Every request passes this check before its body is read. For an agent or a guest, it returns the session that
   * `reference` means to that principal.
   */
  admit(principal: Principal, operation: Operation, reference?: string): ManagedSession | undefined {
    const { agents, guests, summary } = operation;
    if (operation.isForHub && !isHubItself(principal)) throw hubOnlyError(summary);
    if (principal.kind === 'owner') return undefined;
    if (principal.kind === 'agent') {
      if (!agents) throw ownerOnlyError(summary);
      return agents === 'any' ? undefined : this.find(principal, agents, reference ?? '');
    }
    if (!guests || !hasRole(principal, guests)) throw notAllowedError(principal, summary, guests);
    checkConversationLink(principal, operation);
    // The session's own machine checks the reference.
    return reference === undefined || principal.isRemote ? undefined : this.findForGuest(principal, reference);
  }

  /** Refuses to change an archived session, unless the operation is meant for that. */
  admitChange(principal: Principal, { allowsArchived }: Operation, reference: string): void {
    const session = allowsArchived ? undefined : this.find(principal, 'read', reference);
    if (session?.isArchived) throw sessionArchivedError(session.name);
  }

  /** Every WebSocket passes this check before its handler gets it. */
  admitSocket(principal: Principal, path: SocketPath): void {
    checkConversationLink(principal, path);
  }

  /** Only the link's own session is looked at, so that a refusal does not reveal whether another session exists. */
  private findForGuest({ sessionId, limits }: GuestPrincipal, reference: string): ManagedSession {
    const session = this.sessions.get(sessionId);
    if (!session) throw invalidCredentialError('guest');
    // A prefix must fit the name that the guest is shown. Otherwise a hidden name could be guessed letter by letter.
    const isPrefix = [sessionId, limits?.sessionName ?? session.name].some((whole) => whole.startsWith(reference));
    if (reference === session.name || (reference !== '' && isPrefix)) return session;
    throw otherSessionError();
  }
}
