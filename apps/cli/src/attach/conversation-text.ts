import type { Conversation, Entry } from '@roam/protocol/conversation';
import { actorName } from '@roam/protocol/session-view';

const linesOf = (text: string) => text.replaceAll('\t', '    ').split(/\r?\n/);
const indented = (text: string) => linesOf(text).map((line) => `    ${line}`);

/** An entry's lines. A tool call gains lines when its output comes. */
function entryLines(entry: Entry): string[] {
  if (entry.type === 'reply') return linesOf(entry.text);
  if (entry.type === 'notice') return linesOf(`(${entry.text})`);
  if (entry.type === 'tool') {
    const output = entry.output?.trimEnd();
    return [...linesOf(`[${entry.name}] ${entry.target}`.trimEnd()), ...(output ? indented(output) : [])];
  }
  const sender = entry.sender ? actorName(entry.sender) : 'typed in the terminal';
  return ['', ...linesOf(`${sender}: ${entry.text}`).map((line) => `> ${line}`)];
}

/** What an entry is known by when it comes from another source, under another id. */
const contentOf = (entry: Entry) => `${entry.type} ${entry.type === 'tool' ? entry.target : entry.text.trim()}`;

/** Turns a conversation that is read again and again into lines, each given once. */
export class ConversationText {
  private source: Conversation['source'] | undefined;
  private given = new Map<string, { content: string; lines: string[] }>();
  private hasGiven = false;

  /** Whether this part of the conversation may have left out entries that were never given. */
  hasGapBefore({ entries: [first], hasEarlier, source }: Conversation): boolean {
    return hasEarlier && first !== undefined && (source !== this.source || !this.given.has(keyOf(first)));
  }

  newLines({ entries, source }: Conversation): string[] {
    // The server turns to a fuller source as soon as that has anything, such as a transcript after the first prompt.
    const fromOtherSource = source === this.source ? [] : [...this.given.values()];
    if (source !== this.source) this.given = new Map();
    this.source = source;

    const news = entries.flatMap((entry) => {
      const [content, lines] = [contentOf(entry), entryLines(entry)];
      const twin = fromOtherSource.findIndex((other) => other.content === content);
      const before = twin >= 0 ? fromOtherSource.splice(twin, 1)[0] : this.given.get(keyOf(entry));
      this.given.set(keyOf(entry), { content, lines });
      if (before && entry.type === 'prompt') return [];
      const firstNew = lines.findIndex((line, index) => line !== before?.lines[index]);
      return firstNew < 0 ? [] : lines.slice(firstNew);
    });
    if (!this.hasGiven && news[0] === '') news.shift();
    this.hasGiven ||= news.length > 0;
    return news;
  }
}

/** An id is a place in a transcript, and so comes again in the next one. */
const keyOf = ({ id, time }: Entry) => `${id} ${time}`;
