// Turns entries of a conversation into one text that can be searched.

import type { Match } from '@roam/protocol/history';
import type { StoredEntry } from '../conversation/read.ts';

/** One piece of an entry: its text, or a tool's input or output. */
export interface Field {
  entry: NonNullable<Match['entry']>;
  time: number;
  text: string;
}

export function fieldsOf({ entry, isUndone }: StoredEntry): Field[] {
  const { id, position = 0 } = entry;
  const field = (name: Field['entry']['field'], text: string, tool?: string): Field => ({
    entry: { id, position, field: name, tool, isUndone: isUndone || undefined },
    time: Date.parse(entry.time),
    // Any other line break would be taken for a hard wrap.
    text: text.replace(/\r\n?|\v/g, '\n'),
  });
  const fields =
    entry.type === 'tool'
      ? [field('input', entry.input, entry.name), field('output', entry.output ?? '', entry.name)]
      : [field(entry.type, entry.text)];
  return fields.filter(({ text }) => text !== '');
}

export const joinFields = (fields: Field[]) => fields.map(({ text }) => text).join('\n');
