import type { Conversation, Entry } from '@roam/protocol/conversation';
import { actorName } from '@roam/protocol/session-text';

const splitLines = (text: string) => text.replaceAll('\t', '    ').split(/\r?\n/);
const indented = (text: string) => splitLines(text).map((line) => `    ${line}`);

/** Formats an entry as lines. A tool call gets more lines once its output arrives. */
function entryLines(entry: Entry): string[] {
  if (entry.type === 'reply') return splitLines(entry.text);
  if (entry.type === 'notice') return splitLines(`(${entry.text})`);
  if (entry.type === 'tool') {
    const output = entry.output?.trimEnd();
    return [...splitLines(`[${entry.name}] ${entry.target}`.trimEnd()), ...(output ? indented(output) : [])];
  }
  const sender = entry.sender ? actorName(entry.sender) : 'typed in the terminal';
  return ['', ...splitLines(`${sender}: ${entry.text}`).map((line) => `> ${line}`)];
}

/** Identifies an entry by its content, because the same entry has a different id in each source. */
const contentKey = (entry: Entry) => `${entry.type} ${entry.type === 'tool' ? entry.target : entry.text.trim()}`;

/** Turns repeated reads of a conversation into lines, and returns each line only once. */
export class ConversationText {
  private source: Conversation['source'] | undefined;
  private returned = new Map<string, { content: string; lines: string[] }>();
  private hasReturnedLines = false;

  /** Whether entries that were never returned may be missing before this part of the conversation. */
  hasGapBefore({ entries: [first], hasEarlier, source }: Conversation): boolean {
    return hasEarlier && first !== undefined && (source !== this.source || !this.returned.has(entryKey(first)));
  }

  newLines({ entries, source }: Conversation): string[] {
    // The server switches to a more complete source as soon as it has entries, such as the transcript after the first
    // prompt.
    const fromOtherSource = source === this.source ? [] : [...this.returned.values()];
    if (source !== this.source) this.returned = new Map();
    this.source = source;

    const added = entries.flatMap((entry) => {
      const [content, lines] = [contentKey(entry), entryLines(entry)];
      const matchIndex = fromOtherSource.findIndex((other) => other.content === content);
      const before = matchIndex >= 0 ? fromOtherSource.splice(matchIndex, 1)[0] : this.returned.get(entryKey(entry));
      this.returned.set(entryKey(entry), { content, lines });
      if (before && entry.type === 'prompt') return [];
      const firstNew = lines.findIndex((line, index) => line !== before?.lines[index]);
      return firstNew < 0 ? [] : lines.slice(firstNew);
    });
    if (!this.hasReturnedLines && added[0] === '') added.shift();
    this.hasReturnedLines ||= added.length > 0;
    return added;
  }
}

/** An id is a position in a transcript, so ids repeat in the next transcript. Adding the time makes the key unique. */
const entryKey = ({ id, time }: Entry) => `${id} ${time}`;
