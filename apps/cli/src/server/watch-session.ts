import { LiveSocket } from '@roam/client/live-socket';
import type { RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import type { EventFrame } from '@roam/protocol/sockets';
import type { Server } from './connect.ts';

export interface Watch {
  close(): void;
}

/**
 * Calls `onChange` whenever one session changes, even across server restarts. It passes undefined if the session was
 * removed.
 */
export function watchSession(
  { transport }: Pick<Server, 'transport'>,
  id: string,
  onChange: (session: Session | undefined) => void,
  onError?: (error: RoamError) => void,
): Watch {
  return new LiveSocket<EventFrame>(transport, {
    path: '/events',
    hello: () => ({}),
    onFrame({ header }) {
      if (header.type === 'sessions') onChange(header.sessions.find((session) => session.id === id));
      if (header.type === 'session' && header.session.id === id) onChange(header.session);
      if (header.type === 'session-removed' && header.id === id) onChange(undefined);
    },
    onConnection: (connection) => connection.state === 'refused' && onError?.(connection.error),
  });
}
