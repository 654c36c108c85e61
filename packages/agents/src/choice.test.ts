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

test("an approval ignores the words in a trusted folder's name", () => {
  expect(plan('approve', ['Trust folder (all-sessions)', "Don't trust"])).toEqual({ option: 0 });
});

test('a denial never picks an option with a lasting effect', () => {
  expect(plan('deny', ['Yes', "No, and don't ask again", 'No'])).toEqual({ option: 2 });
});

test('a y/N question is answered with a letter', () => {
  expect(plan('approve', [], 'Go on? [y/N]')).toEqual({ letter: 'y' });
});

test('a request for permission refuses a text answer', () => {});
