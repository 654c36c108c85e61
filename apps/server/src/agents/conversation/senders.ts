import { asWritten } from '@roam/agents/message-text';
import type { Message } from '@roam/protocol/agents';
import type { Entry } from '@roam/protocol/conversation';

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

/**
 * Adds the sender to each prompt that came through the inbox. Each message matches one prompt at most, since the same
 * text may have been sent or typed many times.
 */
export function withSenders(entries: Entry[], messages: Message[]): Entry[] {
  const unmatched = messages.map((message) => ({ message, matchKey: matchKey(asWritten(message)) }));
  const addSender = (entry: Entry): Entry => {
    if (entry.type !== 'prompt') return entry;
    const key = matchKey(entry.text);
    const index = unmatched.findLastIndex((sent) => sent.matchKey === key && sent.message.createdAt <= entry.time);
    const { message } = (index >= 0 && unmatched.splice(index, 1)[0]) || {};
    return message ? { ...entry, text: message.text, sender: message.sender } : entry;
  };
  return entries.toReversed().map(addSender).reverse();
}
