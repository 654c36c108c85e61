import type { Message } from '@roam/protocol/agents';
import type { ClientFrame } from '@roam/protocol/client-frames';
import { type EventFrame, RECENT_MESSAGES } from '@roam/protocol/sockets';
import { map } from 'nanostores';

interface Follower {
  id: string;
  /** Set for a conversation. */
  onChange?(): void;
}

/** Follows the conversations and messages that are on screen, through the events socket. */
export class SessionFeeds {
  /** For each followed session, every message that is not done, and the last few that are. Long texts are cut short. */
  readonly messages = map<Record<string, Message[] | undefined>>({});

  private readonly followers = new Set<Follower>();
  private readonly send: (frame: ClientFrame) => void;

  constructor(send: (frame: ClientFrame) => void) {
    this.send = send;
  }

  /** `onChange` is also called after each reconnection. Returns the function that stops following. */
  followConversation(id: string, onChange: () => void): () => void {
    return this.add({ id, onChange });
  }

  /** Returns the function that stops following. */
  followMessages(id: string): () => void {
    return this.add({ id });
  }

  handle(frame: EventFrame): void {
    if (frame.type === 'sessions' && this.followers.size > 0) this.tellServer();
    if (frame.type === 'conversation-changed')
      for (const { id, onChange } of this.followers) if (id === frame.id) onChange?.();
    if (frame.type === 'messages') this.setMessages(frame.id, frame.messages);
    if (frame.type !== 'message') return;
    const { id, message } = frame;
    const known = this.messages.get()[id] ?? [];
    const isKnown = known.some((other) => other.id === message.id);
    this.setMessages(
      id,
      isKnown ? known.map((other) => (other.id === message.id ? message : other)) : [...known, message],
    );
  }

  private setMessages(id: string, all: Message[]): void {
    if (!this.idsOf('messages').includes(id)) return;
    const shown = all.filter(({ done }, index) => !done || index >= all.length - RECENT_MESSAGES);
    this.messages.setKey(id, shown);
  }

  private add(follower: Follower): () => void {
    this.followers.add(follower);
    this.tellServer();
    return () => {
      this.followers.delete(follower);
      if (!this.idsOf('messages').includes(follower.id)) this.messages.setKey(follower.id, undefined);
      this.tellServer();
    };
  }

  private idsOf(kind: 'conversations' | 'messages'): string[] {
    const ofKind = [...this.followers].filter(({ onChange }) => (onChange ? 'conversations' : 'messages') === kind);
    return [...new Set(ofKind.map(({ id }) => id))];
  }

  private tellServer(): void {
    this.send({ type: 'follow', conversations: this.idsOf('conversations'), messages: this.idsOf('messages') });
  }
}
