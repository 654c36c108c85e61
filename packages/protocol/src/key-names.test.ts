import { expect, test } from 'vitest';
import { encodeKey } from './key-names.ts';

test.each([
  ['C-c', '\x03'],
  ['C-Space', '\x00'],
  ['C-2', '\x00'],
  ['C-/', '\x1f'],
  ['C-?', '\x7f'],
  ['C-M-x', '\x1b\x18'],
  ['S-Tab', '\x1b[Z'],
  ['S-Enter', '\x1b\r'],
  ['C-Left', '\x1b[1;5D'],
  ['S-F5', '\x1b[15;2~'],
  ['F1', '\x1bOP'],
  ['enter', 'enter'],
  ['C-section', 'C-section'],
  ['constructor', 'constructor'],
  ['', ''],
])('%j is typed as %j', (word, bytes) => expect(encodeKey(word, false)).toBe(bytes));
