import type { Conversation, Entry } from '@roam/protocol/conversation';
import { expect, test } from 'vitest';
import { ConversationText } from './conversation-text.ts';

const time = '2026-01-01T00:00:00.000Z';
const prompt = (id: string): Entry => ({ type: 'prompt', id, time, text: 'Go', sender: null });
const reply = (id: string, text: string): Entry => ({ type: 'reply', id, time, text });
const tool = (output: string | null): Entry => ({
  type: 'tool',
  id: 'tool',
  time,
  name: 'Bash',
  target: 'ls',
  input: '',
  output,
  failed: false,
});
const from = (source: Conversation['source'], ...entries: Entry[]) => ({ source, entries, hasEarlier: false });

test('each line is returned once, even as entries grow and the source changes', () => {
  const text = new ConversationText();
  expect(text.newLines(from('hooks', prompt('1'), tool(null)))).toEqual(['> typed in the terminal: Go', '[Bash] ls']);
  expect(text.newLines(from('transcript', prompt('a'), tool('x'), reply('b', 'One')))).toEqual(['    x', 'One']);
  expect(text.newLines(from('transcript', reply('b', 'One\nTwo'), prompt('c')))).toEqual([
    'Two',
    '',
    '> typed in the terminal: Go',
  ]);
});

test('a part that begins with an unknown entry may have a gap before it', () => {
  const text = new ConversationText();
  text.newLines(from('hooks', prompt('1')));
  expect(text.hasGapBefore({ ...from('hooks', prompt('1')), hasEarlier: true })).toBe(false);
  expect(text.hasGapBefore({ ...from('hooks', prompt('9')), hasEarlier: true })).toBe(true);
});
