import { type EventFrame, PROTOCOL_VERSION } from '@roam/protocol/sockets';
import { type Authority, hasRole } from '../../access/authority.ts';
import type { Presence } from '../../access/presence.ts';
import { type Principal, personOf } from '../../access/principal.ts';
import type { Limits } from '../../agents/scheduling/usage-limits.ts';
import type { FrameSocket } from '../../attach/frame-socket.ts';
import type { Alerts } from '../../ops/alerts.ts';
import type { Supervised } from '../../sessions/managed-session.ts';
import type { Sessions } from '../../sessions/session-registry.ts';
import type { Processes } from '../../teams/processes/processes.ts';
import type { Tickets } from '../../teams/tickets.ts';
import type { Api } from '../api.ts';

interface EventRouteParts {
  sessions: Sessions;
  limits: Limits;
  presence: Presence;
  processes: Processes;
  tickets: Tickets;
  alerts: Alerts;
}

/** The live event stream: everything as it is, and then each change, so that no client polls. */
export function eventRoutes(api: Api, parts: EventRouteParts, authority: Authority): void {
  const { sessions, limits, presence, processes, tickets, alerts } = parts;
  const listeners = new Map<FrameSocket, { principal: Principal; shown: Set<string> }>();

  sessions.on('changed', (session) => {
    const described = listeners.size > 0 && session.describe();
    for (const [socket, { principal, shown }] of listeners) {
      if (!described || !authority.may(principal, 'read', session)) continue;
      shown.add(session.id);
      socket.send({ type: 'session', session: described });
    }
  });
  sessions.on('removed', (id) => {
    for (const [socket, { shown }] of listeners) if (shown.delete(id)) socket.send({ type: 'session-removed', id });
  });
  limits.on('reached', (limit) => {
    for (const [socket, { principal }] of listeners)
      if (principal.kind !== 'guest') socket.send({ type: 'usage-limit', limit });
  });
  function tellOwners(frame: EventFrame): void {
    for (const [socket, { principal }] of listeners) if (principal.kind === 'owner') socket.send(frame);
  }
  processes.on('changed', () => tellOwners({ type: 'changed', list: 'processes' }));
  tickets.on('changed', () => tellOwners({ type: 'changed', list: 'tickets' }));
  alerts.on('changed', () => tellOwners({ type: 'alerts', alerts: alerts.all }));

  api.socket('/events', ({ socket, principal }) => {
    const readable = authority.readable(principal);
    socket.send({
      type: 'sessions',
      version: PROTOCOL_VERSION,
      person: personOf(principal).id,
      sessions: readable.map((session) => session.describe()),
    });
    if (principal.kind === 'owner' && alerts.all.length > 0) socket.send({ type: 'alerts', alerts: alerts.all });
    listeners.set(socket, { principal, shown: new Set(readable.map(({ id }) => id)) });

    let visit: { session: Supervised; leave(): void } | undefined;
    socket.onClose(() => {
      listeners.delete(socket);
      visit?.leave();
    });
    return ({ session: id, typing }) => {
      const session = authority.readable(principal).find((one) => one.id === id);
      if (session !== visit?.session) {
        visit?.leave();
        visit = session && { session, leave: presence.enter(session, principal) };
      }
      if (session && typing && hasRole(principal, 'suggest')) presence.typed(session, principal);
    };
  });
}
