import type { ConversationUpdate } from '@roam/protocol/conversation';
import { START_CURSOR, type View } from '../../history/conversation/read.ts';
import type { SessionAgent } from '../session-agent.ts';
import type { Conversations } from './conversations.ts';

/**
 * Yields a conversation from a cursor on, as fast as the caller takes it. The first update comes even if it is empty.
 * With `follow` it goes on until the session has ended. A dormant agent has not ended, and nor has one that restarts.
 */
export async function* streamConversation(
  conversations: Conversations,
  agent: SessionAgent,
  { cursor = START_CURSOR, follow, ...view }: View & { cursor?: string; last?: number; follow?: boolean },
  signal: AbortSignal,
): AsyncGenerator<ConversationUpdate> {
  const { session } = agent;
  const isOver = () => !follow || !(session.isAliveOrDormant || agent.isRestarting);
  // A change that comes while an update is being read is remembered, so that the wait after that update is skipped.
  let hasChanged = false;
  let endWait = () => {};
  const wake = () => {
    hasChanged = true;
    endWait();
  };
  const onConversationChange = (id: string) => id === session.id && wake();
  const onSessionChange = () => isOver() && wake();
  const stops = [signal, session.removed];
  conversations.on('changed', onConversationChange);
  session.on('changed', onSessionChange);
  for (const stop of stops) stop.addEventListener('abort', wake);

  try {
    let position = cursor;
    for (let isFirst = true; !stops.some(({ aborted }) => aborted); isFirst = false) {
      const isLast = isOver();
      if (isFirst || isLast) await conversations.catchUpIfPossible(agent);
      hasChanged = false;
      for (let hasMore = true, mustSend = isFirst; hasMore && !signal.aborted; mustSend = false) {
        const update = await conversations.update(agent, { ...view, cursor: position });
        if (session.isBeingRemoved) return;
        position = update.cursor;
        hasMore = update.hasMoreChanges || update.hasLater;
        if (mustSend || update.isReset || update.entries.length + update.removed.length > 0) yield update;
      }
      if (isLast) return;
      if (hasChanged || isOver()) continue;
      await new Promise<void>((resolve) => {
        endWait = resolve;
      });
    }
  } finally {
    conversations.off('changed', onConversationChange);
    session.off('changed', onSessionChange);
    for (const stop of stops) stop.removeEventListener('abort', wake);
  }
}
