// Tells the clients of the events socket about the conversations and messages that they follow, so that none has to poll.

import type { Message } from '@roam/protocol/agents';
import type { Following } from '@roam/protocol/client-frames';
import { MAX_PUSHED_TEXT, RECENT_MESSAGES } from '@roam/protocol/sockets';
import type { Authority } from '../../access/authority.ts';
import type { Principal } from '../../access/principal.ts';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import type { Conversations } from '../../agents/conversation/conversations.ts';
import type { SessionAgent } from '../../agents/session-agent.ts';
import type { FrameSocket } from '../../attach/frame-socket.ts';
import type { MessageRecord } from '../../platform/database/records/agent.ts';
import { isVisible, type MessageSources, visibleMessages } from './visible-messages.ts';

export interface FollowDeps extends MessageSources {
  agents: AgentRegistry;
  authority: Authority;
  conversations: Conversations;
}

/** Returns the function that takes a client's `follow` frames. */
export function followers(deps: FollowDeps) {
  const { agents, authority, conversations, inbox } = deps;
  const clients = new Map<FrameSocket, Following & { principal: Principal }>();

  function readable(principal: Principal, id: string): SessionAgent | undefined {
    const agent = agents.get(id);
    return agent && authority.may(principal, 'read', agent.session) ? agent : undefined;
  }

  /** Agents may read each other's messages, but not each other's conversations. */
  const mayReadConversation = (principal: Principal, id: string) =>
    principal.kind !== 'agent' && readable(principal, id);

  function toPushed(record: MessageRecord): Message {
    const message = inbox.toMessage(record);
    const { text, reply } = message;
    return { ...message, text: text.slice(0, MAX_PUSHED_TEXT), reply: reply?.slice(0, MAX_PUSHED_TEXT) ?? null };
  }

  function currentMessages(principal: Principal, agent: SessionAgent): Message[] {
    const recent: MessageRecord[] = [];
    for (const record of visibleMessages(deps, principal, agent, { newestFirst: true }))
      if (recent.unshift(record) === RECENT_MESSAGES) break;
    const isOlder = ({ id }: MessageRecord) => !recent.some((other) => other.id === id);
    const open = inbox.open(agent).filter((record) => isVisible(principal, record) && isOlder(record));
    return [...open, ...recent].map(toPushed);
  }

  conversations.on('changed', (id) => {
    for (const [socket, { principal, conversations }] of clients)
      if (conversations.includes(id) && mayReadConversation(principal, id))
        socket.send({ type: 'conversation-changed', id });
  });
  inbox.on('saved', ({ session: { id } }, record) => {
    for (const [socket, { principal, messages }] of clients)
      if (messages.includes(id) && isVisible(principal, record) && readable(principal, id))
        socket.send({ type: 'message', id, message: toPushed(record) });
  });

  return (socket: FrameSocket, principal: Principal, following: Following): void => {
    const before = clients.get(socket);
    if (!before) socket.onClose(() => clients.delete(socket));
    clients.set(socket, { ...following, principal });
    for (const id of new Set(following.conversations))
      if (!before?.conversations.includes(id) && mayReadConversation(principal, id))
        socket.send({ type: 'conversation-changed', id });
    for (const id of new Set(following.messages)) {
      const agent = !before?.messages.includes(id) && readable(principal, id);
      if (agent) socket.send({ type: 'messages', id, messages: currentMessages(principal, agent) });
    }
  };
}
