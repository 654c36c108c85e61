// Finds the messages that a conversation's store has not seen in their present state.

import type { CatchUpQuery, MessageCursor } from '../../history/conversation/catch-up.ts';
import type { SentMessage } from '../../history/conversation/messages.ts';
import type { MessageRecord } from '../../platform/database/records/agent.ts';
import type { Inbox } from '../inbox/inbox.ts';
import type { SessionAgent } from '../session-agent.ts';

const NEW_MESSAGES_AT_ONCE = 50;

function toSent(record: MessageRecord, typedAt: number | undefined): SentMessage {
  const { id, sender, status, outcome, reply, done, createdAt } = record;
  const hasText = status !== 'queued' && status !== 'cancelled';
  // The inbox erases a password once it is typed, so the store must never get it.
  const text = record.isSecret ? '(a password)' : record.text;
  return { id, sender, text: hasText ? text : '', status, outcome, reply, done, createdAt, typedAt };
}

/** `typedAt` has the times at which this server typed messages, by their ids. */
export function changedMessages(
  inbox: Inbox,
  agent: SessionAgent,
  from: MessageCursor,
  typedAt: Map<string, number>,
): CatchUpQuery['messages'] {
  const open = new Map(inbox.open(agent).map((record) => [record.id, record]));
  const records = new Map<string, MessageRecord>();
  for (const id of from.open) {
    const record = open.get(id) ?? inbox.record(id);
    if (record) records.set(id, record);
  }
  let { last } = from;
  let count = 0;
  for (const record of inbox.records(agent, { beyond: last })) {
    records.set(record.id, record);
    last = record.id;
    if (++count === NEW_MESSAGES_AT_ONCE) break;
  }
  const changed = [...records.values()].map((record) => toSent(record, typedAt.get(record.id)));
  const to = { last, open: changed.flatMap(({ id, done }) => (done ? [] : id)) };
  return { from, changed, to, hasMore: count === NEW_MESSAGES_AT_ONCE };
}
