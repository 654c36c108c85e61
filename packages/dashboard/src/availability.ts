// What can be done with a session whose machine is unreachable, that is on its way to another one, or that has none yet.

import { errorCode } from '@roam/protocol/errors';
import { AUTO_MACHINE, isInTransit, isUnreachable, moveText } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';

type Placed = Pick<Session, 'machine' | 'reachable' | 'move'>;

/** The hub keeps the dispatch until a machine has room. It takes messages, and can be stopped and removed. */
export const awaitsMachine = ({ machine }: Pick<Session, 'machine'>) => machine === AUTO_MACHINE;

/** Whether the session's screen, conversation and changes can be loaded now. */
export const isReadable = (session: Placed) => !isUnreachable(session) && !awaitsMachine(session);

/** Says why the session takes nothing but messages now, as the start of a sentence. Undefined if it takes everything. */
export function obstacleOf(session: Placed): string | undefined {
  const { machine, move } = session;
  if (awaitsMachine(session)) return 'It has no machine yet';
  if (isUnreachable(session)) return `Its machine “${machine}” is unreachable`;
  return move && isInTransit(session) ? moveText(move) : undefined;
}

export const notNowText = (obstacle: string) => `${obstacle}, so that cannot be done now.`;

export const obstacleToStopping = (session: Placed) => (awaitsMachine(session) ? undefined : obstacleOf(session));

/** Completes "This is sent …" for a session that has an obstacle. */
export function whenAvailable(session: Placed): string {
  if (awaitsMachine(session)) return 'once it has a machine';
  return isUnreachable(session) ? `when “${session.machine}” is back` : 'once it has moved';
}

/** Stands in for a part of a session, such as "conversation", that is not readable now. */
export const unreadableText = (session: Placed, part: string) => `Its ${part} will show ${whenAvailable(session)}.`;

/** Whether a request failed only because of where its session is just now, so that it will work again by itself. */
export const isPassingFailure = (error: unknown) =>
  errorCode(error) === 'machine-unreachable' || errorCode(error) === 'moving';

/** After such a failure, what is on screen is asked for again this often. */
export const RETRY_MS = 2000;
