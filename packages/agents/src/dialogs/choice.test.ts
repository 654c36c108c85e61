import { describe, expect, test } from 'vitest';
import { GENERIC, resolveProfile } from '../profiles.ts';
import { planAnswer } from './choice.ts';

const plan = (choice, options, text = 'May I?') =>
  planAnswer({ profile: GENERIC, dialog: { kind: 'permission', text, options } }, choice);

test.each([
  'Yes, and always allow access to src from this project',
  "Yes, and don't ask again for commands that start with `touch`",
  'Yes, allow reading from etc/ from this project',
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

test('an approval picks no later yes while the first option is off the screen', () => {
  const dialog = { kind: 'permission', text: '', options: ['(off the screen)', 'Yes, and more'] };
  const menu = { options: [undefined, { label: 'Yes, and more' }] };
  expect(() => planAnswer({ profile: GENERIC, dialog, menu }, 'approve')).toThrow('off the screen');
});

test('a denial never picks an option with a lasting effect', () => {
  expect(plan('deny', ['Yes', "No, and don't ask again", 'No'])).toEqual({ option: 2 });
});

test('a y/N question is answered with a letter', () => {
  expect(plan('approve', [], 'Go on? [y/N]')).toEqual({ letter: 'y' });
});

test('a request for permission refuses a text answer', () => {
  expect(() => plan({ text: 'Why?' }, ['Yes', 'No'])).toThrow('cannot be answered with text');
});

test.each([
  [['Yes, and use auto mode', 'Yes, manually approve edits'], 1],
  [['Yes, automatically accept edits', 'Yes, manually accept edits'], 1],
  [
    [
      'Accept plan and continue in Autopilot execution mode',
      'Accept plan and continue in Interactive execution mode (for this session)',
    ],
    1,
  ],
])('an approval of a plan keeps the agent asking: %j', (options, option) => {
  expect(plan('approve', options)).toEqual({ option });
});

test('one option is all that a plain list takes', () => {
  expect(() => plan({ options: [1, 2] }, ['Yes', 'No'])).toThrow('takes one option');
});

describe('a checklist', () => {
  const dialog = {
    kind: 'question',
    text: '',
    options: ['Ham', 'Egg', 'All of the above', 'Other'],
    ticked: [2],
    textOption: 4,
  };
  const menu = { allOption: 2, textOption: 3 };
  const profile = resolveProfile('gemini');
  const planFor = (choice, kind = 'question') => planAnswer({ profile, dialog: { ...dialog, kind }, menu }, choice);

  test.each([
    [{ option: 1 }, { ticks: [0] }],
    [{ options: [3] }, { ticks: [0, 1] }],
    [{ options: [] }, { ticks: [] }],
    [
      { options: [1, 4], text: 'Figs' },
      { ticks: [0], option: 3, text: 'Figs' },
    ],
    [{ text: 'Figs' }, { ticks: [], option: 3, text: 'Figs' }],
  ])('is answered by %j', (choice, expected) => {
    expect(planFor(choice)).toEqual(expected);
  });

  test('at start-up is approved as it stands, and denied with nothing ticked', () => {
    expect([planFor('approve', 'setup'), planFor('deny', 'setup')]).toEqual([{ ticks: [1] }, { ticks: [] }]);
  });

  test('refuses an option that it does not have, and its text field without text', () => {
    expect(() => planFor({ options: [1, 5] })).toThrow('no option 5');
    expect(() => planFor({ options: [1, 4] })).toThrow('text field');
  });
});
