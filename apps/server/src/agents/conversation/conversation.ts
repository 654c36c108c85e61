import { EntryLog } from '@roam/agents/adapter-api/entry-log';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import { parseHook } from '@roam/agents/signals/hook-payload';
import type { Message } from '@roam/protocol/agents';
import type { Conversation, Entry } from '@roam/protocol/conversation';
import { MAX_ENTRIES } from '@roam/protocol/limits';
import type { SessionEvent } from '@roam/protocol/session-events';
import type { Journals } from '../../history/journals.ts';
import type { Inbox } from '../inbox/inbox.ts';
import type { SessionAgent } from '../session-agent.ts';
import { entriesSince } from './entries-since.ts';
import { withSenders } from './senders.ts';

export interface ConversationDeps {
  journals: Journals;
  inbox: Inbox;
}

/**
 * Returns the last entries of a conversation. It uses the most detailed source that has any: the agent's transcript,
 * then its hooks, then the inbox. With `since`, nothing from before that time is returned.
 */
export async function readConversation(
  { journals, inbox }: ConversationDeps,
  agent: SessionAgent,
  limit: number,
  since?: number,
): Promise<Conversation> {
  const { session, profile, record, tracker } = agent;
  const messages = inbox.list(agent).filter(({ status }) => status !== 'queued' && status !== 'cancelled');
  const result = (source: Conversation['source'], all: Entry[]) => {
    const entries = all.filter(({ time }) => since === undefined || Date.parse(time) >= since);
    return { entries: entries.slice(-limit), hasEarlier: entries.length > limit, source };
  };

  const path = tracker.signals.conversation.transcript ?? record?.transcript;
  // `entriesSince` decides about each entry by the prompt before it, so a small limit must not cut that prompt off.
  const readLimit = since === undefined ? limit : MAX_ENTRIES;
  const transcript = await readSavedEntries(journals, agent, path, readLimit);
  if (transcript.length > 0) {
    const { prompts } = tracker.reader.past;
    const reported = prompts.filter((prompt) => (prompt.transcript ?? path) === path);
    // A user's own hooks need not report prompts. The times in the transcript are then all there is to go by.
    const canCheckPrompts = profile?.hooks !== 'own' || prompts.length > 0;
    const visible = since !== undefined && canCheckPrompts ? entriesSince(transcript, since, reported) : transcript;
    return result('transcript', withSenders(visible, messages));
  }

  const fromHooks = await entriesFromHooks(journals.events(session.id));
  if (fromHooks.length > 0) return result('hooks', withSenders(fromHooks, messages));

  // A command may print no reply. Its receipt then holds an older reply from the screen, which may be from before `since`.
  const listed = since === undefined ? messages : messages.filter(({ text }) => !text.startsWith('/'));
  return result('inbox', listed.flatMap(entriesFromMessage));
}

/** Reads what the agent CLI itself has saved: in its database if it has one, or else in the file at `path`. */
async function readSavedEntries(
  journals: Journals,
  { session, profile, record, tracker }: SessionAgent,
  path: string | undefined,
  limit: number,
): Promise<Entry[]> {
  const format = profile?.hooks;
  if (!format) return [];
  if (findAdapter(profile)?.conversations.type !== 'database')
    return path ? journals.transcript({ path, format, limit }) : [];
  const id = tracker.signals.conversation.current?.id ?? record?.conversation.id;
  const { env, cwd } = session.record;
  // If a new version of the CLI has other tables, the hooks still tell most of the conversation.
  return id ? journals.transcript({ id, env, cwd, format, limit }).catch(() => []) : [];
}

async function entriesFromHooks(batches: AsyncIterable<SessionEvent[]>): Promise<Entry[]> {
  const log = new EntryLog();
  for await (const batch of batches) {
    for (const event of batch) {
      const { moment, text, tool } = (event.type === 'hook' && parseHook(event.payload)) || {};
      const stamp = { id: `${event.number}`, time: new Date(event.time).toISOString() };
      if (moment === 'prompt') log.say('prompt', stamp, text);
      if (moment === 'tool' && tool) log.call(stamp, tool.name, tool.input);
      if (moment === 'stop') log.say('reply', stamp, text);
      if (moment === 'failure') log.say('notice', stamp, text);
    }
  }
  return log.entries;
}

function entriesFromMessage({ id, createdAt: time, text, sender, outcome, reply }: Message): Entry[] {
  const prompt: Entry = { type: 'prompt', id, time, text, sender };
  const type = outcome === 'failed' ? 'notice' : 'reply';
  return reply ? [prompt, { type, id: `${id}.reply`, time, text: reply }] : [prompt];
}
