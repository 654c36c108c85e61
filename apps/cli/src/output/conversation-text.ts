import type { ConversationUpdate, Entry } from '@roam/protocol/conversation';
import { actorName, escapeHiddenCharacters } from '@roam/protocol/session-text';
import { escapeControls } from './print.ts';

/** Only the entries of the current turn still change, so only this many are remembered. */
const REMEMBERED_ENTRIES = 500;

interface Style {
  showsOutput: boolean;
  /** An indented reply cannot pass for a prompt or a tool call. */
  replyIndent: string;
}

const splitLines = (text: string) => text.replaceAll('\t', '    ').split(/\r?\n/);
const indented = (text: string, indent: string) => splitLines(text).map((line) => line && indent + line);
/** Only the first line begins at the margin. */
const hanging = (text: string) => splitLines(text).map((line, index) => (index === 0 ? line : `  ${line}`));

/** Formats an entry as a head and the lines under it. A tool call gets those once its output arrives. */
function entryLines(entry: Entry, { showsOutput, replyIndent }: Style): { head: string[]; body: string[] } {
  if (entry.type === 'reply') return { head: [], body: indented(entry.text, replyIndent) };
  if (entry.type === 'notice') return { head: [], body: hanging(`(${entry.text})`) };
  if (entry.type === 'tool') {
    const output = showsOutput && entry.output?.trimEnd();
    const body = [...(output ? indented(output, '    ') : []), ...(entry.failed ? ['    (failed)'] : [])];
    return { head: hanging(`[${entry.name}] ${entry.target}`.trimEnd()), body };
  }
  const sender = entry.sender ? actorName(entry.sender) : 'typed in the terminal';
  return { head: ['', ...splitLines(`${sender}: ${entry.text}`).map((line) => `> ${line}`)], body: [] };
}

/** Turns the updates of a conversation into lines that are safe for a terminal, and returns each line only once. */
export class ConversationText {
  /** The body of each recent entry as it was returned, by the entry's id. */
  private readonly returned = new Map<string, string[]>();
  private lastId: string | undefined;
  private readonly style: Style;

  constructor(style: Style = { showsOutput: true, replyIndent: '' }) {
    this.style = style;
  }

  newLines({ entries, isReset, hasUndone }: Pick<ConversationUpdate, 'entries' | 'isReset' | 'hasUndone'>): string[] {
    const isFirst = this.lastId === undefined;
    const notices = [
      ...(isReset ? ['[roam: the stored conversation was replaced, and begins again]'] : []),
      ...(hasUndone ? ['[roam: a rewind has undone some of the turns above]'] : []),
    ];
    if (notices.length > 0) this.returned.clear();
    const lines = [...(isFirst ? [] : notices), ...entries.flatMap((entry) => this.linesToAdd(entry))];
    if (isFirst && lines[0] === '') lines.shift();
    return lines.map((line) => escapeHiddenCharacters(escapeControls(line)));
  }

  private linesToAdd(entry: Entry): string[] {
    const { head, body } = entryLines(entry, this.style);
    const before = this.returned.get(entry.id);
    this.returned.set(entry.id, body);
    const [oldest = ''] = this.returned.keys();
    if (this.returned.size > REMEMBERED_ENTRIES) this.returned.delete(oldest);

    const firstNew = before ? body.findIndex((line, index) => line !== before[index]) : 0;
    if (firstNew < 0) return [];
    // Calls can run side by side, so an output names its call again unless it comes right under it.
    const isUnderHead = before !== undefined && this.lastId === entry.id;
    this.lastId = entry.id;
    return [...(isUnderHead ? [] : head), ...body.slice(firstNew)];
  }
}
