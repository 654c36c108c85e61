import { expect, test } from 'vitest';
import { findMatches, highlight, ParagraphLayout, toParagraphs } from './paragraphs.ts';

const paragraphs = toParagraphs('text', 'one two three four\n\n日本語の 長い 行です\nTwo\ttwo', { gutter: '> ' });
const layout = new ParagraphLayout(paragraphs, 12);
const texts = (top, height = 99) => layout.lines(top, height, '').map(({ text }) => text.trimEnd());

test('scrolling by any number of rows shows the same rows as the whole text does', () => {
  const start = { index: 0, row: 0 };
  const all = texts(start);
  expect(all.slice(0, 3)).toEqual(['> one two', '  three four', '>']);
  for (let rows = 0; rows < all.length; rows++) {
    expect(texts(layout.step(start, rows), 2)).toEqual(all.slice(rows, rows + 2));
    expect(layout.step(layout.end, rows + 1 - all.length)).toEqual(layout.step(start, rows));
  }
  expect([layout.step(start, 99), layout.step(layout.end, -99)]).toEqual([layout.end, start]);
});

test('a match is found in either case, and is located in its row', () => {
  expect(findMatches(paragraphs, 'TWO').map(({ index, nth }) => [index, nth])).toEqual([
    [0, 0],
    [3, 0],
    [3, 1],
  ]);
  expect(layout.locate({ index: 0, nth: 0 }, 'four')).toEqual({ index: 0, row: 1 });
  expect(findMatches(paragraphs, '.*')).toEqual([]);
});

test('a match that wraps is highlighted in both rows', () => {
  expect(highlight(['one two ', 'three'], 'two th')).toEqual(['one \x1b[7mtwo \x1b[27m', '\x1b[7mth\x1b[27mree']);
});
