import { type Connection, LiveSocket } from '@roam/client/live-socket';
import { RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import type { EventFrame } from '@roam/protocol/sockets';
import { Store } from '../store.ts';
import { api, onWake, token, transport } from './api.ts';

/** Every session, kept current by the event stream. Nothing until the first list arrives. */
export const sessions = new Store<Session[] | undefined>(undefined);
export const connection = new Store<Connection>({ state: 'connecting' });

function afterEvent(before: Session[], event: EventFrame): Session[] {
  if (event.type === 'sessions') return event.sessions;
  if (event.type === 'session-removed') return before.filter(({ id }) => id !== event.id);
  if (event.type !== 'session') return before;
  const index = before.findIndex(({ id }) => id === event.session.id);
  return index < 0 ? [...before, event.session] : before.with(index, event.session);
}

/** For a session that was just made here, whose event may come after the reply. */
export function addSession(session: Session): void {
  if (!sessions.value?.some(({ id }) => id === session.id)) sessions.set([...(sessions.value ?? []), session]);
}

/** Follows the server until the returned function is called. */
export function followSessions(): () => void {
  const setConnection = (next: Connection) => {
    if (next.state === 'refused' && next.error.code === 'unauthorized') token.set(null);
    else connection.set(next);
  };
  const socket: LiveSocket<EventFrame> = new LiveSocket<EventFrame>(transport, {
    path: '/events',
    hello: () => ({}),
    onFrame: ({ header }) => sessions.set(afterEvent(sessions.value ?? [], header)),
    onConnection(next) {
      setConnection(next);
      if (next.state !== 'reconnecting') return;
      // A browser never shows why a socket was refused, so the same question is asked over HTTP.
      api('POST /devices/check-in').catch((error) => {
        if (!(error instanceof RoamError) || (error.code !== 'bad-origin' && error.code !== 'bad-host')) return;
        socket.close();
        setConnection({ state: 'refused', error });
      });
    },
  });
  const stopListening = onWake(() => socket.check());

  return () => {
    stopListening();
    socket.close();
    sessions.set(undefined);
    connection.set({ state: 'connecting' });
  };
}
