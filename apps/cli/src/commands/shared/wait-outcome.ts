// Decides whether a session has reached a state that `roam wait` waits for, or can no longer reach one.

import { RoamError } from '@roam/protocol/errors';
import type { Session, State } from '@roam/protocol/schemas';
import { describeEnd, isRoutineHold, REFUSED_PREFIX } from '@roam/protocol/session-text';

/**
 * While a message is about to be delivered, `idle`, `completed` or `failed` describes the previous turn. A `roam wait`
 * after `roam send` must wait for the next turn instead.
 */
function isAwaitingNextTurn({ state, inbox: { waiting, held } }: Session): boolean {
  const hasPendingMessage = waiting > 0 && (!held || isRoutineHold(held) || held.reason === 'no-input-box');
  return hasPendingMessage && (state === 'idle' || state === 'completed' || state === 'failed');
}

/**
 * After a failed turn or a refused prompt, an agent does nothing more by itself, unless a message, a schedule or a process
 * is yet to wake it.
 */
function hasFailedForGood({ state, summary, inbox, schedule, processes }: Session): boolean {
  const hasFailed = state === 'failed' || (state === 'idle' && summary?.startsWith(REFUSED_PREFIX) === true);
  return hasFailed && inbox.waiting === 0 && !schedule?.nextRunAt && processes === 0;
}

/** A wait for one of these states is a wait for what someone else will do, so a failed turn does not end it. */
const STATES_CAUSED_BY_OTHERS: State[] = ['running', 'working', 'waiting', 'stopped'];

export const hasReached = (session: Session, states: State[]) =>
  states.includes(session.state) && !isAwaitingNextTurn(session);

/** For a session that has not reached one of the states: returns why it never will, if that is so. */
export function whyUnreachable(session: Session, states: State[]): RoamError | undefined {
  const wanted = states.join(' or ');
  if (session.process === 'exited' && !session.dormant) {
    const cause = `"${session.name}" ${describeEnd(session)}, so it will not be ${wanted}.`;
    return new RoamError('session-ended', cause, '`roam logs` shows its output, and `roam respawn` starts it again.');
  }
  if (!hasFailedForGood(session) || states.some((state) => STATES_CAUSED_BY_OTHERS.includes(state))) return undefined;
  const cause = `The turn of "${session.name}" failed, so it will not be ${wanted}: ${session.summary}`;
  return new RoamError('turn-failed', cause, '`roam send` starts another turn.');
}
