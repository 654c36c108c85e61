import { expect, test } from 'vitest';
import { readMenu } from './menu.ts';

test('a wrapped label is whole, and a description is no part of one', () => {
  const menu = readMenu([
    '─'.repeat(30),
    ' Go on?',
    ' ▲',
    ' ❯ 1. Yes',
    '      Just this once',
    '   2. Yes, and from now on',
    '      always allow access to',
    '      /some/folder',
    '   3. No     Says why',
  ]);
  expect(menu).toMatchObject({
    text: 'Go on?',
    options: ['Yes', 'Yes, and from now on always allow access to /some/folder', 'No'],
  });
});
