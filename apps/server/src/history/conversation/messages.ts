// The inbox's messages say who sent a prompt. For an agent with no hooks, they are the conversation itself.

import { asWritten } from '@roam/agents/message-text';
import type { Message } from '@roam/protocol/agents';
import type { EntryContent } from '@roam/protocol/conversation';
import type { ConversationStore, NewRow } from './store.ts';
import { digestOf } from './text.ts';

/** `typedAt` is known if this server typed the message. */
export type SentMessage = Omit<Message, 'sessionId' | 'held'> & { typedAt?: number };

/** A message can become known only after its prompt. It is then compared with this many of the latest entries. */
const LATE_MESSAGE_ENTRIES = 200;
/** Among messages with the same text, a prompt is compared with this many of the oldest. */
const CANDIDATES = 50;
const LISTED_AT_ONCE = 200;

interface MessageRow {
  number: number;
  /** Null once a prompt has been matched with the message. */
  matchKey: string | null;
  /** The position of the prompt that was stored from the message itself. */
  position: number | null;
  value: string;
}

/**
 * Prompts are matched by their start, without white space, because hooks truncate long prompts and agents change white
 * space. A mentioned file counts by its name alone, because the agent may have been given a copy of it.
 */
const matchKey = (text: string) =>
  text
    .slice(0, 1500)
    .replace(/@\/\S*\//g, '@')
    .replace(/^\\|\s+/g, '')
    .slice(0, 200);

/** roam's own notices quote earlier prompts, as after a rewind, and old output. No guest with a cutoff sees such a notice. */
export const isQuotingNotice = ({ text }: { text: string }) => /^\s*\[Message from roam\].*\n\s*\| /s.test(text);

const wasTyped = ({ status }: SentMessage) => status !== 'queued' && status !== 'cancelled';

/** Keeps a message until its prompt is read. A message that has gone back to the queue is forgotten. */
export function noteMessage(store: ConversationStore, message: SentMessage): void {
  const row = store.get<MessageRow>('SELECT * FROM messages WHERE id = ?', message.id);
  if (row?.matchKey === null) return;
  if (!wasTyped(message)) {
    if (row?.position) store.change(row.position, { status: 'replaced' });
    if (row) store.run('DELETE FROM messages WHERE number = ?', row.number);
    return;
  }
  const typedAt = (row && JSON.parse(row.value).typedAt) ?? message.typedAt;
  const value = JSON.stringify({ ...message, typedAt });
  if (value === row?.value) return;
  store.run(
    `INSERT INTO messages (id, matchKey, isListed, value) VALUES (:id, :key, :isListed, :value)
      ON CONFLICT (id) DO UPDATE SET matchKey = :key, isListed = :isListed, value = :value`,
    { id: message.id, key: matchKey(asWritten(message)), isListed: Number(store.state.hasOwnEntries), value },
  );
  if (!row && typedAt !== undefined) addLateSender(store, typedAt);
}

function addLateSender(store: ConversationStore, typedAt: number): void {
  const sql = `SELECT position FROM entries WHERE position > ? AND type = 'prompt' AND +status = 'shown'
    AND source != 'inbox' AND time >= ? AND short ->> 'sender' IS NULL`;
  const prompts = store.all<{ position: number }>(sql, store.state.lastPosition - LATE_MESSAGE_ENTRIES, typedAt);
  for (const { position } of prompts) {
    const prompt = store.entryAt(position);
    const sent = prompt.type === 'prompt' && takeMessage(store, prompt);
    if (sent) store.change(position, {}, { ...prompt, text: sent.message.text, sender: sent.message.sender });
  }
}

/** Returns the message that a prompt came from. Each message matches one prompt at most, since the same text may be sent often. */
export function takeMessage(store: ConversationStore, { text, time }: { text: string; time: string }) {
  const row = store.get<MessageRow>(
    `SELECT * FROM (SELECT * FROM messages WHERE matchKey = ? ORDER BY number LIMIT ${CANDIDATES})
      WHERE value ->> 'createdAt' <= ? ORDER BY value ->> 'status' IN ('unconfirmed', 'refused'), number LIMIT 1`,
    matchKey(text),
    time,
  );
  if (!row) return undefined;
  store.run(`UPDATE messages SET matchKey = NULL, isListed = 1, value = '{}' WHERE number = ?`, row.number);
  return { message: JSON.parse(row.value) as SentMessage, position: row.position };
}

/** Stores new and changed messages as entries. Returns false if more are left. */
export function listMessages(store: ConversationStore): boolean {
  const rows = store.all<MessageRow>(`SELECT * FROM messages WHERE isListed = 0 LIMIT ${LISTED_AT_ONCE}`);
  for (const { number, position, value } of rows) {
    const listed = store.state.hasOwnEntries ? position : listMessage(store, JSON.parse(value), position);
    store.run('UPDATE messages SET isListed = 1, position = ? WHERE number = ?', listed, number);
  }
  return rows.length < LISTED_AT_ONCE;
}

function listMessage(store: ConversationStore, message: SentMessage, position: number | null): number {
  const { id, createdAt, text, sender, outcome, reply, typedAt } = message;
  const time = Date.parse(createdAt);
  const isHidden = ({ type }: EntryContent) =>
    // A command may print no reply. Its receipt then holds an older reply from the screen, which no guest may see.
    text.startsWith('/') || (type === 'prompt' && isQuotingNotice({ text: asWritten(message) }));
  const add = (entry: EntryContent) => {
    const row: NewRow = {
      ...{ source: 'inbox', type: entry.type, key: entry.id, digest: digestOf(entry) },
      ...{ time, turnStart: typedAt ?? time, promptTime: time, reportTime: time },
      knownSince: isHidden(entry) ? 0 : time,
    };
    store.state.source = 'inbox';
    return store.append(row, entry, entry.id);
  };
  const promptPosition = position ?? add({ type: 'prompt', id, time: createdAt, text, sender });
  if (reply && !store.findRow('key = ?', `${id}.reply`))
    add({ type: outcome === 'failed' ? 'notice' : 'reply', id: `${id}.reply`, time: createdAt, text: reply });
  return promptPosition;
}
