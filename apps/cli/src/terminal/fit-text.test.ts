import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { cell, wrapText } from './fit-text.ts';

const TEXTS = [
  'short',
  'some words that go on for a while',
  'x'.repeat(35),
  '日本語のとても長い 名前です👩‍💻 and more',
];

test.each(TEXTS)('%j fills a cell exactly, and wraps without loss', (text) => {
  for (let width = 2; width < 40; width++) {
    expect(stringWidth(cell(text, width))).toBe(width);
    const lines = wrapText(text, width);
    expect(lines.join('')).toBe(text);
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
  }
});

test('words stay whole where they fit', () => {
  expect(wrapText('one two three\n\nfour', 9)).toEqual(['one two ', 'three', '', 'four']);
});
