import { asWritten } from '@roam/agents/message-text';
import type { Message } from '@roam/protocol/agents';
import type { Entry } from '@roam/protocol/conversation';

/** Hooks cut a long prompt short, and agents change white space. */
const gist = (text: string) =>
  text
    .slice(0, 1500)
    .replace(/^\\|\s+/g, '')
    .slice(0, 200);

/** Gives each prompt that came through the inbox its sender. The same words may have been sent, or typed, many times. */
export function withSenders(entries: Entry[], messages: Message[]): Entry[] {
  const unclaimed = messages.map((message) => ({ message, gist: gist(asWritten(message)) }));
  const attribute = (entry: Entry): Entry => {
    if (entry.type !== 'prompt') return entry;
    const words = gist(entry.text);
    const index = unclaimed.findLastIndex((sent) => sent.gist === words && sent.message.createdAt <= entry.time);
    const { message } = (index >= 0 && unclaimed.splice(index, 1)[0]) || {};
    return message ? { ...entry, text: message.text, sender: message.sender } : entry;
  };
  return entries.toReversed().map(attribute).reverse();
}
