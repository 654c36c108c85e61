import { reconnectAfterMoveError } from './errors.ts';
import type { ManagedSession } from './managed-session.ts';

/** Breaks off a stream that follows a session once that is being moved. Its reader would otherwise take the session for ended. */
export async function* untilMoving<Item>(
  session: ManagedSession,
  signal: AbortSignal,
  open: (signal: AbortSignal) => AsyncIterable<Item>,
): AsyncGenerator<Item> {
  if (session.isFrozen) throw reconnectAfterMoveError();
  const moving = new AbortController();
  const onChange = () => session.isFrozen && moving.abort(reconnectAfterMoveError());
  session.on('changed', onChange);
  try {
    yield* open(AbortSignal.any([signal, moving.signal]));
  } finally {
    session.off('changed', onChange);
    moving.signal.throwIfAborted();
  }
}
