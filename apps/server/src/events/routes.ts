import { type EventFrame, PROTOCOL_VERSION } from '@roam/protocol/sockets';
import type { Api } from '../http/api.ts';
import type { FrameSocket } from '../http/frame-socket.ts';
import type { Sessions } from '../sessions/sessions.ts';

/** The live event stream: everything as it is, and then each change, so that no client polls. */
export function eventRoutes(api: Api, sessions: Sessions): void {
  const listeners = new Set<FrameSocket>();
  const broadcast = (frame: EventFrame) => {
    for (const socket of listeners) socket.send(frame);
  };
  sessions.on('changed', (session) => broadcast({ type: 'session', session: session.describe() }));
  sessions.on('removed', (id) => broadcast({ type: 'session-removed', id }));

  api.socket('/events', ({ socket }) => {
    socket.send({
      type: 'sessions',
      version: PROTOCOL_VERSION,
      sessions: sessions.all().map((session) => session.describe()),
    });
    listeners.add(socket);
    socket.onClose(() => listeners.delete(socket));
    return () => {};
  });
}
