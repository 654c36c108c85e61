import { expect, test } from 'vitest';
import { planAnswer } from './choice.ts';
import { GENERIC } from './profiles.ts';

const plan = (choice, options, text = 'May I?') => planAnswer(GENERIC, { kind: 'permission', text, options }, choice);

test.each([
  'Yes, and always allow access to src from this project',
  "Yes, and don't ask again for commands that start with `touch`",
  'Yes, and switch to auto mode',
  'Yes, allow all edits during this session',
  'Yes, auto-accept edits',
  'Yes, and bypass permissions',
  'Allow for this session',
  'Allow all server tools',
  'Trust parent folder (work)',
])('an approval never picks %j', (label) => {
  expect(plan('approve', [label, 'Yes', 'No'])).toEqual({ option: 1 });
  expect(() => plan('approve', [label, 'No'])).toThrow('plain yes');
});

test("a folder's name is not taken for a lasting yes", () => {
  expect(plan('approve', ['Trust folder (all-sessions)', "Don't trust"])).toEqual({ option: 0 });
});

test('a denial is not a lasting one either', () => {
  expect(plan('deny', ['Yes', "No, and don't ask again", 'No'])).toEqual({ option: 2 });
});

test('a y/N question gets its letter, and a permission takes no text', () => {
  expect(plan('approve', [], 'Go on? [y/N]')).toEqual({ letter: 'y' });
  expect(() => plan({ text: '1' }, ['Yes', 'No'])).toThrow('takes no text');
});
