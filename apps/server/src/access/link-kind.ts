// Decides when a link without history must not show the terminal. An agent prints its whole conversation again when it
// resumes or is resized. So the terminal is safe to show only if no agent in it has a conversation from before the
// link.

import type { Conversation } from '@roam/agents/command-line';
import type { AgentPast } from '@roam/agents/signals/agent-past';
import { nameFrom } from '@roam/agents/state/summary';
import type { Message } from '@roam/protocol/agents';

/**
 * Whether a dispatched agent had received any prompt by `time`, in this session or in an earlier conversation that it
 * resumed.
 */
export function hadEarlierTurns(
  time: number,
  past: AgentPast,
  conversation: Conversation,
  messages: Pick<Message, 'status' | 'createdAt'>[],
): boolean {
  return (
    (past.firstTurnAt !== undefined && past.firstTurnAt <= time) ||
    messages.some(({ status, createdAt }) => status !== 'cancelled' && Date.parse(createdAt) <= time) ||
    (conversation.isStarted && !past.beganConversation)
  );
}

/**
 * Whether the terminal may show a conversation from elsewhere. An agent that the user started by hand has no hooks, so
 * roam must assume that it resumed one. It must assume the same if events were lost.
 */
export const mayShowOtherConversation = (past: AgentPast) =>
  past.resumedOtherConversation || past.hadAgentByHand || past.hasGap;

/**
 * Whether a session's name comes from this prompt. roam uses the first words of the first prompt, plus a number if that
 * name is taken.
 */
export function isNamedAfter(name: string, prompt: string): boolean {
  const stem = name.replace(/-\d+$/, '');
  // The message that is sent may have a subagent's name before the prompt, and the paths of files after it.
  return [prompt, prompt.replace(/^\S+\s/, '')].some((text) => `${nameFrom(text)}-`.startsWith(`${stem}-`));
}
