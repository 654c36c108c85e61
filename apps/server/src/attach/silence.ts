import type { WebSocket } from '@fastify/websocket';
import type { Clock, Timer } from '../platform/clock.ts';

const PING_MS = 500;

/**
 * Pings a client often, and calls `onSilent` if nothing comes from it for `silenceMs`. It counts pings and not time, so
 * that a server which was itself held up does not blame the client.
 */
export function whenSilent(socket: WebSocket, clock: Clock, silenceMs: number, onSilent: () => void): Timer {
  let unanswered = 0;
  const onHeard = () => {
    unanswered = 0;
  };
  const cancel = () => {
    timer.cancel();
    socket.off('pong', onHeard).off('message', onHeard);
  };
  const ping = () => {
    if (++unanswered * PING_MS >= silenceMs) {
      cancel();
      return onSilent();
    }
    timer = clock.after(PING_MS, ping);
    socket.ping();
  };
  let timer = clock.after(PING_MS, ping);
  socket.on('pong', onHeard).on('message', onHeard);
  return { cancel };
}
