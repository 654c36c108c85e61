import { expect, test } from 'vitest';
import { labelsOf, readMenu as readRows, SUBMIT_ROW } from './menu.ts';

function readMenu(lines: string[]) {
  const menu = readRows(lines);
  const column = (name: string) => menu?.options.map((option) => option?.[name]);
  return menu && { ...menu, options: labelsOf(menu), details: column('detail'), ticks: column('isTicked') };
}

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

test('a list that has scrolled keeps its numbers', () => {
  const lines = [' Which?', ' ↑ 3. [✔] Blue', '   4. [ ] Green', ' ❯ 5. [✔] Pink', '      Submit', ' +2 more options'];
  expect(readMenu(lines)).toMatchObject({
    options: ['', '', 'Blue', 'Green', 'Pink'],
    ticks: [undefined, undefined, true, false, true],
    selected: 4,
  });
});

test.each([
  [[' Which?', '   1. [x] Ham', '   2. [ ] Egg', ' ●  Done', '    Finish selection']],
  [[' Which?', '', '    [✔] Ham', '    [ ] Egg', '  ❯    Enable selected']],
])('the row that submits a checklist is not an option: %j', (lines) => {
  expect(readMenu(lines)).toMatchObject({ options: ['Ham', 'Egg'], ticks: [true, false], selected: SUBMIT_ROW });
});

test('the end of a numbered list in a reply is not a menu', () => {
  expect(readMenu(['  4. Test it', '  5. Ship it'])).toBeUndefined();
});

test('a list that has scrolled is not continued by the output above its frame', () => {
  const rows = [
    '1. A tip',
    '2. Another tip',
    '╭──────────────╮',
    '│   3. Kale    │',
    '│ ● 4. Corn    │',
    '╰──────────────╯',
  ];
  expect(readMenu(rows).options).toEqual(['', '', 'Kale', 'Corn']);
});
