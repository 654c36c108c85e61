import type { Message } from '@roam/protocol/agents';
import { actorOf, type Principal } from '../../access/principal.ts';
import type { Shares } from '../../access/shares.ts';
import type { Inbox } from '../../agents/inbox/inbox.ts';
import type { Walk } from '../../agents/inbox/message-table.ts';
import type { SessionAgent } from '../../agents/session-agent.ts';
import type { MessageRecord } from '../../platform/database/records/agent.ts';

export interface MessageSources {
  inbox: Inbox;
  shares: Shares;
}

export const isFrom = (principal: Principal, { sender }: Pick<Message, 'sender'>) =>
  sender.id === actorOf(principal).id;

/** A guest sees only their own messages. Other people's may be from before the link, or may never be sent. */
export const isVisible = (principal: Principal, message: Pick<Message, 'sender'>) =>
  principal.kind !== 'guest' || isFrom(principal, message);

/** Walks through the messages that a principal may see. */
export function* visibleMessages(
  { inbox, shares }: MessageSources,
  principal: Principal,
  agent: SessionAgent,
  walk: Walk,
): Generator<MessageRecord> {
  // A guest has sent nothing before their link was made, so a walk back can end there.
  const linkTime = principal.kind === 'guest' && walk.newestFirst ? shares.createdAt(principal.shareId) : '';
  for (const record of inbox.records(agent, walk)) {
    if (record.createdAt < linkTime) return;
    if (isVisible(principal, record)) yield record;
  }
}
