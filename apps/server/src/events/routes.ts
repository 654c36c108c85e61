import { PROTOCOL_VERSION } from '@roam/protocol/sockets';
import type { Authority } from '../access/authority.ts';
import type { Principal } from '../access/principal.ts';
import type { Api } from '../http/api.ts';
import type { FrameSocket } from '../http/frame-socket.ts';
import type { Limits } from '../lifecycle/limits.ts';
import type { Sessions } from '../sessions/sessions.ts';

/** The live event stream: everything as it is, and then each change, so that no client polls. */
export function eventRoutes(api: Api, sessions: Sessions, limits: Limits, authority: Authority): void {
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
    for (const socket of listeners.keys()) socket.send({ type: 'usage-limit', limit });
  });

  api.socket('/events', ({ socket, principal }) => {
    const readable = authority.readable(principal);
    socket.send({
      type: 'sessions',
      version: PROTOCOL_VERSION,
      sessions: readable.map((session) => session.describe()),
    });
    listeners.set(socket, { principal, shown: new Set(readable.map(({ id }) => id)) });
    socket.onClose(() => listeners.delete(socket));
    return () => {};
  });
}
