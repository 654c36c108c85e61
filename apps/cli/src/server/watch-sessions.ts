import { LiveSocket } from '@roam/client/live-socket';
import type { RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import type { EventFrame } from '@roam/protocol/sockets';
import type { Server } from './connect.ts';

export interface Watch {
  close(): void;
}

interface WatchOptions {
  /** Sessions that the caller has already seen. It is told if one of them was removed before the watch began. */
  known?: string[];
  onError?(error: RoamError): void;
}

/**
 * Calls `onChange` for every session, and again whenever a session changes, even across server restarts. It passes
 * undefined for a session that was removed.
 */
export function watchSessions(
  { transport }: Pick<Server, 'transport'>,
  onChange: (id: string, session: Session | undefined) => void,
  { known, onError }: WatchOptions = {},
): Watch {
  const ids = new Set(known);
  const report = (id: string, session?: Session) => {
    if (session) ids.add(id);
    else ids.delete(id);
    onChange(id, session);
  };
  return new LiveSocket<EventFrame>(transport, {
    path: '/events',
    hello: () => ({}),
    onFrame({ header }) {
      if (header.type === 'session') report(header.session.id, header.session);
      if (header.type === 'session-removed') report(header.id);
      if (header.type !== 'sessions') return;
      const listed = new Map(header.sessions.map((session) => [session.id, session]));
      for (const id of new Set([...ids, ...listed.keys()])) report(id, listed.get(id));
    },
    onConnection: (connection) => connection.state === 'refused' && onError?.(connection.error),
  });
}
