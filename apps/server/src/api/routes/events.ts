import { type EventFrame, PROTOCOL_VERSION } from '@roam/protocol/sockets';
import { type Authority, hasRole } from '../../access/authority.ts';
import type { Presence } from '../../access/presence.ts';
import { type Principal, personOf } from '../../access/principal.ts';
import type { UsageLimits } from '../../agents/scheduling/usage-limits.ts';
import type { FrameSocket } from '../../attach/frame-socket.ts';
import type { WorkWatcher } from '../../code/work-watcher.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import type { Processes } from '../../teams/processes/processes.ts';
import type { Tickets } from '../../teams/tickets.ts';
import type { Directory } from '../../view/directory.ts';
import type { Api } from '../api.ts';
import { type FollowDeps, followers } from './follow.ts';

interface EventRouteDeps extends FollowDeps {
  sessions: SessionRegistry;
  directory: Directory;
  authority: Authority;
  usageLimits: UsageLimits;
  presence: Presence;
  processes: Processes;
  tickets: Tickets;
  workWatcher: WorkWatcher;
  alerts: { readonly all: string[]; on(event: 'changed', listener: () => void): unknown };
}

/** The events socket sends a client all sessions once, and then each change, so that no client has to poll. */
export function eventRoutes(api: Api, deps: EventRouteDeps): void {
  const { sessions, directory, authority, usageLimits, presence, processes, tickets, alerts } = deps;
  /** `knownIds` are the sessions that the client has been sent. Only their removal is reported to it. */
  const clients = new Map<FrameSocket, { principal: Principal; knownIds: Set<string> }>();

  const follow = followers(deps);

  function broadcast(frame: EventFrame, to: Principal['kind'][]): void {
    for (const [socket, { principal }] of clients) if (to.includes(principal.kind)) socket.send(frame);
  }

  directory.on('changed', (session, view) => {
    for (const [socket, { principal, knownIds }] of clients) {
      if (!authority.may(principal, 'read', session)) continue;
      knownIds.add(session.id);
      socket.send({ type: 'session', session: view });
    }
  });
  sessions.on('unlisted', ({ id }) => {
    for (const [socket, { knownIds }] of clients) if (knownIds.delete(id)) socket.send({ type: 'session-removed', id });
  });
  usageLimits.on('reached', (limit) => broadcast({ type: 'usage-limit', limit }, ['owner', 'agent']));
  processes.on('changed', () => broadcast({ type: 'changed', list: 'processes' }, ['owner']));
  tickets.on('changed', () => broadcast({ type: 'changed', list: 'tickets' }, ['owner']));
  alerts.on('changed', () => broadcast({ type: 'alerts', alerts: alerts.all }, ['owner']));

  api.socket('/events', ({ socket, principal }) => {
    const readable = authority.readable(principal);
    socket.send({
      type: 'sessions',
      version: PROTOCOL_VERSION,
      person: personOf(principal).id,
      sessions: readable.map((session) => directory.view(session)),
    });
    if (principal.kind === 'owner' && alerts.all.length > 0) socket.send({ type: 'alerts', alerts: alerts.all });
    clients.set(socket, { principal, knownIds: new Set(readable.map(({ id }) => id)) });
    if (principal.kind === 'owner') socket.onClose(deps.workWatcher.watch());

    // The client's frames say which session it has open, and whether its person is typing a message there.
    let visit: { session: ManagedSession; leave(): void } | undefined;
    socket.onClose(() => {
      clients.delete(socket);
      visit?.leave();
    });
    return (frame) => {
      if (frame.type === 'follow') return follow(socket, principal, frame);
      if (frame.type === 'hub') return;
      const { session: id, typing } = frame;
      const named = sessions.get(id ?? '');
      const session = named && authority.may(principal, 'read', named) ? named : undefined;
      if (session !== visit?.session) {
        visit?.leave();
        visit = session && { session, leave: presence.enter(session, principal) };
      }
      if (session && typing && hasRole(principal, 'suggest')) presence.markTyping(session, principal);
    };
  });
}
