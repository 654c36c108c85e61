import { EntryLog } from '@roam/agents/adapter-api/entry-log';
import { parseHook } from '@roam/agents/hook-payload';
import type { Message } from '@roam/protocol/agents';
import type { Conversation, Entry } from '@roam/protocol/conversation';
import { MAX_ENTRIES } from '@roam/protocol/limits';
import type { SessionEvent } from '@roam/protocol/session-events';
import type { SessionHost } from '../../host/holders/host.ts';
import type { Inbox } from '../inbox/inbox.ts';
import type { Occupant } from '../session-agent.ts';
import { entriesSince } from './entries-since.ts';
import { withSenders } from './senders.ts';

export interface ConversationParts {
  host: SessionHost;
  inbox: Inbox;
}

/** The end of a conversation, from the fullest source that has any of it. With `since`, nothing is from before it. */
export async function readConversation(
  { host, inbox }: ConversationParts,
  occupant: Occupant,
  limit: number,
  since?: number,
): Promise<Conversation> {
  const { session, agent, record, observer } = occupant;
  const messages = inbox.list(occupant).filter(({ status }) => status !== 'queued' && status !== 'cancelled');
  const last = (source: Conversation['source'], all: Entry[]) => {
    const entries = all.filter(({ time }) => since === undefined || Date.parse(time) >= since);
    return { entries: entries.slice(-limit), hasEarlier: entries.length > limit, source };
  };

  const path = observer.evidence.transcript ?? record?.transcript;
  // An entry is judged by the prompt before it, so a small limit must not cut that prompt off.
  const most = since === undefined ? limit : MAX_ENTRIES;
  const transcribed = path && agent?.hooks ? await host.transcript({ path, format: agent.hooks, limit: most }) : [];
  if (transcribed.length > 0) {
    const { prompts } = observer.reader.past;
    const reported = prompts.filter(({ transcript }) => (transcript ?? path) === path);
    // Hooks of one's own need not report prompts, and then the transcript's times are all that there is to go by.
    const isChecked = since !== undefined && (agent?.hooks !== 'own' || prompts.length > 0);
    return last(
      'transcript',
      withSenders(isChecked ? entriesSince(transcribed, since, reported) : transcribed, messages),
    );
  }
  const hooked = await fromHooks(host.events(session.id));
  if (hooked.length > 0) return last('hooks', withSenders(hooked, messages));
  // A command may print no reply of its own, and its receipt then has an earlier one, read from the screen.
  const listed = since === undefined ? messages : messages.filter(({ text }) => !text.startsWith('/'));
  return last('inbox', listed.flatMap(fromMessage));
}

async function fromHooks(batches: AsyncIterable<SessionEvent[]>): Promise<Entry[]> {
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

function fromMessage({ id, createdAt: time, text, sender, outcome, reply }: Message): Entry[] {
  const prompt: Entry = { type: 'prompt', id, time, text, sender };
  const type = outcome === 'failed' ? 'notice' : 'reply';
  return reply ? [prompt, { type, id: `${id}.reply`, time, text: reply }] : [prompt];
}
