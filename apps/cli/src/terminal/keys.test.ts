import { expect, test } from 'vitest';
import { applyEditKey } from './edit-keys.ts';
import { KeyReader } from './keys.ts';

const shown = (keys) => keys.map(({ name, text }) => (text ? `${name}:${text}` : name));

test.each([
  ['\x1b[A\x1bOB\x1b[1;2A\x1b[5~', ['up', 'down', 'shift+up', 'pageup']],
  ['\r\x1b\r\x1b[13;2u\x1b[27;2;13~', ['enter', 'alt+enter', 'shift+enter', 'shift+enter']],
  ['\x18\x1b[120;5u\x1b[120;133u', ['ctrl+x', 'ctrl+x', 'ctrl+x']],
  ['\x1b1\x1b[49;3u\x1b[27u', ['alt+1', 'alt+1', 'escape']],
  ['\x1b[109u\x1b[97;2u\x1b[45:95;2u\x1b[27;2;95~', ['text:m', 'text:A', 'text:_', 'text:_']],
  ['\x1b[101;;233u\x1b[57400;129;49u\x1b[57414u\x1bOM', ['text:é', 'text:1', 'enter', 'enter']],
  [' yes\r', ['text: ', 'text:yes', 'enter']],
])('%j is %j', (input, keys) => {
  expect(shown(new KeyReader().push(input))).toEqual(keys);
});

test('a paste is one key, whatever it holds and wherever it is split', () => {
  const input = '\x1b[200~one\r\x18two\x1b[201~\x1b[A';
  for (let at = 0; at <= input.length; at++) {
    const reader = new KeyReader();
    expect(shown([input.slice(0, at), input.slice(at)].flatMap((part) => reader.push(part)))).toEqual([
      'paste:one\r\x18two',
      'up',
    ]);
  }
});

test('Esc alone is a key once nothing has followed it', () => {
  const reader = new KeyReader();
  expect(reader.push('\x1b')).toEqual([]);
  expect(shown(reader.flush())).toEqual(['escape']);
});

test.each([
  ['ab👩‍💻|c', '\x7f', 'ab|c'],
  ['one two |x', '\x17', 'one |x'],
  ['a\nb|c\nd', '\x01\x0b', 'a\n|\nd'],
  ['|one two', '\x1bf\n', 'one\n| two'],
  ['a|b', '\x1b[200~1\r\n2\x1b[201~', 'a1\n2|b'],
  ['|a', '\x7f\x1b[D', '|a'],
])('%j with %j becomes %j', (before, input, after) => {
  const start = { text: before.replace('|', ''), cursor: before.indexOf('|') };
  const { text, cursor } = new KeyReader().push(input).reduce((edit, key) => applyEditKey(edit, key), start);
  expect(`${text.slice(0, cursor)}|${text.slice(cursor)}`).toBe(after);
});
