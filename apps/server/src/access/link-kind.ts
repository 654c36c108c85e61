// Decides when a link without history must not show the terminal. An agent prints its conversation again when it
// resumes or is resized, so a terminal is safe only while no agent in it has anything from before the link to print.

import type { AgentPast } from '@roam/agents/agent-past';
import type { Conversation } from '@roam/agents/command-line';
import { nameFrom } from '@roam/agents/summary';
import type { Message } from '@roam/protocol/agents';

/** Whether a dispatched agent had been told anything by `time`, in this session or in a conversation that it adopted. */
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

/** An agent that was started by hand has no hooks, so nothing tells whether it has resumed a conversation. */
export const mayShowOtherConversation = (past: AgentPast) => past.resumedOtherConversation || past.hadAgentByHand;

/** roam names a session after the first words of its first prompt, and adds a number if that name is taken. */
export function isNamedAfter(name: string, prompt: string): boolean {
  const stem = name.replace(/-\d+$/, '');
  // The message that is sent may have a subagent's name before the prompt, and the paths of files after it.
  return [prompt, prompt.replace(/^\S+\s/, '')].some((text) => `${nameFrom(text)}-`.startsWith(`${stem}-`));
}
