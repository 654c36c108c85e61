// Formats an agent's prompts, replies and tool calls for the conversation view.

import type { Entry } from '@roam/protocol/conversation';
import { searchPattern } from '@roam/protocol/search-pattern';
import { actorName } from '@roam/protocol/session-text';
import { localTime, shorten } from '../../output/agent-text.ts';
import { type Paragraph, toParagraphs } from '../ui/paragraphs.ts';

type EntryOfType<Type> = Extract<Entry, { type: Type }>;

const MAX_TARGET_LENGTH = 150;

function senderText({ sender }: EntryOfType<'prompt'>): string {
  if (!sender) return 'Typed in the terminal';
  if (sender.kind !== 'owner') return actorName(sender);
  return sender.name === 'owner' ? 'You' : `You, from ${sender.name}`;
}

function toolParagraphs(call: EntryOfType<'tool'>, key: string, isOpen: boolean): Paragraph[] {
  const { name, target, input, output, failed } = call;
  const text = [name, shorten(target, MAX_TARGET_LENGTH), failed && '(failed)'].filter(Boolean).join('  ');
  const summary = { key, text, gutter: isOpen ? '▾ ' : '▸ ', style: { color: failed ? 'red' : 'yellow' } };
  if (!isOpen) return [summary];
  const part = (label: string, body: string) => [
    { key: `${key} ${label}`, parent: key, text: label, gutter: '  ', style: { dimColor: true } },
    ...toParagraphs(`${key} ${label}`, body.trimEnd(), { parent: key, gutter: '    ' }),
  ];
  return [
    summary,
    ...part('Input', input),
    ...part('Output', output === null ? '(not known yet)' : output || '(none)'),
  ];
}

/** A tool call shows its input and output if `showsDetails` is set, or if they have the text that the user is looking for. */
export function entryParagraphs(entries: Entry[], showsDetails: boolean, search: string): Paragraph[] {
  const pattern = searchPattern(search);
  const hasMatch = (text: string | null) => search !== '' && text !== null && text.search(pattern) >= 0;

  function body(entry: Entry, key: string): Paragraph[] {
    if (entry.type === 'tool')
      return toolParagraphs(entry, key, showsDetails || hasMatch(entry.input) || hasMatch(entry.output));
    const text = entry.text.trimEnd();
    if (entry.type === 'notice') return toParagraphs(key, text, { gutter: '! ', style: { dimColor: true } });
    // A reply is indented, so that none of its lines can pass for a prompt or a tool call.
    if (entry.type === 'reply')
      return toParagraphs(key, text, { gutter: '  ' }).map((line) => ({
        ...line,
        style: { bold: /^#+ /.test(line.text) },
      }));
    return [
      { key, text: `${senderText(entry)} · ${localTime(entry.time)}`, style: { color: 'cyan', bold: true } },
      ...toParagraphs(key, text, { gutter: '> ', style: { color: 'cyan' } }),
    ];
  }

  return entries.flatMap((entry, index) => {
    const key = entry.id;
    const hasGap = index > 0 && !(entry.type === 'tool' && entries[index - 1]?.type === 'tool');
    return hasGap ? [{ key: `${key} gap`, text: '' }, ...body(entry, key)] : body(entry, key);
  });
}
