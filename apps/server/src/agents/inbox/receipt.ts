import type { AgentSignals } from '@roam/agents/agent-signals';
import type { MessageRecord } from '../../platform/database/records/agent.ts';
import type { View } from '../state/tracker.ts';

/** How long after the Enter a turn may begin. A command need not begin one at all. */
const ACCEPT_MS = 10_000;
const COMMAND_ACCEPT_MS = 2000;

export const acceptanceMs = ({ isCommand }: MessageRecord) => (isCommand ? COMMAND_ACCEPT_MS : ACCEPT_MS);

type Change = Partial<Pick<MessageRecord, 'status' | 'outcome' | 'reply' | 'done'>>;

/** What the evidence says of a message that was typed. With no view, the run that it was typed into is over. */
export function receiptFor(
  message: MessageRecord,
  evidence: AgentSignals,
  view: View | undefined,
  now: number,
): Change | undefined {
  const delivery = evidence.delivery?.id === message.id ? evidence.delivery : undefined;
  const { entered, turn } = delivery ?? {};
  const state = view?.agent && view.verdict.state;

  if (message.status === 'typed') {
    if (entered && !message.isForAgent) return { done: true };
    if (turn || (entered && state === 'working')) return { status: 'accepted' };
    const isOver = !view || (entered && now >= entered.time + acceptanceMs(message));
    return isOver ? { status: entered && message.isCommand ? 'typed' : 'unconfirmed', done: true } : undefined;
  }

  const isBusy = state === 'working' || (state === 'needs-input' && !turn?.outcome);
  if (isBusy && (!turn || turn === evidence.turn)) return undefined;
  const shown = state === 'failed' ? 'failed' : state === 'completed' || (state && !turn) ? 'completed' : 'interrupted';
  const outcome = turn?.outcome && turn.outcome !== 'unknown' ? turn.outcome : shown;
  const words = state === outcome ? view?.verdict.words : undefined;
  return { outcome, reply: turn?.reply ?? words ?? null, done: true };
}
