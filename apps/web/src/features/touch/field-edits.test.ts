import { expect, test } from 'vitest';
import { editBetween } from './field-edits.ts';

test.each([
  ['ls', 'ls', 0, ''],
  ['ls', 'ls -l', 0, ' -l'],
  ['teh', 'the ', 2, 'he '],
  ['하', '한', 1, '한'],
  ['a🤖', 'a', 1, ''],
])('%s becomes %s', (before, after, erased, text) => {
  expect(editBetween(before, after)).toEqual({ erased, text });
});
