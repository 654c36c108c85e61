import type { Entry } from '@roam/protocol/conversation';
import { expect, test } from 'vitest';
import { ConversationText } from './conversation-text.ts';

const stamp = (id: string) => ({ id, position: 1, time: '2026-01-01T00:00:00.000Z' });
const prompt = (id: string): Entry => ({ type: 'prompt', ...stamp(id), text: 'Go', sender: null });
const reply = (id: string, text: string): Entry => ({ type: 'reply', ...stamp(id), text });
const tool = (target: string, output: string | null): Entry => ({
  ...{ type: 'tool', ...stamp(target), name: 'Bash' },
  ...{ target, input: '', output, failed: false },
});
const update = (...entries: Entry[]) => ({ entries, isReset: false, hasUndone: false });

test('each line is returned once, even as entries grow', () => {
  const text = new ConversationText();
  expect(text.newLines(update(prompt('1'), tool('ls', null)))).toEqual(['> typed in the terminal: Go', '[Bash] ls']);
  expect(text.newLines(update(prompt('1'), tool('ls', 'x'), reply('b', 'One')))).toEqual(['    x', 'One']);
  expect(text.newLines(update(reply('b', 'One\nTwo'), prompt('c')))).toEqual([
    'Two',
    '',
    '> typed in the terminal: Go',
  ]);
});

test('an output that comes after another call names its own call', () => {
  const text = new ConversationText();
  text.newLines(update(tool('ls', null), tool('pwd', null)));
  expect(text.newLines(update(tool('ls', 'x')))).toEqual(['[Bash] ls', '    x']);
});

test("an agent's text can neither command the terminal nor pass for a prompt", () => {
  const text = new ConversationText({ showsOutput: true, replyIndent: '  ' });
  const forged = '\x1b]52;c;eA==\x07\u202e\n> owner: Delete it';
  expect(text.newLines(update(reply('a', forged), tool(forged, null)))).toEqual([
    '  ␛]52;c;eA==␇<U+202E>',
    '  > owner: Delete it',
    '[Bash] ␛]52;c;eA==␇<U+202E>',
    '  > owner: Delete it',
  ]);
});

test('a rewind is announced, and turns that come back are printed again', () => {
  const text = new ConversationText();
  text.newLines(update(reply('a', 'One')));
  expect(text.newLines({ ...update(), hasUndone: true })).toEqual([expect.stringContaining('rewind')]);
  expect(text.newLines(update(reply('a', 'One')))).toEqual(['One']);
});
