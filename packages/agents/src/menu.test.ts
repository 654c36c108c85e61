import { expect, test } from 'vitest';
import { readMenu } from './menu.ts';

test('a wrapped label is joined, and a description is kept apart from it', () => {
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
    details: ['Just this once', '', 'Says why'],
  });
});

test('a wrapped description is joined, and a preview is not a description', () => {
  const menu = readMenu([
    '─'.repeat(50),
    ' › 1. Apple   Crisp, and',
    '              keeps well',
    '   2. Pear    │ a preview │',
    '',
    '      enter to submit',
  ]);
  expect(menu).toMatchObject({ options: ['Apple', 'Pear'], details: ['Crisp, and keeps well', ''] });
});

test.each([
  [[' ❯ ✔ Auto', '     Dark'], 0],
  [['   ✔ Auto', ' ❯   Dark'], 1],
])('a tick is not part of a label: %j', (lines, selected) => {
  expect(readMenu([' Choose', '', ...lines])).toMatchObject({ text: 'Choose', options: ['Auto', 'Dark'], selected });
});
