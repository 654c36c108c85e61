// Works out what became of a message after roam typed it.

import type { AgentSignals } from '@roam/agents/signals/agent-signals';
import type { DetectedState } from '@roam/agents/state/detected-state';
import type { MessageRecord } from '../../platform/database/records/agent.ts';
import { withoutSpace } from '../input/without-space.ts';
import { ACCEPT_TIMEOUT_MS, holdsPrompt, type Observation } from '../state/tracker.ts';

/** This is shorter than for a prompt, since a command need not begin a turn at all. */
const COMMAND_ACCEPT_TIMEOUT_MS = 2000;
/** A box shows only the end of a long message. */
const COMPARED_LENGTH = 20;

function isInBox({ text }: MessageRecord, observation: Observation | undefined): boolean {
  const box = observation?.detected.box;
  return box ? withoutSpace(box.draft).endsWith(withoutSpace(text).slice(-COMPARED_LENGTH)) : false;
}

/** Whether the message is a command that has left the input box, which is all that can be known of a command. */
const isSentCommand = (message: MessageRecord, observation: Observation | undefined) =>
  Boolean(message.isCommand) && !isInBox(message, observation);

/** When the agent must have begun a message's turn. The time that the agent holds the message back does not count. */
export function acceptDeadline(
  message: MessageRecord,
  enteredAt: number,
  observation: Observation | undefined,
): number | undefined {
  // A dialog may be all that a command does.
  if (isSentCommand(message, observation))
    return observation?.detected.hasQueuedPrompt ? undefined : enteredAt + COMMAND_ACCEPT_TIMEOUT_MS;
  if (observation && holdsPrompt(observation.detected)) return undefined;
  return Math.max(enteredAt, observation?.promptHeldUntil ?? 0) + ACCEPT_TIMEOUT_MS;
}

type Receipt = Partial<Pick<MessageRecord, 'status' | 'outcome' | 'reply' | 'done'>>;

/**
 * Returns the next change to a typed or accepted message, or undefined if nothing has changed yet.
 * Pass no observation if the run that the message was typed into has ended.
 */
export function nextReceipt(
  message: MessageRecord,
  signals: AgentSignals,
  observation: Observation | undefined,
  now: number,
): Receipt | undefined {
  const delivery = signals.delivery?.id === message.id ? signals.delivery : undefined;
  const { entered, turn } = delivery ?? {};
  const state = observation?.agent && observation.detected.state;

  const refusal = turn && turn === signals.turn ? observation?.detected.refusal : undefined;
  if (refusal !== undefined) return { status: 'refused', outcome: 'failed', reply: refusal, done: true };

  if (message.status === 'typed') {
    if (entered && !message.isForAgent) return { done: true };
    if (turn || (entered && state === 'working')) return { status: 'accepted' };
    const deadline = entered && acceptDeadline(message, entered.time, observation);
    const hasTimedOut = deadline !== undefined && now >= deadline;
    if (observation && !hasTimedOut) return undefined;
    return { status: entered && isSentCommand(message, observation) ? 'typed' : 'unconfirmed', done: true };
  }

  const isBusy = state === 'working' || (state === 'needs-input' && !turn?.outcome);
  const isBusyWithThisMessage = isBusy && (!turn || turn === signals.turn);
  if (isBusyWithThisMessage) return undefined;
  // Only the screen had shown work, and that can have been the last of the turn before.
  if (!turn && isInBox(message, observation)) return { status: 'unconfirmed', done: true };
  const outcome =
    turn?.outcome && turn.outcome !== 'unknown' ? turn.outcome : outcomeOnScreen(state, turn !== undefined);
  const wordsOnScreen = state === outcome ? observation?.detected.words : undefined;
  return { outcome, reply: turn?.reply ?? wordsOnScreen ?? null, done: true };
}

/** An agent that reports no turns cannot tell roam of an interruption, so its return to rest counts as completion. */
function outcomeOnScreen(state: DetectedState['state'] | undefined, reportsTurns: boolean) {
  if (state === 'failed') return 'failed';
  return state === 'completed' || (state && !reportsTurns) ? 'completed' : 'interrupted';
}
