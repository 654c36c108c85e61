import { LiveSessions } from '@roam/dashboard/live-sessions';
import { RoamError } from '@roam/protocol/errors';
import { announceReconnect, api, onWake, token, transport } from './client.ts';

export const live = new LiveSessions();
export const { sessions, connection, ownId, alerts } = live;

/**
 * A check-in needs a timeout. On a dead connection it would otherwise occupy one of the browser's few connections for
 * minutes.
 */
const CHECK_IN_TIMEOUT_MS = 3000;

/** Subscribes to the server's event stream. Returns a function that unsubscribes. */
export function followSessions(): () => void {
  const socket = live.follow(transport);
  let wasLost = false;
  const stopWatching = connection.listen((current) => {
    if (wasLost && current.state === 'live') announceReconnect();
    wasLost = current.state === 'reconnecting';
    if (current.state === 'refused' && current.error.code === 'unauthorized') token.set(null);
    if (current.state !== 'reconnecting') return;
    // A browser never reveals why a WebSocket was refused, so make an HTTP request to find out.
    api('POST /devices/check-in', { signal: AbortSignal.timeout(CHECK_IN_TIMEOUT_MS) }).catch((error) => {
      if (!(error instanceof RoamError) || (error.code !== 'bad-origin' && error.code !== 'bad-host')) return;
      socket.close();
      connection.set({ state: 'refused', error });
    });
  });
  const stopListening = onWake(() => socket.wake());

  return () => {
    stopWatching();
    stopListening();
    socket.close();
    live.reset();
  };
}
