import { expect, test } from 'vitest';
import { withCursorAt, wrappedLines } from './wrapped-lines.ts';

const row = (text, wrapped = false) => ({ spans: text ? [{ text }] : [], wrapped });
const texts = (lines) => lines.map(({ spans }) => spans.map(({ text }) => text));

test('wrapped rows are joined, and padding and trailing blank lines are dropped', () => {
  const boxed = { spans: [{ text: '│ boxed  ' }, { text: '    │', foreground: 1 }], wrapped: false };
  const lines = wrappedLines([row('https://exam'), row('ple.com', true), boxed, row(''), row('$ '), row('')], 4);
  expect(texts(lines)).toEqual([['https://example.com'], ['│ boxed'], [], ['$ ']]);
  expect(lines.map(({ hasCursor }) => hasCursor)).toEqual([false, false, false, true]);
});

test('a horizontal rule is marked, and a row of a table is not', () => {
  const lines = wrappedLines([row(`╭─ Title ${'─'.repeat(90)}╮`), row('│ a │ b │')], -1);
  expect(lines.map(({ isRule }) => isRule)).toEqual([true, false]);
});

test('a rule with words after it is shortened, so that they wrap', () => {
  const lines = wrappedLines([row(`${'─'.repeat(40)} 3 tests failed`)], -1);
  expect(lines).toMatchObject([{ isRule: false, spans: [{ text: '─── 3 tests failed' }] }]);
});

test('a cursor within a line marks one whole character', () => {
  expect(withCursorAt([{ text: 'ab' }, { text: 'c😀d' }], 3)).toEqual([
    { text: 'ab' },
    { text: 'c' },
    { text: '😀', styles: ['inverse'] },
    { text: 'd' },
  ]);
});
